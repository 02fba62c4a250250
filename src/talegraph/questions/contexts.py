"""The formal context of a library: objects against the places of an n-gram, without what says nothing.

Left as they are, the n-grams that classes share are nearly all like "it be possible".
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.lexicon.people import PRONOUNS
from talegraph.mining.context import Context
from talegraph.mining.ngrams import BLANK, Ngram
from talegraph.questions.tables import NgramTable, Objects
from talegraph.questions.terms import STOP_WORDS

SELF = "_"  # stands in an n-gram for the character whose n-gram it is

DIMENSIONS = {
    2: ("predicate", "noun"),
    3: ("agent", "predicate", "patient"),
    4: ("first concept", "second concept", "third concept", "fourth concept"),
    5: ("agent's attribute", "agent", "predicate", "patient", "patient's attribute"),
}

_EMPTY = STOP_WORDS | PRONOUNS.keys() | {BLANK}
_EMPTY |= set(
    """say get go come become seem include use thing one other all many most much more both each none nothing
    something anything everything anybody somebody nobody everybody anyone someone everyone time way year day
    very well now here too again never only just even citation""".split()
)


@dataclass(frozen=True, eq=False)
class Evidence:
    """Tuples of an object and an n-gram, each with the first row of the table that shows it."""

    table: NgramTable
    rows: dict[tuple[str, ...], int]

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

    def rarity(self, cell: tuple[str, ...]) -> float:
        return float(self.table.rarity[self.table.ngrams[self.rows[cell]]].sum())


def _says_something(concept: str) -> bool:
    word = concept.strip("_ ").removeprefix("not ")
    return word not in _EMPTY and word[:1].isalpha()


def _is_telling(ngram: Ngram) -> bool:
    return sum(map(_says_something, ngram)) >= 2


def shared_evidence(table: NgramTable, objects: Objects, among: Sequence[int] | None = None) -> Evidence:
    """The telling n-grams that two or more objects have."""
    owner = objects.of(table.document, table.chapter)
    rows = np.arange(len(owner)) if among is None else np.flatnonzero(np.isin(owner, among))
    rows = rows[np.lexsort((owner[rows], *table.ngrams[rows].T))]
    new = (np.diff(table.ngrams[rows], axis=0, prepend=-1) != 0).any(axis=1)
    first = new | (np.diff(owner[rows], prepend=-1) != 0)
    rows, group = rows[first], np.cumsum(new)[first]
    rows = rows[np.bincount(group)[group] >= 2]
    cells = zip(rows.tolist(), table.spelled(rows))
    return Evidence(
        table, {(objects.names[owner[row]], *ngram): row for row, ngram in cells if _is_telling(ngram)}
    )


def character_evidence(table: NgramTable, casts: Sequence[dict[str, str]], among: np.ndarray) -> Evidence:
    """What characters do and undergo. `casts` maps each document's names, in lower case, to objects."""
    rows: dict[tuple[str, ...], int] = {}
    for row, ngram in zip(among.tolist(), table.spelled(among)):
        for cell in _of_characters(ngram, casts[table.document[row]]):
            rows.setdefault(cell, row)
    everything = Evidence(table, rows)
    return Evidence(table, {cell: row for cell, row in rows.items() if len(everything.owners[cell[1:]]) >= 2})


def _of_characters(ngram: Ngram, cast: dict[str, str]) -> Iterator[tuple[str, ...]]:
    for place, concept in enumerate(ngram):
        if (
            concept in cast
            and ngram.count(concept) == 1
            and _is_telling(rest := (*ngram[:place], SELF, *ngram[place + 1 :]))
        ):
            yield cast[concept], *rest
