"""Who is in a text, where it refers to them, and what they say."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

SURE = 0.7  # the least confidence at which a reference gives an edge, an event's participant or a trait
PERSON = "person"  # who gave a correction, unless a model did
CORRECTED = "a correction"  # how the reason or basis of a corrected result begins


def model_in(reason: str) -> str:
    """The language model whose answer decided a result, if any, by the result's reason or basis."""
    return reason.partition(f"{CORRECTED} by ")[2]


@dataclass(frozen=True, slots=True)
class Character:
    """A member of the cast. `id` is a slug of the name; documents of a series share ids."""

    id: str
    name: str
    aliases: tuple[str, ...]
    pronouns: str = ""  # "she", "he", "it" or "they", as the text has it
    narrator: bool = False
    reasons: tuple[tuple[str, str], ...] = ()  # an alias, and why it belongs here
    pronoun_confidence: float = 1.0  # the chance that `pronouns` is right
    pronoun_reason: str = ""


@dataclass(frozen=True, slots=True)
class Reference:
    """Words that refer to a character, or to several ("they")."""

    start_token: int
    end_token: int
    head_token: int
    characters: tuple[str, ...]
    form: str  # "name", "description" or "pronoun"
    confidence: float = 1.0  # roughly the chance that the characters are the right ones
    reason: str = ""  # how they were decided


@dataclass(frozen=True, slots=True)
class Quote:
    """Direct speech, marks included."""

    start_token: int
    end_token: int
    speaker: str | None
    addressees: tuple[str, ...] = ()
    reason: str = ""  # how the speaker was decided
    confidence: float = 1.0  # the chance that the speaker is the right one


Words = TypeVar("Words", bound=Reference | Quote)


def differing(old: Sequence[Words], new: Sequence[Words]) -> tuple[list[Words], list[Words]]:
    """Of two runs in text order, what is left of each without those that match. Nested ones may stay."""
    if old is new:
        return [], []
    gone, come, at = list[Words](), list[Words](), 0
    for each in new:
        while at < len(old) and old[at].start_token <= each.start_token:
            at += 1
            if old[at - 1] is each or old[at - 1] == each:
                break
            gone.append(old[at - 1])
        else:
            come.append(each)
    return [*gone, *old[at:]], come


@dataclass(frozen=True, slots=True)
class Doubt:
    """A merge or split that is worth a look. `action` is the correction that would reverse our choice."""

    action: str
    names: tuple[str, ...]
    reason: str
    weight: float


@dataclass(frozen=True, slots=True)
class Correction:
    """A change to what was found. docs/corrections.md gives each action's fields.

    merge: `names` are one character. split: the aliases in `names` become a character of their own.
    rename: `names` is the old name and the new. drop: not a character. add: a new character's aliases.
    speaker: the quotation that holds character `position` is spoken by `names[0]`, or by nobody known.
    `document` is the id of the document that `position` counts in, when there are several.
    """

    action: str
    names: tuple[str, ...] = ()
    position: int | None = None
    document: str | None = None
    value: str = ""  # pronouns, a kind of tie or event, a verb, a merged character's name, a doubt's action
    end: int | None = None  # of a mention, or of speech that was missed
    chapters: tuple[int, int] | None = None  # a narrator's first and last, counted from 1
    by: str = PERSON  # or the name of the model that gave it

    @property
    def reason(self) -> str:
        """As the results that it decides give it."""
        return CORRECTED if self.by == PERSON else f"{CORRECTED} by {self.by}"

    @property
    def confidence(self) -> float:
        """That of the results that it decides."""
        return 1.0 if self.by == PERSON else 0.9


@dataclass(frozen=True, slots=True)
class Cast:
    characters: tuple[Character, ...]  # the most mentioned first
    references: Sequence[Reference]  # in text order
    quotes: tuple[Quote, ...]
    doubts: tuple[Doubt, ...] = ()
