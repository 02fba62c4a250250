"""Pair quotation marks into outermost quotations. Which of them are speech is for the cast to decide.

Marks pair only inside a paragraph, so one stray mark cannot turn the rest of a book inside out.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from talegraph.english.reading import NOT_BEFORE_TAG_VERB, TAG_VERBS
from talegraph.reader.tokenising.words import Words
from talegraph.records.document import Speech

_PAUSES = frozenset([",", ".", "!", "?", ";", ":", "--", "...", "....", '"', "'", ")"])

Run = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Quoted:
    """Runs of quoted words, in order and without overlap."""

    start: np.ndarray
    end: np.ndarray

    def holding(self, tokens: np.ndarray) -> np.ndarray:
        """The quotation that each token lies in, or -1."""
        before = np.searchsorted(self.start, tokens, "right") - 1
        return np.where(tokens < np.append(self.end, [0])[before], before, -1)


def quoted_runs(runs: Sequence[Run]) -> Quoted:
    start, end = np.array(sorted(runs), dtype=np.int32).reshape(-1, 2).T
    return Quoted(start.copy(), end.copy())


def find_quotations(words: Words, speeches: Sequence[Speech] = ()) -> Quoted:
    if speeches:
        edges = np.searchsorted(words.start, [(speech.start, speech.end) for speech in speeches])
        return quoted_runs([(start, end) for start, end in edges.tolist() if start < end])
    double, single = words.among('"'), words.among("'")
    bounds = np.append(words.paragraph_starts, [len(words)])
    dashed = np.flatnonzero(words.among("--", "-")[words.paragraph_starts] & (np.diff(bounds) > 1))
    before_capital = np.append(words.capitalised[1:], [False])
    doubles, singles = (int((marks & words.opens & before_capital).sum()) for marks in (double, single))
    by_dash = _uses_dashes(words, bounds, dashed, max(doubles, singles))
    runs = [run for p in sorted(by_dash) for run in _dash_speech(words, *bounds[p : p + 2].tolist())]
    uses_singles = 4 * singles > doubles  # or else they are apostrophes and inner quotations
    marks = np.flatnonzero(double | single if uses_singles else double)
    paragraphs = (np.searchsorted(bounds, marks, "right") - 1).tolist()
    for paragraph, found in groupby(zip(paragraphs, marks.tolist()), key=lambda pair: pair[0]):
        if paragraph not in by_dash:
            runs += _pair(words, [mark for _, mark in found], *bounds[paragraph : paragraph + 2].tolist())
    return quoted_runs(runs)


def continuing(words: Words, quoted: Quoted) -> np.ndarray:
    """Whether each quotation carries on one that the paragraph before left open."""
    closed = (words.among('"', "'") & ~words.opens)[quoted.end - 1]
    left_open = words.opens[quoted.start] & ~closed
    continues = np.zeros(len(closed), dtype=bool)
    continues[1:] = left_open[:-1] & (quoted.start[1:] == quoted.end[:-1])
    return continues & np.isin(quoted.start, words.paragraph_starts)


def _pair(words: Words, marks: list[int], start: int, end: int) -> Iterator[Run]:
    """The quotations of one paragraph."""
    lower = words.lower
    position, unquoted_from = 0, start
    while position < len(marks):
        mark = marks[position]
        position += 1
        if not words.opens[mark]:
            if unquoted_from == start and lower[mark - 1] in _PAUSES:  # its opening mark was lost
                yield start, (unquoted_from := mark + 1)
            continue
        later = (marks[i] for i in range(position, len(marks)) if lower[marks[i]] == lower[mark])
        stop, closed = _closing(words, mark, later, end)
        if closed or lower[mark] == '"' or mark == start or lower[mark - 1] in _PAUSES:
            yield mark, (unquoted_from := stop)
            while position < len(marks) and marks[position] < stop:
                position += 1


def _closing(words: Words, opening: int, later: Iterator[int], end: int) -> tuple[int, bool]:
    """Where a quotation ends, given the later marks of its kind, and whether a mark closes it."""
    lower = words.lower
    doubtful = None  # in single quotes, a mark straight after a word may be an apostrophe
    for mark in later:
        if not words.opens[mark]:
            if lower[mark - 1] in _PAUSES or (lower[opening] == '"' and not lower[mark - 1].isdigit()):
                return mark + 1, True
            doubtful = mark + 1
        elif doubtful and not _after_elision(words, mark):
            break
        elif lower[mark - 1] in _PAUSES and not _after_elision(words, mark):
            return mark, False
        elif lower[opening] == '"' and (inner := next(later, None)) is not None and words.opens[inner]:
            return inner, False
    return (doubtful, True) if doubtful else (end, False)


def _after_elision(words: Words, mark: int) -> bool:
    """Dialect drops letters, as in 'ouse, and that mark opens nothing."""
    following = words.strings[words.word[min(mark + 1, len(words) - 1)]]
    return words.lower[mark] == "'" and following[0].islower()


def _uses_dashes(words: Words, bounds: np.ndarray, dashed: np.ndarray, marked: int) -> set[int]:
    """The paragraphs that a dash opens as speech. Without any speech tag they are a list."""
    tagged = (not TAG_VERBS.isdisjoint(words.lower[bounds[p] : bounds[p + 1]]) for p in dashed)
    return set(dashed.tolist()) if 2 * len(dashed) > marked and any(tagged) else set()


def _dash_speech(words: Words, start: int, end: int) -> Iterator[Run]:
    """A dash paragraph's speech: before its tag, and again after the tag's sentence or a second dash."""
    lower = words.lower
    for verb in range(start + 2, end):
        if lower[verb] not in TAG_VERBS:
            continue
        pause = next((i for i in range(verb - 1, max(start, verb - 6), -1) if lower[i] in _PAUSES), None)
        if pause is None or lower[pause] == "." or lower[verb - 1] in NOT_BEFORE_TAG_VERB:
            continue
        yield start, pause + 1
        again = next((i + 1 for i in range(verb, end) if lower[i] in (".", "--", ":")), end)
        if again < end:
            yield again, end
        return
    yield start, end
