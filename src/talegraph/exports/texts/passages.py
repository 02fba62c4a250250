"""A document as it is read aloud: headings, narration and speech, in order."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from talegraph.exports.selection import Selection
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Quote
from talegraph.records.document import Span, chapter_at


class Passage(NamedTuple):
    start: int
    end: int
    quote: Quote | None  # None for narration


class Paragraph(NamedTuple):
    number: int
    chapter: int | None  # counted from 1
    opens_chapter: bool
    passages: list[Passage]


def paragraphs(analysis: Analysis, selection: Selection) -> Iterator[Paragraph]:
    document, quotes = analysis.document, selection.quotes(analysis)
    starts = [start for (start, _), _ in quotes]
    first, last = selection.span(document)
    latest = None
    for number, (start, end) in enumerate(document.paragraphs):
        if first <= start < last:
            chapter = chapter_at(document, start)
            inside = quotes[bisect_left(starts, start) : bisect_left(starts, end)]
            passages = _passages(document.text, start, end, inside)
            yield Paragraph(number, chapter, chapter not in (None, latest), passages)
            latest = chapter or latest


def _passages(text: str, start: int, end: int, quotes: list[tuple[Span, Quote]]) -> list[Passage]:
    """Marks that stand outside the quotations, such as those of italics, join the passage beside them."""
    found: list[Passage] = []
    for (quote_start, quote_end), quote in [*quotes, ((end, end), None)]:
        between = text[start:quote_start]
        stop = start + len(between.rstrip())
        start += len(between) - len(between.lstrip())
        if any(map(str.isalnum, between)) or not (found or quote):
            found.append(Passage(min(start, stop), stop, None))
        elif not found:
            quote_start = start
        elif between.strip():
            found[-1] = found[-1]._replace(end=stop)
        if quote:
            found.append(Passage(quote_start, quote_end, quote))
        start = quote_end
    return found
