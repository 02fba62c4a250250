"""What kind of thing a word names."""

import re

from talegraph.english.dates import DATE_WORDS, DATING_ADVERBS, MONTHS_AND_WEEKDAYS
from talegraph.english.grammar.function_words import NUMBER_WORDS
from talegraph.english.people.pronouns import PERSONAL_PRONOUNS
from talegraph.records.reading import Tokens

_YEAR = re.compile(r"(1\d|20)\d\d(s|[-–/]\d+)?|\d0s")
_OF_SUPERSENSE = {
    "noun.person": "person",
    "noun.group": "group",
    "noun.location": "place",
    "noun.object": "place",
    "noun.time": "time",
    "noun.quantity": "number",
}


PLACE_MENTIONS = ("LOC", "FAC", "GPE")


def is_date(tokens: Tokens, token: int) -> bool:
    """Whether a word of time fixes one, as "March", "1806" and "ago" do and "day" does not."""
    return tokens.pos[token] in ("PROPN", "NUM") or tokens.lower[token] in DATING_ADVERBS


def kind_of_word(tokens: Tokens, token: int) -> str:
    word, pos = tokens.lower[token], tokens.pos[token]
    if _YEAR.fullmatch(word) or word in DATE_WORDS or (word in MONTHS_AND_WEEKDAYS and pos == "PROPN"):
        return "time"
    if pos == "NUM" or word[0].isdigit() or word in "$£€" or tokens.lemmas[token] in NUMBER_WORDS:
        return "number"
    if pos in ("NOUN", "PROPN"):
        return _OF_SUPERSENSE.get(tokens.supersenses[token], "name" if pos == "PROPN" else "noun")
    if pos == "PRON":
        return "person" if word in PERSONAL_PRONOUNS else "noun"
    return "clause" if pos in ("VERB", "AUX") else "quality"
