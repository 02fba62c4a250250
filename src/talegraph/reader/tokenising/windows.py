"""Cut a text into windows for the encoder, and group the windows into passages, the units of work."""

from itertools import pairwise
from zlib import crc32

import numpy as np

from talegraph.reader.tokenising.pieces import Pieces
from talegraph.reader.tokenising.words import Words

WINDOW_PIECES = 254

Window = tuple[int, int]

_NEIGHBOURS = 5  # windows on each side; a passage has twice as many on average, or 2,000 words
_CLAUSE, _SENTENCE, _PARAGRAPH = 1, 2, 3  # the merits of a cut


def cut_passages(words: Words, pieces: Pieces, size: int = WINDOW_PIECES) -> list[list[Window]]:
    """A passage starts with a window that ranks first among its neighbours, so an edit moves few cuts.

    Those that open a paragraph come first, so that no sentence is cut, and a checksum decides between them.
    """
    merit = _merit_of_cuts(words)
    windows = list(pairwise(_cuts(pieces.first, merit, size)))
    ranks = [
        (merit[start].item(), crc32(pieces.ids[pieces.first[start] : pieces.first[end]].tobytes()))
        for start, end in windows
    ]
    firsts = [
        at
        for at in range(_NEIGHBOURS, len(windows) - _NEIGHBOURS)
        if ranks[at] == max(ranks[at - _NEIGHBOURS : at + _NEIGHBOURS + 1])
    ]
    return [windows[first:stop] for first, stop in pairwise([0, *firsts, len(windows)])]


def _merit_of_cuts(words: Words) -> np.ndarray:
    """How good a cut before each word is, by what seems to start there."""
    stop = words.among(".", "!", "?")
    stop[1:] |= stop[:-1] & (words.among('"', "'") & ~words.opens)[1:]
    merit = np.zeros(len(words), dtype=np.int8)
    merit[1:][words.among(";", ":", ",")[:-1]] = _CLAUSE
    merit[1:][stop[:-1] & (words.capitalised | words.opens)[1:]] = _SENTENCE
    merit[words.paragraph_starts] = _PARAGRAPH
    return merit


def _cuts(first_pieces: np.ndarray, merit: np.ndarray, size: int) -> list[int]:
    """Each window ends at the last of the best places in the second half of the words that would fit."""
    cuts = [0]
    while True:
        limit = int(np.searchsorted(first_pieces, first_pieces[cuts[-1]] + size, "right")) - 1
        if limit >= len(merit):
            return [*cuts, len(merit)]
        earliest = (cuts[-1] + limit + 1) // 2
        cuts.append(limit - int(merit[earliest : limit + 1][::-1].argmax()))
