"""The pairs to judge. A table has two rows for each, together: the first as the source, then the second."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from talegraph.records.cast import Character
from talegraph.story.interactions import Pair, cast_of
from talegraph.story.outsiders import find_outsiders
from talegraph.story.ties.evidence import Evidence, candidate_pairs
from talegraph.story.ties.evidence.cues import CUES
from talegraph.story.ties.evidence.surnames import Naming
from talegraph.story.ties.kinds import COLUMN, ENTAILED, KINDS, SYMMETRIC

Columns = dict[str, np.ndarray]
_WEDDING = "plot: marry"
_EITHER_WAY = [number for name, number in CUES.items() if name.startswith("with")]


@dataclass(frozen=True, eq=False)
class Pairs:
    """Those of one document, or of a series."""

    books: Sequence[Evidence]

    @cached_property
    def cast(self) -> dict[str, Character]:
        return cast_of([each.book for each in self.books])

    @cached_property
    def namings(self) -> list[Naming]:
        known = {id_: naming for each in self.books for id_, naming in each.namings.items()}
        return [known[id_] for id_ in self.cast]

    @cached_property
    def person(self) -> dict[str, int]:
        return {id_: number for number, id_ in enumerate(self.cast)}

    @cached_property
    def row(self) -> dict[Pair, int]:
        directed = (way for pair in candidate_pairs(self.books, self.cast) for way in (pair, pair[::-1]))
        return {way: row for row, way in enumerate(directed)}

    @cached_property
    def source(self) -> np.ndarray:
        return np.array([self.person[source] for source, _ in self.row], int)

    @cached_property
    def target(self) -> np.ndarray:
        return swapped(self.source)

    @cached_property
    def slot(self) -> dict[Pair, int]:
        """The rows, and after them one for each character alone."""
        return self.row | {(id_, ""): len(self.row) + number for id_, number in self.person.items()}

    @cached_property
    def slots_of_cues(self) -> list[np.ndarray]:
        """For each book, each occasion's slot. Those of pairs that are not judged get one after the last."""
        return [
            np.array([self.slot.get(way, len(self.slot)) for way in each.cues.ways], int)[each.cues.way]
            for each in self.books
        ]

    @cached_property
    def counts(self) -> tuple[Columns, Columns]:
        """Each cue's weight by row, and by character for those that are about one alone.

        The plot's weddings are left to `entailed`. A scorer that leant on them would find no others.
        """
        size = len(self.slot) + 1
        counts = np.zeros((len(CUES), size), np.float32)
        for each, slots in zip(self.books, self.slots_of_cues):
            counts += np.bincount(each.cues.cue * size + slots, each.cues.weight, counts.size).reshape(
                -1, size
            )
        counts[CUES[_WEDDING]] = 0
        of_pairs, of_people = counts[:, : len(self.row)], counts[:, len(self.row) : -1]
        of_pairs[_EITHER_WAY] += swapped(of_pairs[_EITHER_WAY].T).T
        return dict(zip(CUES, of_pairs)), dict(zip(CUES, of_people))

    @cached_property
    def together(self) -> np.ndarray:
        """The paragraphs in which both are present."""
        together = np.zeros(len(self.row))
        for each in self.books:
            for meeting in each.book.meetings:
                if (row := self.row.get((meeting.source, meeting.target))) is not None:
                    together[row] += meeting.times
        return together + swapped(together)

    @cached_property
    def entailed(self) -> np.ndarray:
        """(rows, kinds): the plot's confidence in an event that makes the tie."""
        entailed = np.zeros((len(self.row), len(KINDS)), np.float32)
        for event in (event for each in self.books for event in each.lookup.analysis.plot):
            row = self.row.get((event.source, event.target or ""))
            if row is not None and (kind := ENTAILED.get(event.kind)):
                entailed[row, COLUMN[kind]] = max(entailed[row, COLUMN[kind]], event.confidence)
        return np.maximum(entailed, swapped(entailed) * SYMMETRIC)

    @cached_property
    def outsiders(self) -> set[str]:
        """Those whom every book that has them only alludes to."""
        lookups = [each.lookup for each in self.books if each.book.characters]
        insiders = (
            {c.id for c in each.analysis.cast.characters} - each.once(find_outsiders) for each in lookups
        )
        return set(self.cast).difference(*insiders)

    def placed(self) -> Iterator[tuple[Evidence, float, float]]:
        """Each book, with the share of the whole story that lies before it and that one token makes."""
        whole, before = sum(each.length for each in self.books), 0
        for each in self.books:
            yield each, before / whole, 1 / whole
            before += each.length

    def per_person(self, values: np.ndarray) -> np.ndarray:
        """Each character's sum over the rows in which they are the source."""
        return np.bincount(self.source, values, len(self.cast))

    def against_best(self, values: np.ndarray, doubt: float) -> np.ndarray:
        """Each row's value as a share of the greatest that its source has with anyone."""
        most = np.zeros(len(self.cast))
        np.maximum.at(most, self.source, values)
        return values / (most[self.source] + doubt)


def swapped(table: np.ndarray) -> np.ndarray:
    """Each row in the place of its pair's other row."""
    return table.take(other_rows(len(table)), 0)


@lru_cache(maxsize=1)
def other_rows(count: int) -> np.ndarray:
    return np.arange(count) ^ 1


def taken(columns: Columns, rows: np.ndarray, name: str) -> Columns:
    """These rows of each column, under a name that is made from its own."""
    table = np.array(list(columns.values()), np.float32).take(rows, 1)
    return dict(zip(map(name.format, columns), table))


def either_way(cue: str, table: np.ndarray) -> np.ndarray:
    """A cue that holds either way is given for one row of a pair, and stands for both."""
    return table + swapped(table) if cue.startswith("with") else table
