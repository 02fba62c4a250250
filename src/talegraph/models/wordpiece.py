"""Uncased BERT word pieces, as the `tokenizers` package gives them, which would add 12 MB to the install."""

import json
import re
import string
import unicodedata
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from talegraph.records.document import Span

_LONGEST_WORD = 100
_IDEOGRAPH = re.compile(
    "[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
    "\U00020000-\U0002a6df\U0002a700-\U0002b81f\U0002b920-\U0002ceaf\U0002f800-\U0002fa1f]"
)


class Encoding(NamedTuple):
    ids: list[int]
    type_ids: list[int]  # 1 for the second text of a pair
    offsets: list[Span]  # each piece's characters; (0, 0) for [CLS] and [SEP]


class Tokenizer:
    """From a model's `tokenizer.json`. No encoding has more than `longest` pieces."""

    def __init__(self, path: Path, longest: int) -> None:
        settings = json.loads(path.read_bytes())
        if settings["model"]["type"] != "WordPiece" or not settings["normalizer"]["lowercase"]:
            raise ValueError(f"{path} is not an uncased WordPiece tokenizer")
        self._ids: dict[str, int] = settings["model"]["vocab"]
        self._longest = longest
        self._split = lru_cache(1 << 16)(lambda word: split_word(word, self._ids))

    def encode(self, text: str, second: str | None = None) -> Encoding:
        parts = [list(self._pieces(each)) for each in (text, second) if each is not None]
        room = self._longest - 1 - len(parts)
        encoding = Encoding([self._ids["[CLS]"]], [0], [(0, 0)])
        for number, (part, size) in enumerate(zip(parts, _shares([len(part) for part in parts], room))):
            for piece, span in [*part[:size], ("[SEP]", (0, 0))]:
                encoding.ids.append(self._ids[piece])
                encoding.type_ids.append(number)
                encoding.offsets.append(span)
        return encoding

    def _pieces(self, text: str) -> Iterator[tuple[str, Span]]:
        folded = list(map(_folded, text))
        origins = [position for position, letters in enumerate(folded) for _ in letters]
        for word in re.finditer("[^ ]+", "".join(folded)):
            start = word.start()
            pieces = self._split(word[0]) if len(word[0]) <= _LONGEST_WORD else []
            for piece in pieces:
                end = start + len(piece.removeprefix("##"))
                yield piece, (origins[start], origins[end - 1] + 1)
                start = end
            if not pieces:
                yield "[UNK]", (origins[start], origins[word.end() - 1] + 1)


def split_word(word: str, vocabulary: Container[str]) -> list[str]:
    """The longest match first. A word that the vocabulary cannot spell has no pieces.

    >>> split_word("ferryman", {"fer", "ferry", "##man"})
    ['ferry', '##man']
    """
    pieces, prefix = [], ""
    while word:
        size = next((size for size in range(len(word), 0, -1) if prefix + word[:size] in vocabulary), 0)
        if not size:
            return []
        pieces.append(prefix + word[:size])
        word, prefix = word[size:], "##"
    return pieces


@cache
def _folded(character: str) -> str:
    """In lower case and without accents. What is a word by itself has spaces around it."""
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Co") and character not in "\t\n\r"
    if is_control or character == "\ufffd":
        return ""
    if character.isspace():
        return " "
    letters = (each for each in unicodedata.normalize("NFD", character) if unicodedata.category(each) != "Mn")
    return "".join(f" {each} " if _stands_alone(each) else each.lower() for each in letters)


def _stands_alone(character: str) -> bool:
    is_punctuation = character in string.punctuation or unicodedata.category(character).startswith("P")
    return is_punctuation or bool(_IDEOGRAPH.match(character))


def _shares(sizes: list[int], room: int) -> list[int]:
    """How many pieces each text may keep. Of a pair, the longer is cut first."""
    if len(sizes) == 1:
        return [room]
    shorter = min(*sizes, room // 2)
    return [room - shorter, shorter] if sizes[0] > sizes[1] else [shorter, room - shorter]
