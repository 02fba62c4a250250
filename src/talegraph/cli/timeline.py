"""Chapter-by-chapter strips for a terminal, with one column for a chapter or for a run of them."""

from collections.abc import Iterable, Sequence
from math import ceil

from talegraph.cli.output import console, excerpt, print_line
from talegraph.library import Library
from talegraph.records.edges import EdgeFilter
from talegraph.records.story.network import Relationship
from talegraph.story.tone.warmth import warmth

Place = tuple[str, int | None]  # a document and a chapter's number

_BARS = " ▁▂▃▄▅▆▇█"
_LABEL = 19
_LONGEST_LINE = 100
_WIDEST_COLUMN = 4
_MARKS = (
    (0.5, "▲", "yellow"),
    (0.1, "+", "yellow"),
    (-0.1, "·", "dim"),
    (-0.5, "-", "cyan"),
    (-2, "▼", "cyan"),
)


def chapters_in(library: Library, ids: Sequence[str], chosen: EdgeFilter) -> list[Place]:
    """A book of a series that has no chapters counts as one."""
    places = ((id_, index) for id_ in ids for index in range(len(library.chapters(id_))) or [None])
    return [(id_, None if index is None else index + 1) for id_, index in places if chosen.covers(index)]


def print_timeline(pair: Relationship, chapters: Sequence[Place]) -> None:
    if len(chapters) < 2 or not pair.weight:
        return
    print()
    print_strip(
        "contacts",
        (((e.document, e.chapter), e.together + sum(e.events) + sum(e.speeches)) for e in pair.chapters),
        chapters,
    )
    width = _width(chapters)
    for side, name in zip(pair.sides, pair.names):
        signs = (((s.evidence.document, s.evidence.chapter), s.warmth) for s in side.signs)
        marks = (_mark(warmth(values)) for values in _columns(signs, chapters))
        if side.signs:
            print_line(_label(name), *((mark.ljust(width), style) for mark, style in marks))
    print_axis(chapters)
    if pair.warmth is not None:
        print_line(_label(""), ("▲ + warm   - ▼ hostile", "dim"))


def print_strip(label: str, counts: Iterable[tuple[Place, float]], chapters: Sequence[Place]) -> None:
    sums = [sum(values) for values in _columns(counts, chapters)]
    width = _width(chapters)
    bars = (_BARS[ceil((len(_BARS) - 1) * value / (max(sums) or 1))] * width for value in sums)
    print_line(_label(label), ("".join(bars), ""))


def print_axis(chapters: Sequence[Place]) -> None:
    width = _width(chapters)
    apart = 5 if width == 1 else ceil(_WIDEST_COLUMN / width)  # columns from one number to the next
    numbers = [str(number or 1).ljust(apart * width) for _, number in chapters[:: _step(chapters) * apart]]
    print_line(_label("chapter"), ("".join(numbers[: _room() // (apart * width)]), "dim"))


def _room() -> int:
    return max(10, min(console().width, _LONGEST_LINE) - _LABEL)


def _step(chapters: Sequence[Place]) -> int:
    """How many chapters a column holds."""
    return ceil(len(chapters) / _room())


def _width(chapters: Sequence[Place]) -> int:
    return max(1, min(_WIDEST_COLUMN, _room() // len(chapters)))


def _columns(values: Iterable[tuple[Place, float]], chapters: Sequence[Place]) -> list[list[float]]:
    step = _step(chapters)
    column_of = {place: index // step for index, place in enumerate(chapters)}
    columns: list[list[float]] = [[] for _ in chapters[::step]]
    for place, value in values:
        if place in column_of:
            columns[column_of[place]].append(value)
    return columns


def _label(text: str) -> tuple[str, str]:
    return excerpt(text, _LABEL - 2).ljust(_LABEL - 1), "dim"


def _mark(value: float | None) -> tuple[str, str]:
    if value is None:
        return " ", ""
    return next((mark, style) for least, mark, style in _MARKS if value >= least)
