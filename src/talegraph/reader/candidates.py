"""The bounded sets of candidates that the pair networks score, and each pair's features.

Training and reading share this code. A feature is an index into one table of embeddings: `_pack` gives each
group of features its own range, and a group's members are crossed so that the network sees them together.
"""

from dataclasses import dataclass
from math import prod
from zlib import crc32

import numpy as np

from talegraph.english.reading import AFTER_HEAD, PRONOUN_KINDS
from talegraph.reader.quotations import Quoted
from talegraph.reader.tokenising.words import Words

FEATURE_ROWS = 1044
DESCRIPTION, NAME, FIRST_PERSON, SECOND_PERSON, HE, SHE, IT, WE, THEY = range(9)
KINDS = 9

Group = list[tuple[np.ndarray, int]]  # features: their values, and how many values each can have

_PRONOUNS = {word: kind for kind, forms in enumerate(PRONOUN_KINDS.values(), FIRST_PERSON) for word in forms}
_BUCKETS = np.searchsorted([1, 2, 3, 4, 5, 7, 10, 15, 24, 40, 80, 200], np.arange(201), "right")


@dataclass(frozen=True, eq=False)
class Spans:
    """Mentions as the pair networks see them. Equal strings have equal numbers."""

    start: np.ndarray
    end: np.ndarray
    kind: np.ndarray
    string: np.ndarray
    head: np.ndarray  # the last word before any modifying phrase; for a pronoun, its kind
    opening: np.ndarray  # the first word
    quotation: np.ndarray  # -1 in narration


@dataclass(frozen=True, eq=False)
class Layout:
    """Where a text's sentences, paragraphs and quotations start."""

    sentence_starts: np.ndarray
    paragraph_starts: np.ndarray
    quoted: Quoted

    def locate(self, tokens: np.ndarray) -> np.ndarray:
        """Rows of token, sentence, paragraph and quotation numbers."""
        starts = self.sentence_starts, self.paragraph_starts, self.quoted.start
        numbers = (np.searchsorted(each, tokens, "right") for each in starts)
        return np.stack([tokens, *numbers]).astype(np.int32)


def describe_spans(words: Words, start: np.ndarray, end: np.ndarray, quoted: Quoted) -> Spans:
    lower, rows = words.lower, []
    for first, stop in zip(start.tolist(), end.tolist()):
        if stop == first + 1 and (kind := _PRONOUNS.get(lower[first])):
            rows.append((kind, _number(lower[first]), kind, kind))
            continue
        head = next((i for i in range(first + 1, stop) if lower[i] in AFTER_HEAD), stop) - 1
        named = words.strings[words.word[head]][0].isupper()
        string = _number(" ".join(lower[first:stop]))
        rows.append((NAME if named else DESCRIPTION, string, _number(lower[head]), _number(lower[first])))
    kinds, strings, heads, openings = np.array(rows, dtype=np.int64).reshape(-1, 4).T
    return Spans(start, end, kinds, strings, heads, openings, quoted.holding(start))


def _number(string: str) -> int:
    return crc32(string.encode(errors="replace")) + KINDS


def speaker_pairs(spans: Spans, person: np.ndarray, layout: Layout) -> tuple[np.ndarray, np.ndarray]:
    """Candidates (quotations, 36) and features (quotations, 36, 3).

    A candidate is a mention, or the number of mentions plus an earlier quotation, or -1.
    """
    quoted, count = layout.quoted, len(spans.start)
    narrated = np.flatnonzero(person & (spans.quotation < 0))
    spoken = np.flatnonzero(person & (spans.quotation >= 0) & (spans.kind <= NAME))
    earlier = np.arange(len(quoted.start))[:, None] - np.arange(1, 7)
    in_narration = _around(narrated, np.searchsorted(spans.start[narrated], quoted.start), -14, 7)
    in_speech = _around(spoken, np.searchsorted(spans.start[spoken], quoted.start), -5, 4)
    candidates = np.hstack([in_narration, in_speech, np.where(earlier >= 0, earlier + count, -1)])
    there = layout.locate(np.concatenate([spans.start, quoted.end - 1]))[:, candidates]
    first, last = layout.locate(quoted.start)[..., None], layout.locate(quoted.end - 1)[..., None]
    tokens, sentences, paragraphs, quotations = there - np.clip(there, first, last)  # signed distances
    slot = np.arange(candidates.shape[1])
    origin = np.repeat([0, 1, 2], [part.shape[1] for part in (in_narration, in_speech, earlier)])
    return candidates, _pack(
        [(slot, 36), (np.clip(paragraphs, -4, 2) + 4, 7)],
        [(origin, 3), (np.sign(tokens) * _bucket(np.abs(tokens)) + 12, 25), (paragraphs == 0, 2)],
        [(origin, 3), (np.clip(sentences, -5, 3) + 5, 9), (np.clip(quotations, -6, 3) + 6, 10)],
    )


def likeliest_speakers(candidates: np.ndarray, scores: np.ndarray, mentions: int) -> np.ndarray:
    """The mention that best names each quotation's speaker, following links to earlier quotations."""
    speakers: list[int] = []
    for best in candidates[np.arange(len(candidates)), scores.argmax(1)].tolist():
        speakers.append(speakers[best - mentions] if best >= mentions else best)
    return np.array(speakers, dtype=np.int64)


class AntecedentPairs:
    """The 28 nearest mentions, then further ones: 4 with the same head, 8 names and 8 descriptions."""

    NEAR = 28
    REACH = 4000  # tokens: twice the length of a text in training, and all that an edit can bear on

    def __init__(self, spans: Spans, layout: Layout, speakers: np.ndarray) -> None:
        self.spans = spans
        _, self.sentence, self.paragraph, _ = layout.locate(spans.start)
        self.names, self.descriptions = (np.flatnonzero(spans.kind == kind) for kind in (NAME, DESCRIPTION))
        key = 2 * spans.head + ((spans.kind > NAME) & (spans.quotation >= 0))
        self.key = np.unique(key, return_inverse=True)[1]
        self.by_key = np.lexsort((np.arange(len(key)), self.key))
        self.sorted_keys = self.key[self.by_key] * len(key) + self.by_key
        # Who speaks the mention's quotation, the one before it and the one after, as a string's number.
        voices = np.append(np.append(spans.string, [-1])[speakers], [-1, -1])
        inside = spans.quotation >= 0
        self.speaker = np.append(speakers, [-1])[spans.quotation]
        self.voice, self.voice_before, self.voice_after = (
            np.where(inside, voices[spans.quotation + step], -1) for step in (0, -1, 1)
        )
        self.person = np.where(inside & (spans.kind == FIRST_PERSON), self.voice, spans.string)

    def __call__(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Candidates (rows, 48), -1 where there is none, and features (rows, 48, 5)."""
        i, j = rows[:, None], self._candidates(rows)
        kind, other_kind = self.spans.kind[i], self.spans.kind[j]
        return j, _pack(
            [(kind, KINDS), (_bucket(i - j), 13)],
            self._distances(i, j),
            [(kind, KINDS), (other_kind, KINDS), (self._quoting(i, j), 7)],
            [(np.minimum(kind, 2), 3), *self._shared_words(i, j)],
            [((kind == FIRST_PERSON) + 2 * (kind == SECOND_PERSON), 3), *self._shared_voices(i, j)],
        )

    def _distances(self, i: np.ndarray, j: np.ndarray) -> Group:
        """In sentences, in paragraphs, and in tokens, where 0 is that one mention holds the other."""
        gap = self.spans.start[i] - self.spans.end[j]
        return [
            (np.clip(self.sentence[i] - self.sentence[j], 0, 5), 6),
            (np.clip(self.paragraph[i] - self.paragraph[j], 0, 3), 4),
            (np.where(gap < 0, 0, np.minimum(gap, 3) + 1), 5),
        ]

    def _quoting(self, i: np.ndarray, j: np.ndarray) -> np.ndarray:
        """Which of the two is in a quotation; if both are, how many quotations apart."""
        mine, theirs = self.spans.quotation[i], self.spans.quotation[j]
        both = (mine >= 0) & (theirs >= 0)
        return np.where(both, 3 + np.clip(mine - theirs, 0, 3), (mine >= 0) + 2 * (theirs >= 0))

    def _shared_words(self, i: np.ndarray, j: np.ndarray) -> Group:
        string, head, opening = self.spans.string, self.spans.head, self.spans.opening
        return _flags(
            string[i] == string[j],
            head[i] == head[j],
            opening[i] == opening[j],
            (head[i] == opening[j]) | (opening[i] == head[j]),
        )

    def _shared_voices(self, i: np.ndarray, j: np.ndarray) -> Group:
        """Whether one names the other's speaker, or a neighbouring one, or both have the same speaker."""
        person, voice = self.person[j], self.voice[i]
        return _flags(
            self.speaker[i] == j,
            (voice == person) & (voice >= 0),
            self.voice[j] == self.spans.string[i],
            (voice == self.voice[j]) & (voice >= 0),
            (self.voice_before[i] == person) & (person >= 0),
            (self.voice_after[i] == person) & (person >= 0),
        )

    def _candidates(self, rows: np.ndarray) -> np.ndarray:
        edge = np.maximum(rows - self.NEAR, 0)
        key = self.key[rows]
        same = _around(self.by_key, np.searchsorted(self.sorted_keys, key * len(self.key) + edge), -4, 0)
        same[self.key[same] != key[:, None]] = -1
        others = np.hstack(
            [_around(m, np.searchsorted(m, edge), -8, 0) for m in (self.names, self.descriptions)]
        )
        others[self.key[others] == key[:, None]] = -1
        found = np.hstack([np.maximum(rows[:, None] - np.arange(1, self.NEAR + 1), -1), same, others])
        return np.where(self.spans.start[rows, None] - self.spans.start[found] > self.REACH, -1, found)


def _around(members: np.ndarray, positions: np.ndarray, low: int, high: int) -> np.ndarray:
    """The members from `low` to `high` places past each position, and -1 beyond either end."""
    places = positions[:, None] + np.arange(low, high)
    if not len(members):
        return np.full(places.shape, -1)
    return np.where((places >= 0) & (places < len(members)), members.take(places, mode="clip"), -1)


def _bucket(distances: np.ndarray) -> np.ndarray:
    return _BUCKETS.take(distances, mode="clip")


def _flags(*tests: np.ndarray) -> Group:
    return [(test, 2) for test in tests]


def _pack(*groups: Group) -> np.ndarray:
    columns, offset = [], 0
    for group in groups:
        crossed = group[0][0]
        for values, size in group[1:]:
            crossed = crossed * size + values
        columns.append(crossed + offset)
        offset += prod(size for _, size in group)
    return np.stack(columns, axis=-1)
