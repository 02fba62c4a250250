"""One book's reading, indexed the way that every step of the cast needs it: by token."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.cast.discourse.columns import Lexicon
from talegraph.cast.quotations.utterances import Utterance, find_utterances
from talegraph.cast.scorers import Scorers, shipped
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
    lexicon: Lexicon
    utterances: list[Utterance]
    voice: list[int]  # for each token, its utterance or NARRATION
    links: dict[int, list[Link]]  # by a mention's head: its Links, the best first
    chapter_starts: list[int]  # tokens

    @cached_property
    def voices(self) -> np.ndarray:
        """`voice` as an array."""
        return np.array(self.voice, dtype=np.int32)

    def among(self, words: Iterable[str]) -> np.ndarray:
        return self.lexicon.among(words)

    def tokens_among(self, words: Iterable[str]) -> list[int]:
        return np.flatnonzero(self.among(words)).tolist()


def index_prose(document: Document, reading: Reading, scorers: Scorers = shipped) -> Prose:
    tokens = reading.tokens
    lexicon = Lexicon(tokens)
    utterances = find_utterances(document, reading, lexicon, scorers)
    voice = [NARRATION] * len(tokens)
    for index, utterance in enumerate(utterances):
        voice[utterance.start : utterance.end] = [index] * (utterance.end - utterance.start)
    chapter_starts = np.searchsorted(tokens.start, [chapter.start for chapter in document.chapters]).tolist()
    return Prose(
        document, reading, tokens, lexicon, utterances, voice, _links(reading.mentions), chapter_starts
    )


def _links(mentions: Mentions) -> dict[int, list[Link]]:
    odds = np.exp(np.clip(mentions.antecedent_odds.astype(np.float32), -30, 30)) * (mentions.antecedents >= 0)
    shares = odds / (1 + odds.sum(axis=1, keepdims=True))
    rows, columns = np.nonzero(shares > _LEAST_SHARE)
    heads = mentions.head_token
    antecedents = heads[mentions.antecedents[rows, columns]].tolist()
    links = list(zip(antecedents, shares[rows, columns].tolist()))
    bounds = np.searchsorted(rows, np.arange(len(mentions) + 1)).tolist()
    return {head: links[start:end] for head, start, end in zip(heads.tolist(), bounds, bounds[1:])}
