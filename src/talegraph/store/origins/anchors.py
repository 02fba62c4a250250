"""Finding a correction's words again after an edit.

Only letters and digits are compared, so line breaks, quotation marks and dashes may change. Where the words
stand more than once, their surroundings choose. An anchor records how well the best of the other places
matched when it was made, and takes only a place that matches better. So when its own place is deleted it is
lost, and does not move to a lookalike.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from isal.isal_zlib import crc32

from talegraph.records.corrections import Anchor
from talegraph.records.document import Document, Span

OWN_WORDS = 5  # by which a quotation or a sentence is known

_WORD = re.compile(r"([^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*)")
_CONTEXT = 30  # words on each side
_REACH = 400  # words by which an insertion may push those away
_TELLING = 4  # words in a row, fewer of which could meet by chance
_OPENING = 100  # words by which a chapter is known


def _folded(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word).casefold()


def words_of(text: str) -> list[str]:
    return [_folded(word) for word in _WORD.findall(text)]


class _Index(NamedTuple):
    starts: np.ndarray  # of each word
    ends: np.ndarray
    ids: np.ndarray  # one more: the last, which is no word's, stands for all that is beyond either end
    numbers: dict[str, int]  # the id of each folded word


class Wording:
    """A text as words. Nothing is indexed while the text is the one in which an anchor was made."""

    def __init__(self, text: str) -> None:
        self.text = text

    def has(self, phrase: str) -> bool:
        return bool(re.search(rf"{re.escape(phrase)}\b", self.text) or len(self._places(words_of(phrase))))

    def search(self, phrase: str, skipped: int = 0, size: int | None = None) -> list[Span]:
        """Wherever a phrase stands: its span, or that of `size` of its words after the `skipped` ones."""
        words = words_of(phrase)
        return [self._span(place + skipped, size or len(words)) for place in self._places(words).tolist()]

    def anchor(self, start: int, end: int, within: Span | None = None) -> Anchor:
        """Of a span or, `within` a quotation or a sentence, of a few words from `start`."""
        first, last = self._words_in(start, end)
        if within:
            floor, ceiling = self._words_in(*within)
            first = max(floor, min(first, ceiling - 1))
            last = min(first + OWN_WORDS, ceiling)
        parts = (max(0, first - _CONTEXT), first), (first, last), (last, last + _CONTEXT)
        before, own, after = (self._phrase(*part) for part in parts)
        anchor = Anchor(before, own, after, self._stamp, start, end)
        if not own:
            return anchor
        places, near, far = self._scores(anchor)
        twins = near >= near[places == first]
        return replace(
            anchor,
            rival_near=int(near[~twins].max(initial=-1)),
            rival_far=int(far[places != first].max(initial=-1)),
            twins=int(twins.sum()),
            twin=int((places[twins] < first).sum()),
        )

    def find(self, anchor: Anchor) -> Span | None:
        if anchor.stamp == self._stamp:
            return anchor.start, anchor.end
        places, near, far = self._scores(anchor)
        size, context = len(anchor.own.split()), len(f"{anchor.before} {anchor.after}".split())
        is_near = (near > anchor.rival_near) & (size + near >= min(_TELLING, size + context))
        is_far = (far > anchor.rival_far) & (3 * far >= max(context, 1))
        scores = np.where(is_near | is_far, near + far, -1)
        if anchor.twins > 1:  # only their order tells them apart, so all must be there
            alike = places[is_near | is_far]
            return self._span(alike[anchor.twin], size) if len(alike) == anchor.twins else None
        best = places[scores == scores.max(initial=0)]
        return self._span(best[0], size) if len(best) == 1 else None

    def anchor_chapters(self, document: Document, first: int, last: int) -> Anchor:
        """`before` and `after` are the openings of the first and the last."""
        spans = (self._words_in(c.start, c.end) for c in (document.chapters[n - 1] for n in (first, last)))
        before, after = (self._phrase(start, min(end, start + _OPENING)) for start, end in spans)
        return Anchor(before, "", after, self._stamp, first, last)

    def find_chapters(self, document: Document, anchor: Anchor) -> tuple[int, int] | None:
        if anchor.stamp == self._stamp and anchor.end <= len(document.chapters):
            return anchor.start, anchor.end
        spans = np.array([self._words_in(chapter.start, chapter.end) for chapter in document.chapters], int)
        found = []
        for opening in anchor.before.split(), anchor.after.split():
            shared = self._shared(opening, *spans.reshape(-1, 2).T)
            if 4 * shared.max(initial=0) < max(len(opening) - 2, 1):
                return None
            found.append(int(shared.argmax()) + 1)
        return (found[0], found[1]) if found[0] <= found[1] else None

    def _scores(self, anchor: Anchor) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each place of its own words, how many words beside it match in a row, and how many runs nearby."""
        before, own, after = anchor.before.split(), anchor.own.split(), anchor.after.split()
        starts = self._places(own)
        ends = starts + len(own)
        near = self._run(before[::-1], starts - 1, -1) + self._run(after, ends, 1)
        far = self._shared(before, starts - _REACH, starts) + self._shared(after, ends, ends + _REACH)
        return starts, near, far

    def _places(self, words: Sequence[str]) -> np.ndarray:
        if not words:
            return np.zeros(0, int)
        starts = np.flatnonzero(self._index.ids == self._index.numbers.get(words[0], -1))
        return starts[self._run(words, starts, 1) == len(words)]

    def _run(self, words: Sequence[str], starts: np.ndarray, step: int) -> np.ndarray:
        places = (starts[:, None] + step * np.arange(len(words))).clip(-1, len(self._index.ids) - 1)
        return (self._index.ids[places] == self._numbered(words)).cumprod(1).sum(1)

    def _shared(self, words: Sequence[str], starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """How many of the runs of three among these words stand in each stretch."""
        keys, order = self._trigrams
        total = np.zeros(len(starts), int)
        for key in _trigram_keys(self._numbered(words)).tolist():
            places = order[keys.searchsorted(key) : keys.searchsorted(key, "right")]
            total += places.searchsorted(ends - 2) > places.searchsorted(starts)
        return total

    def _numbered(self, words: Sequence[str]) -> np.ndarray:
        numbers = self._index.numbers
        return np.array([numbers.get(word, len(numbers)) for word in words], np.int64)

    def _words_in(self, start: int, end: int) -> tuple[int, int]:
        return int(self._index.ends.searchsorted(start, "right")), int(self._index.starts.searchsorted(end))

    def _phrase(self, first: int, last: int) -> str:
        spans = zip(self._index.starts[first:last].tolist(), self._index.ends[first:last].tolist())
        return " ".join(_folded(self.text[start:end]) for start, end in spans)

    def _span(self, first: int, size: int) -> Span:
        return int(self._index.starts[first]), int(self._index.ends[first + size - 1])

    @cached_property
    def _stamp(self) -> int:
        return crc32(self.text.encode(errors="replace")) + (len(self.text) << 32)

    @cached_property
    def _index(self) -> _Index:
        pieces = _WORD.split(self.text)  # what is before the first word, that word, what follows it, ...
        bounds = np.fromiter(map(len, pieces), int, len(pieces)).cumsum()
        words, numbers = pieces[1::2], dict[str, int]()
        ids = {word: numbers.setdefault(_folded(word), len(numbers)) for word in dict.fromkeys(words)}
        numbered = np.array([*map(ids.__getitem__, words), -2], np.int64)
        return _Index(bounds[:-1:2].copy(), bounds[1::2].copy(), numbered, numbers)

    @cached_property
    def _trigrams(self) -> tuple[np.ndarray, np.ndarray]:
        keys = _trigram_keys(self._index.ids[:-1])
        order = keys.argsort(kind="stable")
        return keys[order], order


def _trigram_keys(ids: np.ndarray) -> np.ndarray:
    return (ids[:-2] << 42) + (ids[1:-1] << 21) + ids[2:]
