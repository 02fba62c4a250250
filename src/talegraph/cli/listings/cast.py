"""The command that lists who is in a book."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import groupby
from typing import Annotated

from typer import Argument, Option

from talegraph.cli.hints import note_missing_chapters
from talegraph.cli.listings.so_far import open_so_far
from talegraph.cli.options import Chapters, DocumentName, Json, LibraryPath, TableLimit
from talegraph.cli.output import (
    DOCUMENTS_SHOWN,
    count,
    print_command,
    print_heading,
    print_json,
    print_line,
    print_more,
    print_more_documents,
    print_table,
    print_text,
    short_path,
)
from talegraph.library import Library
from talegraph.records.listings import Member

_ALIASES_WIDTH = 36
_SHOWN, _SHOWN_OF_EACH, _DOUBTS_SHOWN = 30, 10, 15


def cast(
    path: LibraryPath,
    name: Annotated[
        str | None, Argument(metavar="NAME", help="One character, with the reason for each alias.")
    ] = None,
    doubts: Annotated[
        bool, Option("--doubts", help="List the merges and splits most worth checking.")
    ] = False,
    chapters: Chapters = None,
    document: DocumentName = None,
    limit: TableLimit = None,
    as_json: Json = False,
) -> None:
    """List the characters, the most mentioned first.

    With --chapters, they are as a reader knows them by then: no later name or alias is given away.
    """
    library, document, span = open_so_far(path, document, chapters)
    if doubts:
        _show_doubts(library, name, document, limit, as_json)
        return
    members = library.cast(document, chapters=span) if span or name is None else []
    if name is not None:
        named = library.character(name, document)
        own = (m for m in members if m.id == named.id and set(m.documents) <= set(named.documents))
        members = [next(own, replace(named, mentions=0, quotes=0) if span else named)]
    if as_json:
        print_json(members[: limit or None])
    elif not members:
        print_text("No characters were found.")
        note_missing_chapters(library, document, span)
    elif name is not None:
        _print_character(members[0], library.alias_reasons(name, document))
    elif library.series or len(library.document_ids(document)) == 1:
        print_cast(members, _SHOWN if limit is None else limit)
    else:
        _print_each_cast(members, limit)


def print_cast(members: Sequence[Member], limit: int) -> None:
    shown = members[: limit or None]
    rows = [(_title(m), m.pronouns, m.mentions, m.quotes, _other_names(m)) for m in shown]
    print_table(["Character", "", "Mentions", "Quotes", "Also called"], rows)
    print_more(len(members) - len(shown), "character")


def _title(member: Member) -> str:
    return f"{member.name} (narrator)" if member.narrator and member.name != "Narrator" else member.name


def _other_names(member: Member) -> str:
    others = [alias for alias in member.aliases if alias != member.name]
    shown = others.copy()
    while len(shown) > 1 and len(", ".join(shown)) > _ALIASES_WIDTH:
        shown.pop()
    return ", ".join(shown) + (f" +{len(others) - len(shown)}" if shown != others else "")


def _print_each_cast(members: Sequence[Member], limit: int | None) -> None:
    casts = [(id_, list(own)) for id_, own in groupby(members, lambda member: member.documents[0])]
    shown = casts if limit == 0 else casts[:DOCUMENTS_SHOWN]
    for document_id, own in shown:
        print_heading(document_id)
        print_cast(own, _SHOWN_OF_EACH if limit is None else limit)
    print_more_documents(len(casts) - len(shown))


def _print_character(member: Member, reasons: dict[str, str]) -> None:
    print_text(_title(member), "bold")
    pronouns = member.pronouns + (f" ({member.pronoun_reason})" if member.pronoun_reason else "")
    facts = [member.pronouns and pronouns, count(member.mentions, "mention"), count(member.quotes, "quote")]
    print_text(f"{', '.join(filter(None, facts))}, in {', '.join(member.documents)}\n")
    print_table(["Alias", "Why"], reasons.items())


def _show_doubts(
    library: Library, name: str | None, document: str | None, limit: int | None, as_json: bool
) -> None:
    found = library.doubts(document)
    if name is not None:
        member = library.character(name, document)
        names = {member.name, *member.aliases}
        found = [(id_, doubt) for id_, doubt in found if id_ in member.documents and names & set(doubt.names)]
    if as_json:
        print_json([{"document": id_} | asdict(doubt) for id_, doubt in found[: limit or None]])
        return
    if not found:
        print_text("Nothing is in doubt.")
    needs_document = not library.series and len(library.document_ids()) > 1
    shown = found[: _DOUBTS_SHOWN if limit is None else limit or None]
    for document_id, doubt in shown:
        question = f"{doubt.action.capitalize()} {' and '.join(doubt.names)}?"
        print_line((question, "bold"), (f" {doubt.reason}", ""))
        where = ["--document", document_id] if needs_document else []
        print_command(doubt.action, short_path(library.path), *doubt.names, *where)
    print_more(len(found) - len(shown), "doubt")


COMMANDS = [cast]
