"""What a labelling method is given, and what it gives back."""

from typing import NamedTuple

from talegraph.english.wordnet.synsets import Synset
from talegraph.records.events import Event


class Use(NamedTuple):
    """One use of a verb, as it bears on one participant."""

    event: Event
    phrase: str  # as a reader would say it: "bring up", "smile at", "be fond of", "pay a visit to"
    construction: str = "object"  # how the participant is tied to the verb
    quote: int | None = None  # the number of the quotation that it tags, if the participant is its hearer


class Meaning(NamedTuple):
    entry: str  # the verb in plain words, with whatever WordNet lists along with it
    supersense: str
    synset: Synset | None


class Label(NamedTuple):
    supersense: str  # "verb.communication"
    word: str
    synset: str = ""
