"""A book, or the books of a series laid end to end, so that one position counts through them all."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Character
from talegraph.records.events import Relation
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond, Ground
from talegraph.story.headlines import across_books


class Narrative(NamedTuple):
    characters: Sequence[Character]  # the most mentioned first
    mentions: Counter[str]
    relations: Sequence[Relation]
    plot: Sequence[PlotEvent]
    ties: Sequence[Bond]
    starts: Sequence[int]  # of the books
    length: int


def narrative_of(books: Sequence[Analysis]) -> Narrative:
    *starts, length = accumulate((len(book.document.text) for book in books), initial=0)
    mentions = Counter(id_ for book in books for each in book.cast.references for id_ in each.characters)
    if len(books) == 1:
        [book] = books
        return Narrative(book.cast.characters, mentions, book.relations, book.plot, book.ties, starts, length)
    placed = list(zip(books, starts))
    return Narrative(
        sorted(_shared_cast(books), key=lambda character: -mentions[character.id]),
        mentions,
        [replace(r, start=r.start + by, end=r.end + by) for book, by in placed for r in book.relations],
        [_later_event(event, by) for book, by in placed for event in book.plot],
        [_later_tie(tie, starts[index]) for index, tie in across_books([book.ties for book in books])],
        starts,
        length,
    )


def _shared_cast(books: Sequence[Analysis]) -> list[Character]:
    cast: dict[str, Character] = {}
    for character in (character for book in books for character in book.cast.characters):
        known = cast.get(character.id, character)
        cast[character.id] = replace(known, aliases=tuple(dict.fromkeys(known.aliases + character.aliases)))
    return list(cast.values())


def _later_event(event: PlotEvent, by: int) -> PlotEvent:
    tellings = tuple((start + by, end + by) for start, end in event.tellings)
    return replace(event, start=event.start + by, end=event.end + by, tellings=tellings)


def _later_tie(tie: Bond, by: int) -> Bond:
    def later(ground: Ground) -> Ground:
        return ground._replace(start=ground.start + by, end=ground.end + by)

    since, until = (ground and later(ground) for ground in (tie.since, tie.until))
    return replace(tie, evidence=tuple(map(later, tie.evidence)), since=since, until=until)
