"""Word pieces of the uncased BERT vocabulary, and the shapes that tell the encoder what casing hid."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from talegraph.models.wordpiece import split_word
from talegraph.reader.tokenising.odd_verbs import last_part
from talegraph.reader.tokenising.words import Words

MOST_PIECES = 8  # of one word
_MOST_LETTERS = 100

# A shape is one of the first six, plus either of the next two.
LOWER, CAPITALISED, CAPITALS, OTHER, OPENING, CLOSING = range(1, 7)
PARAGRAPH_START, LATER_PIECE = 8, 16
SHAPES = 24

_PART = re.compile(r"[^\W_]+|\S")


class Vocabulary:
    def __init__(self, path: Path) -> None:
        self.ids = {piece: number for number, piece in enumerate(path.read_text("utf-8").split("\n"))}
        self.unknown, self.first, self.last = self.ids["[UNK]"], self.ids["[CLS]"], self.ids["[SEP]"]

    def split(self, word: str) -> list[int]:
        """Greedy WordPiece, the longest match first."""
        word = word.lower()
        if not word.isascii():
            word = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
        if word.isalpha() and word in self.ids:
            return [self.ids[word]]
        parts = (split_word(part, self.ids) or ["[UNK]"] for part in _PART.findall(word[:_MOST_LETTERS]))
        return [self.ids[piece] for part in parts for piece in part][:MOST_PIECES] or [self.unknown]


@dataclass(frozen=True, eq=False)
class Pieces:
    ids: np.ndarray
    shapes: np.ndarray
    first: np.ndarray  # each word's first piece, and then the number of pieces
    brackets: tuple[int, int]

    def window(self, start: int, end: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The encoder's input for a run of words: ids, shapes and where each word's first piece lies."""
        low, high = self.first[start], self.first[end]
        ids, shapes = np.zeros((2, 1, high - low + 2), dtype=np.int64)
        ids[0, 0], ids[0, -1] = self.brackets
        ids[0, 1:-1], shapes[0, 1:-1] = self.ids[low:high], self.shapes[low:high]
        return ids, shapes, self.first[start:end] - (low - 1)


def split_pieces(words: Words, vocabulary: Vocabulary) -> Pieces:
    """Each distinct string is split once, and its pieces are then laid out at every use."""
    split = [vocabulary.split(last_part(string)) for string in words.strings]
    sizes = np.array([len(pieces) for pieces in split], dtype=np.int64)
    counts = sizes[words.word]
    first = np.concatenate([[0], np.cumsum(counts)])
    within = np.arange(first[-1]) - np.repeat(first[:-1], counts)  # each piece's place in its word
    flat = np.array([piece for pieces in split for piece in pieces], dtype=np.int32)
    ids = flat[np.repeat((np.cumsum(sizes) - sizes)[words.word], counts) + within]
    shapes = np.array([_shape(string) for string in words.strings], dtype=np.uint8)[words.word]
    shapes[words.opens] = OPENING
    shapes = np.repeat(shapes, counts)
    shapes[within > 0] += LATER_PIECE
    shapes[first[words.paragraph_starts]] += PARAGRAPH_START
    return Pieces(ids, shapes, first, (vocabulary.first, vocabulary.last))


def _shape(word: str) -> int:
    if word in ('"', "'"):
        return CLOSING
    if word[0].isupper():
        return CAPITALS if word.isupper() and sum(map(str.isalpha, word)) > 1 else CAPITALISED
    return LOWER if word[0].islower() else OTHER
