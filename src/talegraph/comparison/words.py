"""The verbs and descriptions that set two sides apart, by the ratio of their rates.

Women and men are compared within each book (Mantel and Haenszel's rate ratio), or the favourite words of
authors who write about women would pass for women's. Groups of books are compared by their pooled rates.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from math import exp
from typing import NamedTuple

import numpy as np

from talegraph.comparison.resampling import (
    FEWEST_BOOKS,
    Z,
    as_normal,
    false_discovery_rates,
    standard_error,
    t_quantile,
    two_sided_p,
)
from talegraph.records.corpus.comparison import GENDERS, REST, DistinctiveWord, Tallies

COMMONEST = 500  # words of each kind are tested
KEPT = 50  # for each side
FEWEST_USES = 6
ROWS = 401  # of the draws: enough for a standard error
_PRIOR = 0.5  # uses on each side, so that a word which one side lacks has a ratio


class Side(NamedTuple):
    group: str
    characters: str


class Counts(NamedTuple):
    """(books, words) for `she`, `he` and `all`. The last column holds all the rarer words."""

    kind: str
    words: list[str]
    of: dict[str, np.ndarray]


def count_words(books: Sequence[Tallies], kind: str) -> Counts:
    totals: Counter[str] = Counter()
    for book in books:
        for uses in book.vocabulary[kind].values():
            totals.update(uses)
    words = sorted(totals, key=lambda word: (-totals[word], word))[:COMMONEST]
    columns = {word: column for column, word in enumerate(words)}
    of = {name: np.zeros((len(books), len(words) + 1), np.float32) for name in (*GENDERS, "all")}
    for row, book in enumerate(books):
        for pronouns, uses in book.vocabulary[kind].items():
            places = [columns.get(word, len(words)) for word in uses]
            counts = np.bincount(np.array(places, int), list(uses.values()), len(words) + 1)
            of["all"][row] += counts
            if pronouns in GENDERS:
                of[pronouns][row] = counts
    return Counts(kind, words, of)


def between_genders(counts: Counts, group: str, rows: np.ndarray, draws: np.ndarray) -> list[DistinctiveWord]:
    """In the books at `rows`, whose resamples are `draws`."""
    she, he = (counts.of[gender][rows] for gender in GENDERS)
    sizes = she.sum(axis=1, keepdims=True), he.sum(axis=1, keepdims=True)
    has_both = (sizes[0] > 0) & (sizes[1] > 0)
    whole = np.maximum(sizes[0] + sizes[1], 1)
    first, second = draws[:ROWS] @ (she * sizes[1] / whole), draws[:ROWS] @ (he * sizes[0] / whole)
    rates = first + _PRIOR / 2, second + _PRIOR / 2  # the weights are a half, on average
    uses = (she * has_both).sum(axis=0), (he * has_both).sum(axis=0)
    sides = [Side(group, gender) for gender in GENDERS]
    spread = ((she + he) * has_both > 0).sum(axis=0)
    return list(_tested(counts, sides, rates, uses, spread, int(has_both.sum())))


def between_groups(
    counts: Counts, groups: Mapping[str, np.ndarray], draws: Mapping[str, np.ndarray]
) -> Iterator[DistinctiveWord]:
    """Each group against the rest. The rest has words of its own only when it is one group."""
    uses = counts.of["all"]
    everyone = sum(draws[group][:ROWS] @ uses[rows] for group, rows in groups.items())
    spread, names = (uses > 0).sum(axis=0), list(groups)
    for group in names[:1] if len(names) == 2 else names:
        rows = groups[group]
        books = min(len(rows), len(uses) - len(rows))
        own = draws[group][:ROWS] @ uses[rows]
        rest = np.maximum(everyone - own, 0)
        sizes = (own.sum(axis=1, keepdims=True) + 1, rest.sum(axis=1, keepdims=True) + 1)
        prior = 2 * _PRIOR / (sizes[0] + sizes[1])  # as a rate, or rare words would be the smaller side's
        rates = own / sizes[0] + prior, rest / sizes[1] + prior
        sides = [Side(group, "all"), Side(names[1] if len(names) == 2 else REST, "all")]
        found = _tested(counts, sides, rates, (own[0], rest[0]), spread, books)
        yield from found if len(names) == 2 else takewhile(lambda word: word.against == REST, found)


def _tested(
    counts: Counts,
    sides: Sequence[Side],
    rates: tuple[np.ndarray, np.ndarray],
    uses: tuple[np.ndarray, np.ndarray],
    spread: np.ndarray,
    books: int,
) -> Iterator[DistinctiveWord]:
    """`rates` are for each draw and word. Each side's surest words come first."""
    is_common = (uses[0] + uses[1] >= FEWEST_USES) & (spread >= min(books, FEWEST_BOOKS))
    if not len(tested := np.flatnonzero(is_common[:-1])):
        return
    first, second = (each.take(tested, axis=1) for each in rates)
    ratios, gaps = np.log(first / second), first - second
    estimates = ratios[0].astype(float)
    # A few books may agree by chance, but never more closely than chance in the counts allows.
    least = np.sqrt(1 / (uses[0][tested] + 1) + 1 / (uses[1][tested] + 1))
    sureness = np.abs(estimates) / least
    if has_intervals := books >= FEWEST_BOOKS:
        # The ratio looks steady where one side lacks a word, however few books have it. The gap does not.
        scale = np.divide(estimates, gaps[0], out=1 / first[0], where=gaps[0] != 0)
        is_lacking = np.minimum(*uses)[tested] < FEWEST_USES
        errors = (
            np.maximum(standard_error(ratios, books), is_lacking * scale * standard_error(gaps, books)) + 1e-9
        )
        margins = np.maximum(Z * least, t_quantile(books - 1) * errors)
        sureness = np.minimum(sureness, as_normal(estimates / errors, books - 1))
        discoveries = false_discovery_rates(two_sided_p(sureness))
    for side, sign in enumerate((1, -1)):
        own, other = sides[side], sides[1 - side]
        against = other.characters if own.group == other.group else other.group
        scores = sign * np.sign(estimates) * sureness
        for place in np.argsort(-scores, kind="stable")[
            : min(KEPT, (scores > (0 if has_intervals else Z)).sum())
        ]:
            column, size = tested[place], sign * estimates[place]
            numbers = int(uses[side][column]), int(uses[1 - side][column]), int(spread[column])
            bounds: tuple[float | None, float | None, float | None] = None, None, None
            if has_intervals:
                bounds = exp(size - margins[place]), exp(size + margins[place]), float(discoveries[place])
            yield DistinctiveWord(
                *own, against, counts.kind, counts.words[column], *numbers, exp(size), *bounds
            )
