"""What the words around a pair are about, as the sum of their vectors. Names are left out.

training/ties/word_vectors.py makes the table. A vector's last number is its word's weight, so the last number
of a sum says how much text is behind it.
"""

from functools import cache
from itertools import chain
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


class Sums(NamedTuple):
    keys: list[Pair]  # a source and a target, which is "" for one character alone
    vectors: np.ndarray


@cache
def word_vectors() -> tuple[dict[str, int], np.ndarray]:
    with np.load(WORD_VECTORS) as saved:
        rows = {word: row for row, word in enumerate(saved["words"].tobytes().decode().split())}
        return rows, saved["vectors"].astype(np.float32) / SCALE


def sum_words(lookup: Lookup, cues: Cues) -> dict[str, Sums]:
    """By channel: the sentences with both, with one or with a deed, and what one says to and of the other."""
    tokens, quotes = lookup.tokens, lookup.analysis.cast.quotes
    places, vectors = _words(lookup)
    so_far = np.zeros((len(places) + 1, vectors.shape[1]), np.float32)
    np.cumsum(vectors, axis=0, out=so_far[1:])

    sentences = np.append(tokens.sentence_starts, [len(tokens)])
    speeches = np.array([(quote.start_token, quote.end_token) for quote in quotes], int).ravel()
    spans = {"with": sentences, "speaks of": sentences, "is": sentences, "does": sentences, "says": speeches}
    found = {}
    for channel, bounds in spans.items():
        keys, firsts, weights, at = _occasions(cues, f"{channel}: all")
        span = bounds.searchsorted(at, "right")
        starts, ends = places.searchsorted(bounds[span - 1]), places.searchsorted(bounds[span])
        weighted = (so_far[ends] - so_far[starts]) * weights[:, None]
        found[channel] = Sums(keys, np.add.reduceat(weighted, firsts))
    return found


def _words(lookup: Lookup) -> tuple[np.ndarray, np.ndarray]:
    """The tokens that have a vector, and their vectors."""
    (row_of, table), tokens = word_vectors(), lookup.tokens
    rows = np.array([row_of.get(string, -1) for string in tokens.strings], int)[tokens.lemma]
    names = (reference for reference in lookup.analysis.cast.references if reference.form == "name")
    rows[[token for name in names for token in range(name.start_token, name.end_token)]] = -1
    places = np.flatnonzero(rows >= 0)
    total = np.bincount(rows[places], minlength=len(table)).astype(np.float32) @ table
    style = _STYLE * total / (total[-1] + _LONG)
    style[-1] = 0
    return places, (table - table[:, -1:] * style)[rows[places]]


def _occasions(cues: Cues, name: str) -> tuple[list[Pair], np.ndarray, np.ndarray, np.ndarray]:
    """The pairs that have a cue, where each one's occasions begin, and the weights and tokens of all."""
    found = {(source, target): occasions for (source, target, cue), occasions in cues.items() if cue == name}
    weights, tokens = np.array([*chain.from_iterable(found.values())]).reshape(-1, 2).T
    firsts = np.cumsum([0, *map(len, found.values())])[:-1]
    return list(found), firsts, weights.astype(np.float32), tokens.astype(int)
