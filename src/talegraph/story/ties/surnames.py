"""What names suggest about families: shared surnames, and a Mr. and a Mrs. of the same one."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import permutations

from talegraph.english.folding import fold
from talegraph.english.people import kinship
from talegraph.english.people.titles import GIVEN_NAME_TITLES, TITLES
from talegraph.records.cast import Character
from talegraph.story.interactions import Pair, pair_of

_FEMININE = re.compile(r"(?<=[oeё]v)a$|(?<=sk)(?:aya|[iy]+)$")  # Rostova and Rostov


def _names(character: Character) -> Iterator[tuple[str, list[str]]]:
    """The title and the other words of each alias that is a name."""
    for alias in dict.fromkeys((character.name, *character.aliases)):
        if alias[:1].isupper() and not alias.startswith("The "):
            words = fold(alias).split()
            title = next((TITLES[word].name for word in words if word in TITLES), "")
            if rest := [_FEMININE.sub("", word) for word in words if word not in TITLES]:
                yield title, rest


def _surnames(character: Character) -> set[str]:
    names = list(_names(character))
    given = {words[0] for _, words in names if len(words) > 1}
    return {
        words[-1]
        for title, words in names
        if len(words) > 1 or (_can_precede_surname(title) and words[0] not in given)
    }


def _can_precede_surname(title: str) -> bool:
    return bool(title) and (title not in GIVEN_NAME_TITLES or title in kinship.ALSO_BEFORE_SURNAME)


class Surnames:
    def __init__(self, characters: Collection[Character]) -> None:
        self._of = {character.id: _surnames(character) for character in characters}
        self._married = {
            c.id: {words[-1] for title, words in _names(c) if title in kinship.WIVES_TITLES}
            for c in characters
        }
        self._titled = {
            c.id for c in characters if any(t and t not in kinship.CHILDRENS_TITLES for t, _ in _names(c))
        }
        bearers = defaultdict(list)
        for character in characters:
            for surname in sorted(self._of[character.id]):
                bearers[surname].append(character)
        self.shared: dict[Pair, None] = {}  # sets that keep their order
        self.couples: dict[Pair, None] = {}
        for surname, family in bearers.items():
            for first, second in permutations(family, 2):
                self.shared[pair_of(first.id, second.id)] = None
                if self._married[second.id] and _are_couple(first, second, surname):
                    self.couples[pair_of(first.id, second.id)] = None

    def is_one_household(self, couple: Pair) -> bool:
        """Whether nobody else of their name has a title, other than "Miss" or "Master"."""
        surnames = self._of[couple[0]] & self._of[couple[1]]
        return not any(surnames & self._of[id_] for id_ in self._titled.difference(couple))

    def has_wife(self, people: Iterable[str]) -> bool:
        return any(self._married[id_] for id_ in people)

    def married_into(self, pair: Pair, children: Iterable[str]) -> bool:
        """Whether one of the `children` has the pair's surname only as a wife."""
        return any(self._of[pair[0]] & self._of[pair[1]] <= self._married[id_] for id_ in children)

    def differ(self, pair: Pair, children: Iterable[str]) -> bool:
        """Whether their surnames differ, and not because one of the `children` has married."""
        return all(self._of[id_] for id_ in pair) and pair not in self.shared and not self.has_wife(children)


def _are_couple(husband: Character, wife: Character, surname: str) -> bool:
    his = [(title, words) for title, words in _names(husband) if words[-1] == surname]
    hers = [words for title, words in _names(wife) if title in kinship.WIVES_TITLES and words[-1] == surname]
    return husband.pronouns == "he" and any(
        (words in hers and bool(title or words[1:])) or (title == "sir" and [surname] in hers)
        for title, words in his
    )
