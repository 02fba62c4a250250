"""Finding the chapter that holds a position."""

from bisect import bisect_right
from operator import attrgetter

from talegraph.records.document import Document


def chapter_at(document: Document, position: int) -> int | None:
    """The chapter's number, counted from 1, or None outside every chapter."""
    number = bisect_right(document.chapters, position, key=attrgetter("start"))
    return number if number and position < document.chapters[number - 1].end else None
