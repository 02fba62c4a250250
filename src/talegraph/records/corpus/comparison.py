"""What `compare` counts in each book, and the tidy tables that it gives. A field is a column."""

from dataclasses import dataclass
from math import floor, log10
from typing import NamedTuple

GENDERS = ("she", "he")
MEASURES = {
    "mentions": "Share of mentions",
    "speech": "Share of speech",
    "agency": "Share of actions",
    "activity": "Active, not acted on",
    "dialogue": "Dialogue in the text",
    "cast": "Share of main cast",
    "strength": "Share of link weight",
    "within": "Same-gender links",
    "density": "Density",
    "clustering": "Clustering",
}
WORD_KINDS = {"does": "Does", "undergoes": "Undergoes", "described_as": "Described as"}
EVERY_BOOK = "all"  # the name of a group
REST = "the rest"  # what each of several groups is set against
TABLES = ("estimates", "differences", "trends", "words", "books", "pronouns")


class Part(NamedTuple):
    """How much of a book is one character's."""

    pronouns: str
    mentions: int
    speech: int  # words spoken
    agency: int  # events of which they are the agent
    undergoes: int


@dataclass(frozen=True, slots=True)
class Tallies:
    """A book in a few thousand numbers, saved with it so that a thousand books are compared in seconds."""

    parts: list[Part]  # the most mentioned first
    words: int
    quoted: int  # words
    vocabulary: dict[str, dict[str, dict[str, int]]]  # by kind, pronouns and word
    links: dict[str, list[tuple[int, int, int]]]  # by network: two places in `parts`, and a weight


@dataclass(frozen=True, slots=True)
class BookValue:
    document: str
    group: str
    value_of_column: float | None  # of a numeric column
    measure: str
    characters: str  # she, he, lead or all
    value: float


@dataclass(frozen=True, slots=True)
class Estimate:
    """The mean over a group's books. `low` and `high` are its 95% interval, or None for too few books."""

    group: str
    measure: str
    characters: str
    books: int
    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True, slots=True)
class Difference:
    group: str
    measure: str
    characters: str
    against: str  # another group, "the rest", or "he" in the same books
    books: int  # on both sides
    difference: float
    low: float | None
    high: float | None


@dataclass(frozen=True, slots=True)
class Trend:
    """The least-squares line of a measure on a numeric column."""

    column: str
    measure: str
    characters: str
    books: int
    intercept: float
    slope: float  # for one unit of the column
    low: float | None
    high: float | None


@dataclass(frozen=True, slots=True)
class DistinctiveWord:
    group: str
    characters: str
    against: str
    kind: str  # one of WORD_KINDS
    word: str
    count: int
    count_against: int
    books: int  # in which either side has it
    ratio: float  # of its rates among the words of its kind
    low: float | None
    high: float | None
    q: float | None  # the false discovery rate at which it would be accepted

    @property
    def is_sure(self) -> bool:
        """Among hundreds of words, some intervals exclude a ratio of 1 by chance."""
        return self.q is not None and self.q < 0.05


@dataclass(frozen=True, slots=True)
class PronounCount:
    group: str
    pronouns: str  # she, he, they, it or unknown
    characters: int
    share_of_mentions: float
    share_of_speech: float


@dataclass(frozen=True, slots=True)
class Comparison:
    column: str | None
    by_pronouns: bool
    network: str
    top: int  # the size of the casts whose networks are measured
    groups: dict[str, int]  # with their numbers of books
    estimates: list[Estimate]
    differences: list[Difference]
    trends: list[Trend]
    words: list[DistinctiveWord]
    books: list[BookValue]
    pronouns: list[PronounCount]
    notes: list[str]  # what was left out
    generator: str = ""

    def largest_groups(self, most: int | None) -> list[str]:
        """In the order of `groups`."""
        largest = set(sorted(self.groups, key=lambda group: -self.groups[group])[:most])
        return [group for group in self.groups if group in largest]

    def telling_words(self, kind: str) -> dict[tuple[str, str], list[DistinctiveWord]]:
        """Those whose interval, if they have one, is above 1, by group and characters; the surest first.

        Where `she` and `he` are compared, they are the only sides.
        """
        found: dict[tuple[str, str], list[DistinctiveWord]] = {}
        for word in self.words:
            if (
                word.kind == kind
                and (word.low or word.ratio) > 1
                and (word.characters in GENDERS) == self.by_pronouns
            ):
                found.setdefault((word.group, word.characters), []).append(word)
        return found

    def __repr__(self) -> str:
        return f"<Comparison by {self.column or 'pronouns'}, groups: {self.groups}>"


def trend_step(comparison: Comparison) -> float:
    """The power of ten for which a slope is quoted: a decade, where the books span a century."""
    numbers = [book.value_of_column for book in comparison.books if book.value_of_column is not None]
    return 10.0 ** floor(log10((max(numbers) - min(numbers)) / 3))
