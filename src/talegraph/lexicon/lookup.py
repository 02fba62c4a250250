"""Finding a character by whatever a user calls them. It is light enough for any command to import."""

import unicodedata
from collections.abc import Sequence

from talegraph.errors import UnknownNameError
from talegraph.lexicon.titles import TITLES
from talegraph.records.cast import Character


def fold(name: str) -> str:
    """A name without case, accents, full stops, a leading article or odd spacing.

    >>> fold("The  Abbé St. Clair")
    'abbe st clair'
    """
    letters = unicodedata.normalize("NFKD", name.replace("’", "'").replace(".", " ").casefold())
    words = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).split()
    return " ".join(words[1:] if words[1:] and words[0] == "the" else words)


def _spelled_out(name: str) -> list[str]:
    return [TITLES[word].name if word in TITLES else word for word in fold(name).split()]


def matching_characters(characters: Sequence[Character], name: str) -> list[Character]:
    """Those who go by the name, in the order given. Only the closest kind of match is returned."""
    folded, words = fold(name), _spelled_out(name)
    if not words:
        return []
    tests = (
        lambda c: c.name == name,
        lambda c: fold(c.name) == folded,
        lambda c: any(fold(alias) == folded for alias in c.aliases),
        lambda c: c.id == name or (c.narrator and folded == "narrator"),
        lambda c: any(_spelled_out(alias) == words for alias in (c.name, *c.aliases)),
    )
    for test in tests:
        if found := list(filter(test, characters)):
            return found
    partial = [c for c in characters if any({*words} <= {*_spelled_out(a)} for a in (c.name, *c.aliases))]
    return partial if len({c.id for c in partial}) == 1 else []


def similar_names(characters: Sequence[Character], name: str, limit: int = 3) -> list[str]:
    """The names of the characters with an alias most like the one given."""
    from rapidfuzz.fuzz import WRatio

    scores = {c.name: max(WRatio(fold(name), fold(a)) for a in (c.name, *c.aliases)) for c in characters}
    return sorted((n for n in scores if scores[n] >= 65), key=lambda n: -scores[n])[:limit]


def find_character(characters: Sequence[Character], name: str) -> Character:
    """The first of the characters who goes by the name, or an error that suggests others."""
    if found := matching_characters(characters, name):
        return found[0]
    similar = similar_names(characters, name)
    hint = f"; did you mean {' or '.join(similar)}?" if similar else ""
    raise UnknownNameError(f"no character is called {name!r}{hint}")
