"""Cut a text into windows for the encoder, and group the windows into passages, the units of work."""

from itertools import pairwise

import numpy as np

from talegraph.reader.pieces import Pieces
from talegraph.reader.words import Words

WINDOW_PIECES = 254
PASSAGE_WORDS = 2000

Window = tuple[int, int]


def cut_passages(words: Words, pieces: Pieces, size: int = WINDOW_PIECES) -> list[list[Window]]:
    """Passages end with a paragraph where the text has any, so that no sentence is cut."""
    merit = _merit_of_cuts(words)
    passages: list[list[Window]] = [[]]
    for start, end in pairwise(_cuts(pieces.first, merit, size)):
        done = start - passages[-1][0][0] if passages[-1] else 0
        if done >= PASSAGE_WORDS * (1 if merit[start] == 3 else 2):
            passages.append([])
        passages[-1].append((start, end))
    return passages


def _merit_of_cuts(words: Words) -> np.ndarray:
    """How good a cut before each word is: 3 at a paragraph, 2 at a likely sentence, 1 at a clause."""
    capital = np.array([string[0].isupper() for string in words.strings])[words.word]
    stop = words.among(".", "!", "?")
    stop[1:] |= stop[:-1] & (words.among('"', "'") & ~words.opens)[1:]
    merit = np.zeros(len(words), dtype=np.int8)
    merit[1:] = words.among(";", ":", ",")[:-1]
    merit[1:][stop[:-1] & (capital | words.opens)[1:]] = 2
    merit[words.paragraph_starts] = 3
    return merit


def _cuts(first_pieces: np.ndarray, merit: np.ndarray, size: int) -> list[int]:
    cuts = [0]
    while (limit := int(np.searchsorted(first_pieces, first_pieces[cuts[-1]] + size, "right")) - 1) < len(
        merit
    ):
        earliest = (cuts[-1] + limit + 1) // 2
        cuts.append(limit - int(merit[earliest : limit + 1][::-1].argmax()))
    return [*cuts, len(merit)]
