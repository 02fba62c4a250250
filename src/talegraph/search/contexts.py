"""The formal context of a library: objects against the places of an n-gram, without what says nothing.

Left as they are, the n-grams that classes share are nearly all like "it be possible".
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from talegraph.english.grammar.function_words import UNTELLING_WORDS
from talegraph.mining.clusters.context import Cell, Context
from talegraph.mining.ngrams import Ngram
from talegraph.search.index.ngram_tables import NgramTable, Objects

SELF = "_"  # stands in an n-gram for the character whose n-gram it is
_NARRATOR = "narrator"  # the concept for an "I" who has no name

DIMENSIONS = {
    2: ("predicate", "noun"),
    3: ("agent", "predicate", "patient"),
    4: ("first concept", "second concept", "third concept", "fourth concept"),
    5: ("agent's attribute", "agent", "predicate", "patient", "patient's attribute"),
}


@dataclass(frozen=True, eq=False)
class Incidence:
    """Tuples of an object and an n-gram, each with the first row of the table that shows it."""

    table: NgramTable
    objects: Sequence[str]  # in the order in which they are listed: chapter 9 before chapter 10
    rows: dict[tuple[str, ...], int]

    def in_order(self, objects: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(objects, key=self._places.__getitem__))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.objects)}

    @cached_property
    def context(self) -> Context:
        return Context.of(self.rows)

    @cached_property
    def owners(self) -> dict[Ngram, list[str]]:
        owners: dict[Ngram, list[str]] = {}
        for owner, *ngram in self.rows:
            owners.setdefault(tuple(ngram), []).append(owner)
        return owners

    @cached_property
    def word_rarity(self) -> dict[str, float]:
        return dict(zip(self.table.concepts, self.table.rarity.tolist())) | {SELF: math.inf}

    @cached_property
    def rarity(self) -> dict[tuple[str, ...], float]:
        """Of each tuple's n-gram: the sum of its concepts'."""
        ngrams = self.table.ngrams[list(self.rows.values())]
        return dict(zip(self.rows, self.table.rarity[ngrams].sum(axis=1).tolist()))

    @cached_property
    def rarity_of_cell(self) -> dict[Cell, float]:
        """The same, by the numbers of the context. Its elements are sorted, so the two orders agree."""
        return dict(zip(self.context.cells, map(self.rarity.__getitem__, sorted(self.rows))))


@lru_cache(1 << 15)
def _says_something(concept: str) -> bool:
    word = concept.strip("_ ").removeprefix("not ")
    return word not in UNTELLING_WORDS and word[:1].isalpha()


def _is_telling(ngram: Ngram) -> bool:
    return sum(map(_says_something, ngram)) >= 2


def shared_incidence(table: NgramTable, objects: Objects, among: Sequence[int]) -> Incidence:
    """The telling n-grams that two or more of the objects in `among` have."""
    owner = objects.of(table.document, table.chapter)
    rows = np.flatnonzero(np.isin(owner, among))
    if len(np.unique(table.document[rows])) > 1 and _NARRATOR in table.concepts:  # each text has its own
        rows = rows[(table.ngrams[rows] != table.concepts.index(_NARRATOR)).all(axis=1)]
    rows = rows[np.lexsort((owner[rows], *table.ngrams[rows].T))]
    starts_ngram = (np.diff(table.ngrams[rows], axis=0, prepend=-1) != 0).any(axis=1)
    starts_owner = starts_ngram | (np.diff(owner[rows], prepend=-1) != 0)
    rows, ngram_numbers = rows[starts_owner], np.cumsum(starts_ngram)[starts_owner]
    rows = rows[np.bincount(ngram_numbers)[ngram_numbers] >= 2]
    cells = zip(rows.tolist(), owner[rows].tolist(), table.spelled(rows))
    telling = {(objects.names[number], *ngram): row for row, number, ngram in cells if _is_telling(ngram)}
    return Incidence(table, [objects.names[number] for number in sorted(among)], telling)


def character_incidence(table: NgramTable, casts: Sequence[dict[str, str]], among: np.ndarray) -> Incidence:
    """What characters do and undergo. `casts` maps each document's names, in lower case, to objects."""
    rows: dict[tuple[str, ...], int] = {}
    for row, document, ngram in zip(among.tolist(), table.document[among].tolist(), table.spelled(among)):
        for cell in _of_characters(ngram, casts[document]):
            rows.setdefault(cell, row)
    owners = Counter(cell[1:] for cell in rows)
    names = sorted({name for cast in casts for name in cast.values()})
    return Incidence(table, names, {cell: row for cell, row in rows.items() if owners[cell[1:]] >= 2})


def _of_characters(ngram: Ngram, cast: dict[str, str]) -> Iterator[tuple[str, ...]]:
    for place, concept in enumerate(ngram):
        if concept in cast and ngram.count(concept) == 1:
            rest = *ngram[:place], SELF, *ngram[place + 1 :]
            if _is_telling(rest):
                yield cast[concept], *rest
