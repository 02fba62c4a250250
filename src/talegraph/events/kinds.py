"""What kind of thing a word names: a person, a time, a place, a manner.

The reader's supersense decides where there is one. Parses from elsewhere have none, and rely on the lists.
"""

from talegraph.english.dates import TIME_NOUNS
from talegraph.english.grammar import adverbs, prepositions
from talegraph.english.people.pronouns import PERSONAL_PRONOUNS
from talegraph.records.reading import Tokens

_TIME_WORDS = adverbs.OF_TIME | TIME_NOUNS
_PLACES = frozenset(
    {"noun.location", "noun.artifact", "noun.object", "noun.plant", "noun.body", "noun.group"}
)


def is_person(tokens: Tokens, token: int) -> bool:
    if supersense := tokens.supersenses[token]:
        return supersense in ("noun.person", "noun.animal")
    return tokens.pos[token] == "PROPN" or tokens.lower[token] in PERSONAL_PRONOUNS


def preposition_of(tokens: Tokens, token: int) -> str:
    """The preposition before a noun, which may be of several words: "out of". "Close to" is "near"."""
    parts = []
    for child in tokens.children[token]:
        if tokens.deprels[child] == "case" and tokens.pos[child] != "PART":
            parts.append(tokens.lower[child])
            parts += [
                tokens.lower[part] for part in tokens.children[child] if tokens.deprels[part] == "fixed"
            ]
    preposition = " ".join(parts)
    if preposition == "to" and tokens.lower[tokens.children[token][0] - 1] in prepositions.NEARNESS:
        return "near"
    return preposition


def is_time(tokens: Tokens, token: int) -> bool:
    if supersense := tokens.supersenses[token]:
        return supersense == "noun.time" or tokens.lemmas[token] == "time"
    word = tokens.lemmas[token].lower()
    return (len(word) == 4 and word.isdigit()) or ":" in word or word in _TIME_WORDS


def is_place(tokens: Tokens, token: int, preposition: str) -> bool:
    if preposition not in prepositions.OF_PLACE:
        return False
    if supersense := tokens.supersenses[token]:
        return supersense in _PLACES or (
            preposition in prepositions.LOCATING and tokens.pos[token] == "PROPN"
        )
    return tokens.lower[token] in adverbs.OF_PLACE or (
        tokens.pos[token] == "NOUN" and preposition in prepositions.LOCATING
    )


def adverb_role(word: str) -> str | None:
    if word in _TIME_WORDS:
        return "time"
    if word in adverbs.OF_PLACE:
        return "place"
    return "manner" if adverbs.tells_manner(word) else None
