"""What leads wherever a pair is shown: what the two are to each other, and the main events between them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from talegraph.english.people.roles import converse
from talegraph.english.story.plot_wording import PLOT_PHRASES
from talegraph.english.story.tie_wording import said_of_both, said_of_one
from talegraph.records.story.plot import MUTUAL_KINDS, PlotEvent
from talegraph.records.story.ties import Bond
from talegraph.story.interactions import Pair, pair_of


class Headline(NamedTuple):
    """Words for an arrow, which read from the source to the target."""

    source: str
    target: str
    wording: str  # "proposes to", "mother of", "friends"
    mutual: bool  # it reads either way
    record: PlotEvent | Bond


def headlines(ties: Iterable[Bond], plot: Iterable[PlotEvent]) -> list[Headline]:
    """The main events between two, the most important first; then the ties, a pair's main one first."""
    events = [
        Headline(event.source, event.target, PLOT_PHRASES[event.kind], event.kind in MUTUAL_KINDS, event)
        for event in sorted(plot, key=lambda event: -event.importance)
        if event.target
    ]
    return events + [_of_tie(tie, tie.kind) for tie in ties if tie.kind]


def _of_tie(tie: Bond, kind: str) -> Headline:
    mutual = converse(kind) == kind
    wording = said_of_both(kind, tie.role, tie.converse) if mutual else said_of_one(tie.role)
    return Headline(tie.source, tie.target, wording, mutual, tie)


def main_ties(ties: Iterable[Bond]) -> list[Bond]:
    """The first of each pair."""
    first: dict[Pair, Bond] = {}
    for tie in ties:
        first.setdefault(pair_of(tie.source, tie.target), tie)
    return list(first.values())


def across_books(books: Sequence[Sequence[Bond]]) -> list[tuple[int, Bond]]:
    """Each tie of a series once, with the index of the book that it is cited from. The latest come first.

    A tie is cited from the book in which it ends or else begins, and failing both from the last.
    """
    found: dict[tuple[Pair, str | None], tuple[int, Bond]] = {}
    for index, ties in reversed(list(enumerate(books))):
        for tie in ties:
            key = pair_of(tie.source, tie.target), tie.kind
            if key not in found or (tie.since and not (found[key][1].since or found[key][1].until)):
                found[key] = index, tie
    return sorted(found.values(), key=lambda each: each[1].kind is None)
