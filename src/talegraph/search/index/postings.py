"""Postings: which sentences of a document have which terms, as arrays.

Besides stems and names, the terms are `pair:` (neighbouring words), `root:` and `sense:` (relatives of a
word), `kind:` (of thing), `has:` (speech, a pronoun, a date ...), `person:` (named), `voice:` (speaking or
spoken to), and `verb:`, `label:` and `argument:` (a verb with an argument) for events.
"""

import zlib
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

import numpy as np

from talegraph.records.arrays import runs

SENTENCE_BITS = 31
Postings = np.ndarray  # int64: a term's key, and in the last SENTENCE_BITS a sentence


def key_of(term: str) -> int:
    return zlib.crc32(term.encode(errors="replace"))


def pair_term(left: str, right: str) -> str:
    return f"pair:{left} {right}"


def argument_term(verb: str, argument: str) -> str:
    return f"argument:{verb} {argument}"


def posted(sentences: np.ndarray, codes: np.ndarray, terms: Callable[[int], Iterable[str]]) -> Postings:
    """Each code's terms in its sentence. Most codes recur, and their terms are found once."""
    distinct, which = np.unique(codes, return_inverse=True)
    rows, keys = spread([[*map(key_of, terms(code))] for code in distinct.tolist()], which)
    return keys << SENTENCE_BITS | sentences[rows]


def posted_pairs(
    sentences: np.ndarray,
    term: Callable[[str, str], str],
    *sides: tuple[Sequence[str], np.ndarray],
) -> Postings:
    """A term for each row of two columns, which are given as strings and codes into them."""
    (lefts, left), (rights, right) = sides
    distinct, which = np.unique(left.astype(np.int64) * len(rights) + right, return_inverse=True)
    left, right = np.divmod(distinct, len(rights) or 1)
    terms = map(term, map(lefts.__getitem__, left.tolist()), map(rights.__getitem__, right.tolist()))
    return np.fromiter(map(key_of, terms), np.int64, len(distinct))[which] << SENTENCE_BITS | sentences


def flagged(sentences: np.ndarray, term: str) -> Postings:
    return np.int64(key_of(term) << SENTENCE_BITS) | sentences.astype(np.int64)


def joined(parts: Iterable[Postings]) -> Postings:
    """Sorted, and each once."""
    postings = np.concatenate([np.zeros(0, np.int64), *parts])
    postings.sort()
    return postings[is_first(postings)]


def is_first(ordered: np.ndarray) -> np.ndarray:
    """Whether each value differs from the one before it."""
    found = np.ones(len(ordered), bool)
    found[1:] = ordered[1:] != ordered[:-1]
    return found


def spread(lists: Sequence[Sequence[int]], chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The chosen lists, joined: for each item, its row in `chosen`, and the item."""
    sizes = np.fromiter(map(len, lists), np.int64, len(lists))
    ends = sizes.cumsum()[chosen]
    rows, places = runs(ends - sizes[chosen], ends)
    return rows, np.fromiter(chain.from_iterable(lists), np.int64)[places]


def coded(values: Sequence, known: Iterable) -> np.ndarray:
    """Each value's place among the known, or -1 for None."""
    numbers = {None: -1} | {value: number for number, value in enumerate(known)}
    return np.fromiter(map(numbers.__getitem__, values), np.int32, len(values))
