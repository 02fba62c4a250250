"""Who is in a text, where it refers to them, and what they say."""

from collections.abc import Sequence
from dataclasses import dataclass

SURE = 0.7  # the least confidence at which a reference gives an edge, an event's participant or a trait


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


@dataclass(frozen=True, slots=True)
class Doubt:
    """A merge or split that is worth a look. `action` is the correction that would reverse our choice."""

    action: str
    names: tuple[str, ...]
    reason: str
    weight: float


@dataclass(frozen=True, slots=True)
class Correction:
    """A user's change, keyed by names or by a position in the text so that it outlives a rebuild.

    merge: `names` are one character. split: the aliases in `names` become a character of their own.
    rename: `names` is the old name and the new. drop: not a character. add: a new character's aliases.
    speaker: the quotation that holds character `position` is spoken by `names[0]`.
    `document` is the id of the document that `position` counts in, when there are several.
    """

    action: str
    names: tuple[str, ...]
    position: int | None = None
    document: str | None = None


@dataclass(frozen=True, slots=True)
class Cast:
    characters: tuple[Character, ...]  # the most mentioned first
    references: Sequence[Reference]  # in text order
    quotes: tuple[Quote, ...]
    doubts: tuple[Doubt, ...] = ()
