"""A small sample of a text's wording, from which its overlap with another can be estimated.

It is a bottom-k sketch (Broder, 1997): the smallest hashes of the story's runs of three words.
"""

import re
import struct
from collections import Counter, defaultdict
from collections.abc import Mapping
from heapq import nsmallest
from typing import NamedTuple
from zlib import crc32

from talegraph.records.document import Document

_SIZE = 128
_WORD = re.compile(r"[^\W_]+")
_COMMONPLACE = 50  # a run of words that more texts than this have tells none of them apart


def sketch_of(document: Document) -> bytes:
    """Of the story alone, since unrelated books can have the same licence."""
    story = " ".join(document.text[start:end] for start, end in document.paragraphs)
    words = list(map(str.encode, _WORD.findall((story or document.text).lower())))
    runs = zip(words, words[1:], words[2:]) if len(words) >= 3 else [tuple(words)]
    smallest = nsmallest(_SIZE, set(map(crc32, map(b" ".join, runs))))
    return struct.pack(f"<{len(smallest)}I", *smallest)


class Overlap(NamedTuple):
    """The shared wording, as a share of each text's."""

    of_longer: float
    of_shorter: float


def overlap(one: bytes, other: bytes) -> Overlap:
    both = _hashes(one), _hashes(other)
    limit = min((hashes[-1] for hashes in both if len(hashes) == _SIZE), default=2**32)
    shorter, longer = sorted(({each for each in hashes if each <= limit} for hashes in both), key=len)
    shared = len(shorter & longer)
    return Overlap(shared / max(len(longer), 1), shared / max(len(shorter), 1))


class SketchIndex:
    """Finds the texts that may overlap with another, without a comparison with each."""

    def __init__(self, sketches: Mapping[str, bytes]) -> None:
        self._holders: dict[int | bytes, list[str]] = defaultdict(list)
        for name, sketch in sketches.items():
            self._holders[sketch].append(name)
            for each in _hashes(sketch):
                self._holders[each].append(name)

    def candidates(self, sketch: bytes, most: int = 5) -> list[str]:
        holders = (self._holders.get(each, []) for each in _hashes(sketch))
        shared = Counter(name for names in holders if len(names) <= _COMMONPLACE for name in names)
        same = self._holders.get(sketch, [])[:_COMMONPLACE]
        return list(dict.fromkeys([*same, *(name for name, _ in shared.most_common(most))]))


def _hashes(sketch: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(sketch) // 4}I", sketch)
