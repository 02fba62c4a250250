"""One book's reading, indexed the way that every step of the cast needs it: by token."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.cast.quotations.utterances import Utterance, find_utterances
from talegraph.cast.scorers import Scorers, shipped
from talegraph.records.document import Document
from talegraph.records.reading import Reading, Tokens

NARRATION = -1


@dataclass(frozen=True, eq=False)
class Prose:
    document: Document
    reading: Reading
    tokens: Tokens
    utterances: list[Utterance]
    chapter_starts: list[int]  # tokens

    @cached_property
    def voice(self) -> list[int]:
        """For each token, its utterance or NARRATION."""
        voice = [NARRATION] * len(self.tokens)
        for index, utterance in enumerate(self.utterances):
            voice[utterance.start : utterance.end] = [index] * (utterance.end - utterance.start)
        return voice

    @cached_property
    def voices(self) -> np.ndarray:
        """`voice` as an array."""
        return np.array(self.voice, dtype=np.int32)

    def among(self, words: Iterable[str]) -> np.ndarray:
        return self.tokens.among(words)

    def tokens_among(self, words: Iterable[str]) -> list[int]:
        return np.flatnonzero(self.among(words)).tolist()


def index_prose(document: Document, reading: Reading, scorers: Scorers = shipped) -> Prose:
    tokens = reading.tokens
    utterances = find_utterances(document, reading, scorers)
    chapter_starts = np.searchsorted(tokens.start, [chapter.start for chapter in document.chapters]).tolist()
    return Prose(document, reading, tokens, utterances, chapter_starts)
