"""From the tallies of books to the tables of a comparison."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import median_low

import numpy as np

from talegraph.comparison import words
from talegraph.comparison.groups import Grouping, note_on
from talegraph.comparison.measures import Key, measure
from talegraph.comparison.resampling import draw, fit_lines, interval
from talegraph.records.corpus.comparison import (
    EVERY_BOOK,
    GENDERS,
    MEASURES,
    REST,
    WORD_KINDS,
    BookValue,
    Comparison,
    Difference,
    DistinctiveWord,
    Estimate,
    PronounCount,
    Tallies,
    Trend,
)

USUAL_CAST = 10
MUCH_UNKNOWN = 0.2  # of a book's mentions
_GAPS = (-1.0, 1.0)


def compare(
    tallies: Mapping[str, Tallies],
    grouping: Grouping,
    column: str | None,
    *,
    by_pronouns: bool,
    network: str,
    top: int | None,
) -> Comparison:
    ids = [id_ for members in grouping.groups.values() for id_ in members]
    books = [tallies[id_] for id_ in ids]
    size = top or max(2, min(USUAL_CAST, median_low(len(book.parts) for book in books)))
    measured = [measure(book, network, size) for book in books]
    keys = sorted({key for each in measured for key in each}, key=_in_order)
    values = np.array([[each.get(key, np.nan) for key in keys] for each in measured])
    ends = np.cumsum([len(members) for members in grouping.groups.values()])
    groups = dict(zip(grouping.groups, np.split(np.arange(len(ids)), ends[:-1])))
    chance = np.random.default_rng(0)
    draws = {group: draw(len(rows), chance) for group, rows in groups.items()}
    sample = _Sample(keys, values, groups, draws)
    numbers = np.array([grouping.numbers[id_] for id_ in ids]) if grouping.numbers else None
    small = [id_ for id_, book in zip(ids, books) if len(book.parts) < size]
    unsure = [id_ for id_, book in zip(ids, books) if _has_much_unknown(book)]
    notes = note_on(f"the network measures leave out {{}} with fewer than {size} characters", small)
    notes += note_on(
        f"characters of unknown gender have over {MUCH_UNKNOWN:.0%} of the mentions in {{}}", unsure
    )
    return Comparison(
        column=column,
        by_pronouns=by_pronouns,
        network=network,
        top=size,
        groups={group: len(rows) for group, rows in groups.items()},
        estimates=list(sample.estimates()),
        differences=list(sample.differences()),
        trends=[] if numbers is None else list(_trends(column or "", keys, values, numbers, chance)),
        words=list(_words(books, groups, draws, by_pronouns)),
        books=[
            BookValue(ids[row], group, grouping.numbers.get(ids[row]), *key, measured[row][key])
            for group, rows in groups.items()
            for row in rows
            for key in keys
            if key in measured[row]
        ],
        pronouns=[
            count for group, rows in groups.items() for count in _pronouns(group, [books[r] for r in rows])
        ],
        notes=grouping.notes + notes,
    )


def _has_much_unknown(book: Tallies) -> bool:
    """As when a narrator is only ever "I"."""
    unknown = sum(part.mentions for part in book.parts if not part.pronouns)
    return unknown > MUCH_UNKNOWN * sum(part.mentions for part in book.parts)


def _in_order(key: Key) -> tuple[int, int]:
    return list(MEASURES).index(key[0]), (*GENDERS, "lead", "all").index(key[1])


class _Sample:
    """`values` is (books, keys), with NaN where a book has none."""

    def __init__(
        self, keys: list[Key], values: np.ndarray, groups: dict[str, np.ndarray], draws: dict[str, np.ndarray]
    ) -> None:
        self._keys, self._values, self._groups, self._draws = keys, values, groups, draws

    def _sums(self, group: str, values: np.ndarray) -> np.ndarray:
        """(2, draws, columns): the sum of the values in each draw, and their number."""
        own = values[self._groups[group]]
        return np.stack([self._draws[group] @ np.nan_to_num(own), self._draws[group] @ np.isfinite(own)])

    def estimates(self) -> Iterator[Estimate]:
        for group in self._groups:
            for key, books, means in _means(self._keys, self._sums(group, self._values)):
                if books:
                    yield Estimate(group, *key, books, float(means[0]), *interval(means, books, (0.0, 1.0)))

    def differences(self) -> Iterator[Difference]:
        she, he = GENDERS
        paired = [key for key in self._keys if key[1] == she and (key[0], he) in self._keys]
        first, second = ([self._keys.index((name, gender)) for name, _ in paired] for gender in GENDERS)
        gaps = self._values[:, first] - self._values[:, second]
        names = list(self._groups)
        everyone = sum(self._sums(group, self._values) for group in names)
        for group in names:
            for key, books, means in _means(paired, self._sums(group, gaps)):
                if books:
                    yield Difference(group, *key, he, books, float(means[0]), *interval(means, books, _GAPS))
            if len(names) > 2 or group == names[0] != names[-1]:
                own, against = self._sums(group, self._values), names[1] if len(names) == 2 else REST
                sides = zip(_means(self._keys, own), _means(self._keys, everyone - own))
                for (key, books, means), (_, others, rest) in sides:
                    if books and others:
                        gap = means - rest
                        bounds = interval(gap, min(books, others), _GAPS)
                        yield Difference(group, *key, against, books + others, float(gap[0]), *bounds)


def _means(keys: Sequence[Key], sums: np.ndarray) -> Iterator[tuple[Key, int, np.ndarray]]:
    totals, numbers = sums
    means = np.divide(totals, numbers, out=np.full(totals.shape, np.nan), where=numbers > 0)
    return zip(keys, numbers[0].round().astype(int).tolist(), means.T)


def _trends(
    column: str, keys: Sequence[Key], values: np.ndarray, numbers: np.ndarray, chance: np.random.Generator
) -> Iterator[Trend]:
    """Here books are drawn from the whole sample, since the halves were no part of its design."""
    intercepts, slopes = fit_lines(numbers, values, draw(len(numbers), chance))
    for key, books, intercept, own in zip(
        keys, np.isfinite(values).sum(axis=0).tolist(), intercepts[0], slopes.T
    ):
        if np.isfinite(own[0]):
            yield Trend(column, *key, books, float(intercept), float(own[0]), *interval(own, books - 1))


def _words(
    books: Sequence[Tallies], groups: dict[str, np.ndarray], draws: dict[str, np.ndarray], by_pronouns: bool
) -> Iterator[DistinctiveWord]:
    for kind in WORD_KINDS:
        counts = words.count_words(books, kind)
        if by_pronouns:
            if len(groups) > 1 and EVERY_BOOK not in groups:
                everyone = np.hstack([each[: words.ROWS] for each in draws.values()])
                yield from words.between_genders(counts, EVERY_BOOK, np.arange(len(books)), everyone)
            for group, rows in groups.items():
                yield from words.between_genders(counts, group, rows, draws[group])
        if len(groups) > 1:
            yield from words.between_groups(counts, groups, draws)


def _pronouns(group: str, books: Sequence[Tallies]) -> Iterator[PronounCount]:
    characters, mentions, speech = (Counter(dict.fromkeys((*GENDERS, "unknown"), 0)) for _ in range(3))
    for book in books:
        for part in book.parts:
            name = part.pronouns or "unknown"
            characters[name] += 1
            mentions[name] += part.mentions
            speech[name] += part.speech
    for name, number in characters.items():
        shares = (counts[name] / (counts.total() or 1) for counts in (mentions, speech))
        yield PronounCount(group, name, number, *shares)
