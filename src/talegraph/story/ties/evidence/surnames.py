"""What the shape of names suggests about families. The names themselves go no further than this."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from talegraph.english.folding import fold
from talegraph.english.people import kinship
from talegraph.english.people.titles import GIVEN_NAME_TITLES, TITLES
from talegraph.records.cast import Character

_FEMININE = re.compile(r"(?<=[oeё]v)a$|(?<=sk)(?:aya|[iy]+)$")  # Rostova and Rostov

Words = tuple[str, ...]


class Naming(NamedTuple):
    """How one character is named."""

    titles: frozenset[str]
    surnames: frozenset[str]
    born: frozenset[str]  # the surnames that are not a husband's
    as_wife: frozenset[Words]  # what follows "Mrs." or "Lady"
    as_husband: frozenset[Words]  # what would follow it in a wife's name
    has_given_name: bool

    @property
    def married(self) -> set[str]:
        return {words[-1] for words in self.as_wife}


def split_name(name: str) -> tuple[str, Words]:
    """The title, and the other words.

    >>> split_name("Doctor Ada Rostova")
    ('dr', ('ada', 'rostov'))
    """
    words = fold(name).split()
    title = next((TITLES[word].name for word in words if word in TITLES), "")
    return title, tuple(_FEMININE.sub("", word) for word in words if word not in TITLES)


def naming_of(character: Character) -> Naming:
    titled = list(_names(character))
    names = [(title, words) for title, words in titled if words]
    given = {words[0] for _, words in names if len(words) > 1}
    with_surname = [
        (title, words)
        for title, words in names
        if len(words) > 1 or (_can_precede_surname(title) and words[0] not in given)
    ]
    surnames = {words[-1] for _, words in with_surname}
    as_wife = {words for title, words in with_surname if title in kinship.WIVES_TITLES}
    maiden = {words[-1] for title, words in with_surname if title == "miss"}
    as_husband = {words for _, words in with_surname}
    if any(title == "sir" for title, _ in names):
        as_husband |= {(surname,) for surname in surnames}
    return Naming(
        titles=frozenset(title for title, _ in titled if title),
        surnames=frozenset(surnames),
        born=frozenset(surnames - {words[-1] for words in as_wife} | maiden),
        as_wife=frozenset(as_wife),
        as_husband=frozenset(as_husband if character.pronouns == "he" else ()),
        has_given_name=any(words[0] not in surnames for _, words in names),
    )


def _names(character: Character) -> Iterator[tuple[str, Words]]:
    for alias in dict.fromkeys((character.name, *character.aliases)):
        if alias[:1].isupper() and not alias.startswith("The "):
            yield split_name(alias)


def _can_precede_surname(title: str) -> bool:
    return bool(title) and (title not in GIVEN_NAME_TITLES or title in kinship.ALSO_BEFORE_SURNAME)
