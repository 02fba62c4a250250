"""Opening a library so that `--chapters` gives nothing away, not even in a hint or an error."""

from pathlib import Path

import talegraph
from talegraph.cli.options import chapter_range
from talegraph.library import Library


def open_so_far(
    path: Path, document: str | None, chapters: str | None
) -> tuple[Library, str | None, tuple[int, int] | None]:
    """The library up to the range's last chapter, the document as it is named there, and the range."""
    span = chapter_range(chapters)
    return *so_far(talegraph.open(path), document, span), span


def so_far(
    library: Library, document: str | None, span: tuple[int, int] | None
) -> tuple[Library, str | None]:
    if span is None:
        return library, document
    ids = library.document_ids(document)
    return library.until(span[1], document), ids[0] if len(ids) == 1 else None
