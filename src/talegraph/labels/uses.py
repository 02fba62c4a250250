"""What a labelling method is given, and what it gives back."""

from typing import NamedTuple

from talegraph.records.events import Event


class Use(NamedTuple):
    """One use of a verb, as it bears on one participant."""

    event: Event
    phrase: str  # as a reader would say it: "bring up", "smile at", "be fond of", "pay a visit to"
    preposition: str = ""  # the one before the participant
    word: int | None = None  # the adjective or noun that carries the meaning, when the verb does not


class Label(NamedTuple):
    supersense: str  # "verb.communication"
    word: str
    synset: str = ""
