"""Events, and the labelled relations between characters that they give."""

from dataclasses import dataclass
from typing import NamedTuple

ASSERTED, NEGATED, HYPOTHETICAL, ASKED = "asserted", "negated", "hypothetical", "asked"

LABELLINGS = ("default", "paper")  # the methods that give a relation its label

ROLES = tuple("agent patient recipient companion place time attribute manner content oblique".split())


class Argument(NamedTuple):
    role: str  # one of ROLES
    token: int  # the head word; each conjunct is an argument of its own
    preposition: str = ""


@dataclass(frozen=True, slots=True)
class Event:
    """A clause's predicate with its roles. It rests on the reading alone, so no correction changes it."""

    token: int
    sentence: int
    verb: str  # the bare lemma
    particle: str  # "up" in "bring up"
    status: str  # asserted, negated, hypothetical or asked
    arguments: tuple[Argument, ...]


@dataclass(frozen=True, slots=True)
class Relation:
    """An event between two characters: one edge of the graph."""

    source: str
    target: str
    verb: str  # the bare lemma
    phrase: str  # with its particle and preposition: "bring up", "smile at"
    supersense: str  # without "verb."
    label: str
    synset: str  # the label's WordNet synset, as "express.v.02", or "" when WordNet has none for it
    status: str
    speaker: str | None  # who says so, inside a quotation
    event: int  # into the document's events
    chapter: int | None  # into the document's chapters
    start: int  # the evidence: a sentence
    end: int
    confidence: float = 1.0  # the chance that the sentence says this of these two
    significance: float = 0.5  # the chance that someone who retells the chapter would mention it

    @property
    def asserted(self) -> bool:
        return self.status == ASSERTED
