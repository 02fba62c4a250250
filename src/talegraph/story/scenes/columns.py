"""A book as the NumPy columns that the features of scenes and places are counted from."""

from collections.abc import Iterable, Mapping
from operator import attrgetter

import numpy as np

from talegraph.english.speech import SPEECH_VERBS
from talegraph.english.story.scene_cues import CUES
from talegraph.english.story.settings import PREPOSITIONS
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE
from talegraph.records.tagsets import DEPRELS, PENN_TAGS, SUPERSENSES, UPOS


def is_among(codes: np.ndarray, tagset: tuple[str, ...], names: Iterable[str]) -> np.ndarray:
    return np.isin(tagset, list(names)).take(codes)


class Columns:
    """Arrays over tokens, but for those of references (a row for each character meant) and of speeches."""

    def __init__(self, analysis: Analysis) -> None:
        self.document, self.cast = analysis.document, analysis.cast
        self.tokens, self.mentions = analysis.reading.tokens, analysis.reading.mentions
        tokens, quotes = self.tokens, self.cast.quotes
        self.size = len(tokens)
        self.paragraphs = tokens.paragraph_starts.astype(np.int64)
        self.numbers = {character.id: number for number, character in enumerate(self.cast.characters)}

        edges = np.zeros(self.size + 1, np.int32)
        np.add.at(edges, [quote.start_token for quote in quotes], 1)
        np.add.at(edges, [quote.end_token for quote in quotes], -1)
        self.quoted = edges.cumsum()[:-1] > 0
        self.narrated = ~self.quoted

        self._lower = [string.lower() for string in tokens.strings]
        self.cues = self._listed(CUES | {"speech": SPEECH_VERBS})
        case = self.has_role("case")
        self.prepositions = {
            name: self.has_child(case & found) for name, found in self._listed(PREPOSITIONS).items()
        }
        self.happens = tokens.realis / np.float32(255)
        auxiliary = self.has_role("aux")
        self.earlier = self.has_child(auxiliary & self.has_tag("VBD")) & self.has_tag("VBN")  # "had gone"
        self.modal = self.has_child(self.has_tag("MD"))

        references = list(self.cast.references)
        counts = [len(reference.characters) for reference in references]
        heads, chances = (list(map(attrgetter(name), references)) for name in ("head_token", "confidence"))
        self.who = np.array([self.numbers.get(id_, -1) for r in references for id_ in r.characters], np.int64)
        self.head = np.repeat(np.array(heads, np.int64), counts)
        self.sure = np.repeat(np.array(chances) >= SURE, counts)
        self.form = np.repeat(np.array([reference.form for reference in references], str), counts)
        self.alone = np.repeat(np.array(counts) == 1, counts)

        self.speech = np.array([quote.start_token for quote in quotes], np.int64)
        self.speech_chance = np.array([quote.confidence for quote in quotes])
        self.speaker = np.array([self.numbers.get(quote.speaker or "", -1) for quote in quotes], np.int64)
        hearers = (quote.addressees[0] if quote.addressees else "" for quote in quotes)
        self.addressee = np.array([self.numbers.get(id_, -1) for id_ in hearers], np.int64)

    def has_role(self, *deprels: str) -> np.ndarray:
        return is_among(self.tokens.deprel, DEPRELS, deprels)

    def has_tag(self, *tags: str) -> np.ndarray:
        return is_among(self.tokens.tag, PENN_TAGS, tags)

    def has_pos(self, *tags: str) -> np.ndarray:
        return is_among(self.tokens.upos, UPOS, tags)

    def has_sense(self, *supersenses: str) -> np.ndarray:
        return is_among(self.tokens.supersense, SUPERSENSES, supersenses)

    def has_child(self, children: np.ndarray) -> np.ndarray:
        return self.marking(self.tokens.head[children])

    def marking(self, tokens: np.ndarray) -> np.ndarray:
        found = np.zeros(self.size, bool)
        found[tokens] = True
        return found

    def _listed(self, lists: Mapping[str, frozenset[str]]) -> dict[str, np.ndarray]:
        """For each list, whether it has each token's lemma. The vocabulary is gone through once."""
        bits: dict[str, int] = {}
        for bit, listed in enumerate(lists.values()):
            for word in listed:
                bits[word] = bits.get(word, 0) | 1 << bit
        found = np.array([bits.get(string, 0) for string in self._lower], np.int32).take(self.tokens.lemma)
        return {name: found & 1 << bit > 0 for bit, name in enumerate(lists)}


def log_count(counts: np.ndarray) -> np.ndarray:
    return np.log1p(counts, dtype=np.float32)
