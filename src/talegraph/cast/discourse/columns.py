"""Questions about all of a text's tokens or mentions at once."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from talegraph.records.reading import Tokens
from talegraph.records.tagsets import DEPRELS

Columns = dict[str, np.ndarray]  # features, by name


class Lexicon:
    """A text's words by their lower-case forms."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._spellings: dict[str, list[int]] = defaultdict(list)
        for index, string in enumerate(tokens.strings):
            self._spellings[string.lower()].append(index)

    def _wanted(self, words: Iterable[str]) -> np.ndarray:
        wanted = np.zeros(len(self._tokens.strings), dtype=bool)
        wanted[[index for word in self._spellings.keys() & words for index in self._spellings[word]]] = True
        return wanted

    def among(self, words: Iterable[str]) -> np.ndarray:
        """Whether each token's lower-case form is one of the words."""
        return self._wanted(words).take(self._tokens.word)

    def lemmas_among(self, words: Iterable[str]) -> np.ndarray:
        return self._wanted(words).take(self._tokens.lemma)

    @cached_property
    def capitalised(self) -> np.ndarray:
        return np.array([string[:1].isupper() for string in self._tokens.strings], bool)[self._tokens.word]


def running_count(marked: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """How many tokens are marked in each run."""
    places = np.flatnonzero(marked)
    return np.searchsorted(places, ends) - np.searchsorted(places, starts)


def with_deprel(tokens: Tokens, *deprels: str) -> np.ndarray:
    return np.array([deprel in deprels for deprel in DEPRELS]).take(tokens.deprel)


def dependants(tokens: Tokens, *deprels: str) -> np.ndarray:
    """For each token, its first dependant of these relations, or -1."""
    found = np.flatnonzero(with_deprel(tokens, *deprels))[::-1]
    child = np.full(len(tokens), -1)
    child[tokens.head[found]] = found
    return child


def neighbours(members: np.ndarray, places: np.ndarray, steps: np.ndarray | range) -> np.ndarray:
    """The members at these steps from each place, and -1 beyond either end."""
    return np.append(members, [-1])[(places[:, None] + np.array(steps)).clip(-1, len(members))]


class Totals:
    """Weights summed by a pair of numbers, such as a noun and an entity."""

    def __init__(self, keys: np.ndarray, entities: np.ndarray, weights: np.ndarray) -> None:
        known = (keys >= 0) & (entities >= 0)
        pairs, places = np.unique(self._pair(keys[known], entities[known]), return_inverse=True)
        self._pairs = np.append(pairs, [np.iinfo(np.int64).max])
        self._sums = np.bincount(places, weights[known], len(self._pairs)).astype(np.float32)

    @staticmethod
    def _pair(keys: np.ndarray, entities: np.ndarray) -> np.ndarray:
        return (keys.astype(np.int64) << 24) + entities

    def __call__(self, keys: np.ndarray, entities: np.ndarray) -> np.ndarray:
        asked = self._pair(keys, entities)
        places = np.searchsorted(self._pairs, asked)
        return self._sums[places] * (self._pairs[places] == asked)

    def leaders(self, keys: np.ndarray, count: int) -> np.ndarray:
        """The entities with the most weight under each key."""
        own, entities = np.divmod(self._pairs[:-1], 1 << 24)
        order = np.lexsort((-self._sums[:-1], own))
        found = neighbours(order, np.searchsorted(own, keys), range(count))
        return np.where(np.append(own, [-2])[found] == keys[:, None], np.append(entities, [-1])[found], -1)
