"""What the words around a pair are about, as the sum of their vectors. Names are left out.

training/ties/word_vectors.py makes the table. A vector's last number is its word's weight, so the last number
of a sum says how much text is behind it.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from talegraph.story.interactions import Pair
from talegraph.story.lookup import Lookup
from talegraph.story.ties.evidence.cues import Cues

WORD_VECTORS = Path(__file__).parent / "word_vectors.npz"
SCALE = 127  # of the stored numbers
WARMTH = slice(32, 37)  # the columns that say how warm or hostile a word is
_STYLE = 0.6  # the share of a long book's own mean that is taken for its style, and removed
_LONG = 2000  # the weight of words at which a book is half way to being long
_BLOCK = 1 << 19  # numbers that are summed at once, which then stay in the processor's cache


class Sums(NamedTuple):
    keys: list[Pair]  # a source and a target, which is "" for one character alone
    vectors: np.ndarray


@cache
def word_vectors() -> tuple[dict[str, int], np.ndarray]:
    """Each word's number, and the stored numbers: (dimensions, words)."""
    with np.load(WORD_VECTORS) as saved:
        rows = {word: row for row, word in enumerate(saved["words"].tobytes().decode().split())}
        return rows, np.ascontiguousarray(saved["vectors"].T)


def sum_words(lookup: Lookup, cues: Cues) -> dict[str, Sums]:
    """By channel: the sentences with both, with one or with a deed, and what one says to and of the other."""
    (number_of, table), tokens, cast = word_vectors(), lookup.tokens, lookup.columns
    words = np.array([number_of.get(string, -1) for string in tokens.strings], np.int32)[tokens.lemma]
    words[list(lookup.names)] = -1
    places = np.flatnonzero(words >= 0)
    words = words[places].astype(np.intp)

    sentences = np.append(tokens.sentence_starts, [len(tokens)])
    speeches = np.column_stack([cast.speech, cast.speech_end]).ravel()
    spans = {"with": sentences, "speaks of": sentences, "is": sentences, "does": sentences, "says": speeches}
    keys, parts = {}, []
    for channel, bounds in spans.items():
        rows = cues.rows(f"{channel}: all")
        span, is_first = (
            bounds.searchsorted(cues.token[rows], "right"),
            np.diff(cues.way[rows], prepend=-1) > 0,
        )
        keys[channel] = [cues.ways[way] for way in cues.way[rows][is_first].tolist()]
        edges = places.searchsorted(bounds)
        parts.append((edges[span - 1], edges[span], cues.weight[rows].astype(np.float32), is_first))
    starts, ends, weights, is_first = map(np.concatenate, zip(*parts))
    sums, total = _sum_spans(table, words, starts, ends, weights, np.flatnonzero(is_first))
    style = _STYLE * total / (total[-1] + _LONG)
    sums[:, :-1] -= sums[:, -1:] * style[:-1]
    by_channel = np.split(sums, np.cumsum([len(each) for each in keys.values()])[:-1])
    return {channel: Sums(own, vectors) for (channel, own), vectors in zip(keys.items(), by_channel)}


def _sum_spans(
    table: np.ndarray,
    words: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    weights: np.ndarray,
    firsts: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The weighted sum of the vectors in each run of spans of the words, and the sum of all the words'."""
    sums, totals, step = [], [], 1 + _BLOCK // (len(words) + 1)
    for block in (table[first : first + step] for first in range(0, len(table), step)):
        so_far = np.zeros((len(block), len(words) + 1), np.int32)
        np.cumsum(block.take(words, 1), 1, np.int32, out=so_far[:, 1:])
        spans = (so_far.take(ends, 1) - so_far.take(starts, 1)).astype(np.float32)
        sums.append(np.add.reduceat(spans * weights, firsts, 1))
        totals += so_far[:, -1].tolist()
    return np.concatenate(sums).T / np.float32(SCALE), np.array(totals, np.float32) / SCALE
