"""The questions of a review, and their answers."""

from dataclasses import dataclass, field

from talegraph.records.cast import Correction
from talegraph.records.corrections import CorrectionReport

KINDS = "alias", "tie", "plot", "speaker", "passage"
YES, NO, NONE, UNSURE, SOMEONE_ELSE = "yes", "no", "none", "unsure", "someone else"


@dataclass(frozen=True, slots=True, order=True)
class Excerpt:
    """A passage of a question. An answer cites it by its `start`."""

    start: int
    end: int
    focus: int  # the word that it was chosen for
    chapter: int | None  # counted from 1
    text: str  # as in the book
    glossed: str  # on one line, with whom we take its speakers and pronouns for in [brackets]


@dataclass(frozen=True, slots=True)
class Question:
    id: str  # the same for as long as the text and the question's people are
    document: str
    kind: str  # one of KINDS
    text: str
    choices: tuple[str, ...]  # the last is UNSURE
    current: str  # the choice that the library now gives
    passages: tuple[Excerpt, ...]  # the most telling first
    worth: float  # the share of the cast, ties, plot or speakers that an answer is expected to put right
    names: tuple[str, ...]  # whom it is about
    effects: tuple[Correction, ...]  # what each choice saves
    # Of a passage: those whom statements may name in place of a choice, each with the names taken for theirs.
    people: dict[str, tuple[str, ...]] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question | str  # or its id
    choice: str  # or, for a passage, statements such as "Ada rescue Ben; Cy parent Ada"
    passage: int | None = None  # a position in one of the question's passages; only UNSURE needs none


@dataclass(frozen=True, slots=True)
class ReviewReport:
    saved: CorrectionReport
    dropped: tuple[tuple[Answer, str], ...] = ()  # each with why
    confirming: tuple[int, ...] = ()  # the numbers of the corrections that say what was found, or "unsure"
