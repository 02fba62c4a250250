"""Tokens and the cast as NumPy columns, for counting over a whole book at once."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain, repeat
from operator import attrgetter

import numpy as np

from talegraph.records.arrays import runs
from talegraph.records.cast import Cast
from talegraph.records.reading import Tokens

NOBODY = -1


class CastColumns:
    """References have a row for each character meant. People go by number, and the cast comes first."""

    def __init__(self, cast: Cast, size: int) -> None:
        self._size, references, quotes = size, list(cast.references), cast.quotes
        meant, hearers = [each.characters for each in references], [each.addressees for each in quotes]
        who, speakers = list(chain.from_iterable(meant)), [quote.speaker or "" for quote in quotes]
        # In a series, someone may speak whom only another book mentions.
        ids = dict.fromkeys(chain((each.id for each in cast.characters), who, speakers, *hearers))
        self.ids = [id_ for id_ in ids if id_]
        self.numbers = {id_: number for number, id_ in enumerate(self.ids)} | {"": NOBODY}

        counts = np.fromiter(map(len, meant), int)
        self.who, self.together = self.numbered(who), counts.repeat(counts)
        self.head = _column(references, "head_token", int).repeat(counts)
        self.confidence = _column(references, "confidence", float).repeat(counts)
        forms = _column(references, "form", object).repeat(counts)
        self.by_name, self.by_pronoun = forms == "name", forms == "pronoun"

        self.speech, self.speech_end = _column(quotes, "start_token", int), _column(quotes, "end_token", int)
        self.speaker, self.speech_chance = self.numbered(speakers), _column(quotes, "confidence", float)
        # A row for each addressee of each quotation.
        self.heard = np.arange(len(quotes)).repeat(np.fromiter(map(len, hearers), int))
        self.hearer = self.numbered(chain.from_iterable(hearers))

    def numbered(self, ids: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self.numbers.__getitem__, ids), int)

    @cached_property
    def rank(self) -> np.ndarray:
        """Each person's place in the alphabetical order of ids."""
        return np.array(sorted(range(len(self.ids)), key=self.ids.__getitem__), int).argsort()

    @cached_property
    def quote_of(self) -> np.ndarray:
        """For each token: the number of its quotation, or -1."""
        found = np.full(self._size, -1, np.int32)
        for number, (start, end) in enumerate(zip(self.speech.tolist(), self.speech_end.tolist())):
            found[start:end] = number
        return found

    @cached_property
    def quoted(self) -> np.ndarray:
        return self.quote_of >= 0


def _column(records: Iterable[object], field: str, kind: type) -> np.ndarray:
    return np.fromiter(map(attrgetter(field), records), kind)


class WordLists:
    """Named lists of lemmas, which are all looked for in one pass over a text."""

    def __init__(self, lists: Mapping[str, Iterable[str]]) -> None:
        self._names = tuple(lists)
        self._bits: dict[str, int] = {}
        for bit, listed in enumerate(lists.values()):
            for word in listed:
                self._bits[word] = self._bits.get(word, 0) | 1 << bit

    def find(self, tokens: Tokens) -> dict[str, np.ndarray]:
        """Each list's tokens, in any case."""
        of_strings = np.fromiter(map(self._bits.get, tokens.lower_strings, repeat(0)), np.int64)
        listed = np.flatnonzero((of_strings > 0).take(tokens.lemma))
        are_listed = of_strings[tokens.lemma[listed]] & 1 << np.arange(len(self._names))[:, None] > 0
        return dict(zip(self._names, map(listed.__getitem__, are_listed)))


def pairs_within(groups: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Every two rows of one group, unless it has more than `most`. The groups must be sorted."""
    ends, nexts = groups.searchsorted(groups, "right"), np.arange(1, len(groups) + 1)
    return runs(nexts, np.where(ends - groups.searchsorted(groups) <= most, ends, nexts))
