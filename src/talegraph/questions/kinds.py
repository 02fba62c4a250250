"""What kind of thing a word names, and what kind a question asks for."""

import re

from talegraph.events.words import PERSONAL_PRONOUNS
from talegraph.records.reading import Tokens

_YEAR = re.compile(r"(1\d|20)\d\d(s|[-–/]\d+)?|\d0s")
_CALENDAR = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february march april may june july
    august september october november december""".split()
)
_TIME_WORDS = frozenset(
    "ago o'clock bc ad bce ce bp century today to-day yesterday tomorrow to-morrow tonight to-night".split()
)
_NUMBER_WORDS = frozenset("% percent half third quarter dozen hundred thousand million billion twice".split())
_OF_SUPERSENSE = {
    "noun.person": "person",
    "noun.group": "group",
    "noun.location": "place",
    "noun.object": "place",
    "noun.time": "time",
    "noun.quantity": "number",
}

# The noun of "what year" or "which city" says what is wanted.
KIND_OF_FOCUS = {
    noun: kind
    for kind, nouns in {
        "time": "year date day month century decade time period era hour season",
        "number": """number percentage percent amount population size age cost price rate speed temperature
            length height distance score proportion fraction value rank ranking total""",
        "place": "city country place town state region continent county nation location street village",
        "person": "person man woman character",
    }.items()
    for noun in nouns.split()
}

# For each kind of question: the kinds of word that answer it well, and those that can.
ANSWERED_BY = {
    "person": ({"person"}, {"group", "name", "place"}),
    "place": ({"place"}, {"name", "group", "noun"}),
    "time": ({"time"}, {"number"}),
    "number": ({"number"}, {"time"}),
    "reason": ({"clause"}, {"noun"}),
    "manner": (set(), {"clause", "quality", "noun", "number"}),
    "thing": (set(), {"noun", "name", "group", "place", "person", "quality"}),
    "action": ({"clause"}, {"noun"}),
    "truth": (set(), set()),
}

PLACE_MENTIONS = ("LOC", "FAC", "GPE")


def is_date(tokens: Tokens, token: int) -> bool:
    """Whether a word of time fixes one, as "March", "1806" and "ago" do and "day" does not."""
    return tokens.pos[token] in ("PROPN", "NUM") or tokens.lower[token] in ("ago", "o'clock")


def kind_of_word(tokens: Tokens, token: int) -> str:
    word, pos = tokens.lower[token], tokens.pos[token]
    if _YEAR.fullmatch(word) or word in _TIME_WORDS or (word in _CALENDAR and pos == "PROPN"):
        return "time"
    if pos == "NUM" or word[0].isdigit() or word in "$£€" or tokens.lemmas[token] in _NUMBER_WORDS:
        return "number"
    if pos in ("NOUN", "PROPN"):
        return _OF_SUPERSENSE.get(tokens.supersenses[token], "name" if pos == "PROPN" else "noun")
    if pos == "PRON":
        return "person" if word in PERSONAL_PRONOUNS else "noun"
    return "clause" if pos in ("VERB", "AUX") else "quality"
