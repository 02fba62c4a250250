"""One book's reading, indexed the way that every step of the cast needs it: by token."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.cast.quotations.dialogue import Utterance, find_utterances
from talegraph.records.document import Document
from talegraph.records.reading import Mentions, Reading, Tokens

NARRATION = -1

_LEAST_SHARE = 0.02  # of a link that is kept

# The reader's opinion that a mention means the same person as an earlier one: that one's head word, and its
# share of the probability, which all the candidates divide with "somebody new".
Link = tuple[int, float]


@dataclass(frozen=True, eq=False)
class Prose:
    document: Document
    reading: Reading
    tokens: Tokens
    utterances: list[Utterance]
    voice: list[int]  # for each token, its utterance or NARRATION
    links: dict[int, list[Link]]  # by a mention's head: its Links, the best first
    chapter_starts: list[int]  # tokens

    @cached_property
    def voices(self) -> np.ndarray:
        """`voice` as an array."""
        return np.array(self.voice, dtype=np.int32)

    @cached_property
    def _spellings(self) -> dict[str, list[int]]:
        spellings = defaultdict(list)
        for index, string in enumerate(self.tokens.strings):
            spellings[string.lower()].append(index)
        return spellings

    def tokens_among(self, words: Iterable[str]) -> list[int]:
        """The tokens whose lower-case form is one of the words."""
        indices = [index for word in self._spellings.keys() & words for index in self._spellings[word]]
        if not indices:
            return []
        wanted = np.zeros(len(self.tokens.strings), dtype=bool)
        wanted[indices] = True
        return np.flatnonzero(wanted.take(self.tokens.word)).tolist()


def index_prose(document: Document, reading: Reading) -> Prose:
    tokens = reading.tokens
    utterances = find_utterances(document, reading)
    voice = [NARRATION] * len(tokens)
    for index, utterance in enumerate(utterances):
        voice[utterance.start : utterance.end] = [index] * (utterance.end - utterance.start)
    chapter_starts = np.searchsorted(tokens.start, [chapter.start for chapter in document.chapters]).tolist()
    return Prose(document, reading, tokens, utterances, voice, _links(reading.mentions), chapter_starts)


def _links(mentions: Mentions) -> dict[int, list[Link]]:
    odds = np.exp(np.clip(mentions.antecedent_odds.astype(np.float32), -30, 30)) * (mentions.antecedents >= 0)
    shares = odds / (1 + odds.sum(axis=1, keepdims=True))
    rows, columns = np.nonzero(shares > _LEAST_SHARE)
    heads = mentions.head_token
    antecedents = heads[mentions.antecedents[rows, columns]].tolist()
    links = list(zip(antecedents, shares[rows, columns].tolist()))
    bounds = np.searchsorted(rows, np.arange(len(mentions) + 1)).tolist()
    return {head: links[start:end] for head, start, end in zip(heads.tolist(), bounds, bounds[1:])}
