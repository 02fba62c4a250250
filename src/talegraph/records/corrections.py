"""Corrections as they are saved, held to their people and words, and reported."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Protocol, TypeVar

from talegraph.records.cast import Correction

Result = TypeVar("Result")


class Stage(IntEnum):
    """What is found in a book, in order."""

    READING = 0  # whatever rests on it alone
    NAMES = 1  # and speech, with the names grouped as they would be without corrections
    CAST = 2
    SPEAKERS = 3
    EDGES = 4  # and the plot, which rests on the same
    TIES = 5
    SCENES = 6
    NONE = 7

    def bears_on(self, other: "Stage") -> bool:
        """Whether the other has to be redone when this one is."""
        return self <= other and (self, other) != (Stage.TIES, Stage.SCENES)


class Recall(Protocol):
    def __call__(self, stage: Stage, name: str, step: Callable[[], Result]) -> Result:
        """Take a step of a stage, or give its last result if no correction has touched the stage since."""


def afresh(stage: Stage, name: str, step: Callable[[], Result]) -> Result:
    """The `Recall` of a build, which has nothing to recall."""
    return step()


class Action(NamedTuple):
    """What a kind of correction takes."""

    fewest: int  # names
    most: int | None = None
    known: int | None = None  # how many names, from the first, are people in the cast; None is all
    place: str = ""  # what `position` is in: a quotation, a span up to `end`, or a sentence
    optional: bool = False  # the position is
    value: str = ""  # what `value` is
    redoes: Stage = Stage.NONE  # the first stage that finds something else because of it


ACTIONS = {
    "merge": Action(2, value="name", redoes=Stage.CAST),
    "split": Action(1, redoes=Stage.CAST),
    "rename": Action(2, 2, known=1),
    "drop": Action(1, redoes=Stage.CAST),
    "add": Action(1, known=0, redoes=Stage.NAMES),
    "pronouns": Action(1, 1, value="pronouns", redoes=Stage.CAST),
    "narrator": Action(1, 1, redoes=Stage.CAST),
    "dismiss": Action(1, 2, value="doubt", redoes=Stage.TIES),
    "speaker": Action(0, 1, place="quotation", redoes=Stage.SPEAKERS),
    "addressee": Action(0, place="quotation", redoes=Stage.EDGES),
    "speech": Action(0, 1, place="span", redoes=Stage.NAMES),
    "no-speech": Action(0, 0, place="quotation", redoes=Stage.NAMES),
    "mention": Action(0, place="span", redoes=Stage.EDGES),
    "tie": Action(2, 2, place="sentence", optional=True, value="tie"),
    "add-tie": Action(2, 2, place="sentence", optional=True, value="tie"),
    "no-tie": Action(2, 2, value="tie"),
    "plot": Action(1, 2, place="sentence", optional=True, value="event", redoes=Stage.TIES),
    "no-plot": Action(1, 2, value="event", redoes=Stage.TIES),
    "edge": Action(2, 2, place="sentence", value="verb", redoes=Stage.TIES),
    "no-edge": Action(2, 2, place="sentence", value="verb", redoes=Stage.TIES),
    "scene": Action(0, 0, place="sentence", redoes=Stage.SCENES),
    "no-scene": Action(0, 0, place="sentence", redoes=Stage.SCENES),
    "present": Action(1, place="sentence", redoes=Stage.SCENES),
    "no-present": Action(1, place="sentence", redoes=Stage.SCENES),
    "setting": Action(0, 1, known=0, place="sentence", redoes=Stage.SCENES),
    "place": Action(2, 2, known=0, redoes=Stage.SCENES),
    "no-place": Action(1, 1, known=0, redoes=Stage.SCENES),
    "split-place": Action(1, 1, known=0, redoes=Stage.SCENES),
    # These only keep a review's question, whose text is their name, from being asked again.
    "unsure": Action(1, 1, known=0, value="question"),
    "read": Action(1, 1, known=0, value="question"),
}
OF_TIES, OF_PLOT, OF_EDGES = ("tie", "add-tie", "no-tie"), ("plot", "no-plot"), ("edge", "no-edge")
OF_BOUNDARIES, OF_PRESENCE = ("scene", "no-scene"), ("present", "no-present")
OF_PLACES = "place", "no-place", "split-place"
OF_SCENES = *OF_BOUNDARIES, *OF_PRESENCE, "setting", *OF_PLACES
OF_QUESTIONS = "unsure", "read"
DETACHING = "split", "add"  # their names are aliases, of which they make a new character
WORDS_GONE = "its words are no longer in the text"
OVERRULED, REPLACED = GIVEN_WAY = "a person’s correction says otherwise", "a later correction takes its place"


@dataclass(frozen=True, slots=True)
class SavedCorrection:
    number: int
    document: str | None  # None for every book of a series
    correction: Correction  # its position and chapters follow the text through edits
    words: str = ""  # the text at the correction's position, when it was made
    waiting: bool = False  # its text is not in the library, and it applies again if that comes back
    lapsed: str = ""  # why it does not apply; "" while it does
    summary: str = ""  # what it says, in words


@dataclass(frozen=True, slots=True)
class Identity:
    """Someone, by what the text calls them. No name that a correction chose is among these."""

    key: str
    aliases: tuple[str, ...] = ()  # all that they had then, the commonest first
    written: bool = True  # the key is in the text, as "Narrator" is not


@dataclass(frozen=True, slots=True)
class Anchor:
    """Words of a text, folded and without punctuation, with those around them."""

    before: str
    own: str
    after: str
    stamp: int = 0  # of the text in which it was made, where it is at `start` and `end`
    start: int = 0
    end: int = 0
    rival_near: int = -1  # how well the surroundings of the same words elsewhere matched at best
    rival_far: int = -1
    twins: int = 1  # how many places matched wholly,
    twin: int = 0  # and which of them is meant


@dataclass(frozen=True, slots=True)
class Hold:
    """How a saved correction finds its people and its words again."""

    people: tuple[Identity, ...] = ()
    source: tuple[str, ...] = ()  # of a split or an addition: the aliases of those whom it took from
    needs: tuple[int, ...] = ()  # the corrections that made its people
    anchor: Anchor | None = None


class Kept(NamedTuple):
    saved: SavedCorrection
    hold: Hold


@dataclass(frozen=True, slots=True)
class Placed(Correction):
    """A correction in today's text: its people are named by aliases, and its position has been found."""

    number: int = 0
    aliases: tuple[tuple[str, ...], ...] = ()  # of each of its people, when it was made
    source: tuple[str, ...] = ()
    lapsed: str = ""


@dataclass(frozen=True, slots=True)
class Change:
    """One difference between two states of a document, in words. A side that lacks it is ""."""

    what: str  # character, tie, plot event, quotation, mention or edge
    document: str
    before: str
    after: str
    position: int | None = None


@dataclass(frozen=True, slots=True)
class CorrectionReport:
    """What saving or undoing some corrections did."""

    corrections: tuple[SavedCorrection, ...] = ()  # those that were saved, or undone
    changes: tuple[Change, ...] = ()  # what else changed
    lapsed: tuple[SavedCorrection, ...] = ()  # others, which no longer apply
    restored: tuple[SavedCorrection, ...] = ()  # others, which apply again
    refused: tuple[tuple[Correction, str], ...] = ()  # with why, if faulty ones were to be skipped

    @property
    def counts(self) -> dict[str, int]:
        return dict(Counter(change.what for change in self.changes))
