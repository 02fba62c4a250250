"""The commands that list and remove documents."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from typer import Argument

import talegraph
from talegraph.cli.options import Json, LibraryPath, TableLimit
from talegraph.cli.output import count, excerpt, print_json, print_more, print_table, print_text
from talegraph.records.document import Chapter
from talegraph.records.listings import DocumentInfo

_SHOWN = 50
_TITLE_WIDTH = 40


def documents(
    path: LibraryPath,
    name: Annotated[
        str | None, Argument(metavar="DOCUMENT", help="List its chapters, as --chapters numbers them.")
    ] = None,
    limit: TableLimit = None,
    as_json: Json = False,
) -> None:
    """List a library's documents, or a document's chapters."""
    library = talegraph.open(path)
    if name is not None:
        _show_chapters(library.chapters(name)[: limit or None], as_json)
        return
    found = library.documents()
    if as_json:
        print_json(found[: limit or None])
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
) -> None:
    """Take documents out of a library.

    Their files are left alone, and their corrections are kept in case they are built again.
    """
    removed = talegraph.open(path).remove(*names)
    print_text(f"Removed {count(len(removed), 'document')}: {', '.join(removed)}")


COMMANDS = [documents, remove]
