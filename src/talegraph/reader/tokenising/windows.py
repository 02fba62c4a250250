"""Cut a text into windows for the encoder, and group the windows into passages, the units of work."""

from itertools import pairwise

import numpy as np

from talegraph.reader.tokenising.pieces import Pieces
from talegraph.reader.tokenising.words import Words

WINDOW_PIECES = 254
PASSAGE_WORDS = 2000

Window = tuple[int, int]

_CLAUSE, _SENTENCE, _PARAGRAPH = 1, 2, 3  # the merits of a cut


def cut_passages(words: Words, pieces: Pieces, size: int = WINDOW_PIECES) -> list[list[Window]]:
    """Passages end with a paragraph where the text has any, so that no sentence is cut."""
    merit = _merit_of_cuts(words)
    passages: list[list[Window]] = [[]]
    for start, end in pairwise(_cuts(pieces.first, merit, size)):
        done = start - passages[-1][0][0] if passages[-1] else 0
        if done >= PASSAGE_WORDS * (1 if merit[start] == _PARAGRAPH else 2):
            passages.append([])
        passages[-1].append((start, end))
    return passages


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
