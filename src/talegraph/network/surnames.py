"""What names suggest about families: shared surnames, and a Mr. and a Mrs. of the same one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from talegraph.lexicon.lookup import fold
from talegraph.lexicon.titles import GIVEN_NAME_TITLES, TITLES
from talegraph.network.chronicle import Pair, pair_of
from talegraph.records.cast import Character

_WIVES = frozenset("mrs lady countess duchess baroness marchioness".split())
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
        if len(words) > 1
        or (title and words[0] not in given and (title not in GIVEN_NAME_TITLES or title in ("miss", "lady")))
    }


def namesakes(characters: Iterable[Character]) -> dict[Pair, bool]:
    """The pairs who share a surname, and whether their titles are those of a husband and a wife."""
    bearers = defaultdict(list)
    for character in characters:
        for surname in sorted(_surnames(character)):
            bearers[surname].append(character)
    found: dict[Pair, bool] = {}
    for surname, family in bearers.items():
        for first, second in combinations(family, 2):
            pair = pair_of(first.id, second.id)
            wed = _are_couple(first, second, surname) or _are_couple(second, first, surname)
            found[pair] = wed or found.get(pair, False)
    return found


def _are_couple(husband: Character, wife: Character, surname: str) -> bool:
    his = [(title, words) for title, words in _names(husband) if words[-1] == surname]
    hers = [words for title, words in _names(wife) if title in _WIVES and words[-1] == surname]
    return husband.pronouns == "he" and any(
        (words in hers and bool(title or words[1:])) or (title == "sir" and [surname] in hers)
        for title, words in his
    )
