"""Questions about all of a text's tokens at once."""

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
