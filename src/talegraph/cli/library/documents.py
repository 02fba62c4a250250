"""The commands that list and remove documents."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

import talegraph
from talegraph.cli.options import Json, LibraryPath, TableLimit
from talegraph.cli.output import (
    count,
    excerpt,
    print_command,
    print_json,
    print_more,
    print_table,
    print_text,
    short_path,
)
from talegraph.records.document import Chapter
from talegraph.records.listings import DocumentInfo

_SHOWN = 50
_TITLE_WIDTH = 40


def documents(
    path: LibraryPath,
    name: Annotated[
        str | None,
        Argument(
            metavar="DOCUMENT",
            help="List its chapters, as --chapters numbers them; or a choice such as year=1815.",
        ),
    ] = None,
    limit: TableLimit = None,
    as_json: Json = False,
) -> None:
    """List a library's documents, or a document's chapters."""
    library = talegraph.open(path)
    if name is not None and ("=" not in name or name in library.document_ids()):
        _show_chapters(library.chapters(name)[: limit or None], as_json)
        return
    found = library.documents(name)
    if as_json:
        metadata = library.metadata(name)
        print_json([asdict(info) | {"metadata": metadata[info.id]} for info in found[: limit or None]])
    elif found:
        print_documents(found, _SHOWN if limit is None else limit)
    else:
        print_text("The library has no documents.")


def _show_chapters(chapters: Sequence[Chapter], as_json: bool) -> None:
    if as_json:
        print_json([{"number": number} | asdict(chapter) for number, chapter in enumerate(chapters, 1)])
    elif chapters:
        print_table(["Chapter", "Title"], [(number, c.title) for number, c in enumerate(chapters, 1)])
    else:
        print_text("No chapters were found.")


def print_documents(found: Sequence[DocumentInfo], limit: int) -> None:
    shown = found[: limit or None]
    print_table(
        ["Document", "Title", "Words", "Chapters", "Characters", "Relations"],
        [
            (d.id, excerpt(d.title, _TITLE_WIDTH), d.words, d.chapters, d.characters, d.relations)
            for d in shown
        ],
    )
    print_more(len(found) - len(shown), "document")


def remove(
    path: LibraryPath,
    names: Annotated[list[str], Argument(metavar="DOCUMENT...", help="Ids or titles.")],
    corrections: Annotated[
        bool, Option("--corrections", help="Delete their corrections too, even after an earlier remove.")
    ] = False,
) -> None:
    """Take documents out of a library.

    Their files are left alone, and their corrections are kept in case the same texts are built again.
    """
    library = talegraph.open(path)
    removed = library.remove(*names, corrections=corrections)
    print_text(f"Removed {count(len(removed), 'document')}: {', '.join(removed)}")
    owners = [saved.document for saved in library.corrections()]
    if own := [owner for owner in owners if owner in removed]:
        print_text(
            f"The library keeps {count(len(own), 'correction')}, with the file's name, characters' names and "
            "any quoted words. To delete that too:"
        )
        print_command("remove", short_path(library.path), *dict.fromkeys(filter(None, own)), "--corrections")
    if shared := owners.count(None):
        print_text(f"It keeps the series' {count(shared, 'correction')}: talegraph undo deletes any of them.")


COMMANDS = [documents, remove]
