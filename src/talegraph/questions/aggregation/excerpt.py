"""Some sentences of one book, laid end to end, and how closely each word meets each of the question's."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from talegraph.questions.retrieval.keywords import Term
from talegraph.questions.retrieval.query import Question
from talegraph.records.arrays import runs
from talegraph.records.reading import Tokens
from talegraph.search.index.columns import Arguments, Columns
from talegraph.search.index.sentences import Book
from talegraph.search.index.words import distinct_lemmas

_SIDES: tuple[Literal["left", "right"], ...] = "left", "right"
_TAGS = "lemma", "upos", "deprel", "supersense"
_SHARED_SENSE = 0.6  # as close as the least of the similar words
_ARC, _ARCS = 0.6, 5  # what is left of a match after each arc of the parse, and how many are followed


@dataclass(frozen=True, eq=False)
class Excerpt:
    """Tokens are numbered through the excerpt. A table has a row a term and a column a token."""

    question: Question
    terms: Sequence[Term]
    book: Book
    columns: Columns
    sentences: np.ndarray  # by their numbers in the book, ascending

    @cached_property
    def tokens(self) -> np.ndarray:
        """Their numbers in the book."""
        return runs(*(self.columns.sentence.searchsorted(self.sentences, side) for side in _SIDES))[1]

    @cached_property
    def sentence(self) -> np.ndarray:
        """For each token, into `sentences`."""
        return self.sentences.searchsorted(self.columns.sentence[self.tokens])

    @cached_property
    def head(self) -> np.ndarray:
        return self.tokens.searchsorted(self.book.analysis.reading.tokens.head[self.tokens])

    @cached_property
    def character(self) -> np.ndarray:
        return self.columns.character[self.tokens]

    @cached_property
    def arguments(self) -> Arguments:
        whole = self.columns.arguments
        _, rows = runs(*(whole.predicate.searchsorted(self.tokens.astype(np.int32), side) for side in _SIDES))
        rows = rows[self.columns.sentence[whole.predicate[rows]] == self.columns.sentence[whole.token[rows]]]
        local = self.tokens.searchsorted
        return Arguments(local(whole.predicate[rows]), local(whole.token[rows]), whole.role[rows])

    @cached_property
    def words(self) -> Tokens:
        """For their tags. Their heads and sentences are still the book's."""
        whole = self.book.analysis.reading.tokens
        return replace(whole, **{name: getattr(whole, name)[self.tokens] for name in _TAGS})

    def is_lemma(self, words: Collection[str]) -> np.ndarray:
        lemmas, which = self.lemmas
        return np.fromiter(map(words.__contains__, self._lower_lemmas), bool, len(lemmas))[which]

    def has_preposition(self, words: Collection[str]) -> np.ndarray:
        found, which = self._prepositions
        return np.fromiter(map(words.__contains__, found), bool, len(found))[which]

    @cached_property
    def _prepositions(self) -> tuple[list[str | None], np.ndarray]:
        found, which = np.unique(self.columns.preposition[self.tokens], return_inverse=True)
        return [None if each < 0 else self.words.strings[each] for each in found.tolist()], which

    @cached_property
    def lemmas(self) -> tuple[list[tuple[str, str]], np.ndarray]:
        return distinct_lemmas(self.words)

    @cached_property
    def _lower_lemmas(self) -> list[str]:
        return [lemma.lower() for lemma, _ in self.lemmas[0]]

    @cached_property
    def named(self) -> np.ndarray:
        """(terms, characters): whether the term is one of their names. The last column is nobody."""
        names = [*self.book.terms.values(), frozenset()]
        return np.array([[not term.keys.isdisjoint(own) for own in names] for term in self.terms])

    @cached_property
    def is_asked(self) -> np.ndarray:
        """For each column of `named`, whether the question names that person."""
        return self.named[[term.person for term in self.terms]].sum(0) > 0

    @cached_property
    def matches(self) -> np.ndarray:
        """1 for the term itself, and less for a similar word or a doubtful reference."""
        near = [
            dict.fromkeys(term.senses, _SHARED_SENSE) | term.similar | dict.fromkeys(term.keys, 1.0)
            for term in self.terms
        ]
        table = np.array([self.columns.closeness(each, self.tokens) for each in near])
        is_name = (self.columns.entity[self.tokens] < 0) | (
            (self.character >= 0) & self.words.with_pos("PROPN")
        )
        by_word = table * ~np.outer(self.named.any(1), is_name)  # Mr. Reed is not Mrs. Reed
        return np.maximum(by_word, self.named[:, self.character] * self.columns.confidence[self.tokens])

    def in_sentence(self, table: np.ndarray) -> np.ndarray:
        """For each token, the best value in its sentence."""
        starts = np.flatnonzero(np.diff(self.sentence, prepend=-1))
        return np.maximum.reduceat(table, starts, axis=-1)[..., self.sentence]

    def from_children(self, table: np.ndarray, *deprels: str) -> np.ndarray:
        """For each token, the best value among its dependants of these kinds."""
        children = self.words.with_deprel(*deprels).nonzero()[0]
        return greatest(table[..., children], self.head[children], len(self.tokens))

    def from_head(self, table: np.ndarray, *deprels: str) -> np.ndarray:
        """For each dependant of these kinds, its head's value."""
        return table[..., self.head] * self.words.with_deprel(*deprels)

    @cached_property
    def near_in_parse(self) -> np.ndarray:
        """The matches, fading along the arcs of the parse and from each predicate to its arguments."""
        predicate, argument, _ = self.arguments
        every = np.flatnonzero(self.head != np.arange(len(self.head)))
        one, other = np.concatenate([[every, self.head[every]], [argument, predicate]], axis=1)
        sources, targets = np.concatenate([[one, other], [other, one]], axis=1)
        reached = np.zeros_like(self.matches)
        for _ in range(_ARCS):
            spreading = np.maximum(reached * _ARC, self.matches)
            reached = greatest(spreading[:, sources], targets, len(self.head))
        return reached


def greatest(table: np.ndarray, groups: np.ndarray, size: int) -> np.ndarray:
    """The greatest value of each group of columns, or 0."""
    rows = math.prod(table.shape[:-1])
    found = np.zeros(rows * size)
    cells = (np.arange(rows)[:, None] * size + groups).ravel() if rows > 1 else groups
    np.maximum.at(found, cells, table.astype(float, copy=False).ravel())
    return found.reshape(*table.shape[:-1], size)
