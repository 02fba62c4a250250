"""How two names are alike in form. Each likeness is a feature, and the reason given for an alias."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

import numpy as np

from talegraph.cast.aliases.evidence import Pairs
from talegraph.cast.names.mentions import Name
from talegraph.cast.names.personhood import last_word
from talegraph.cast.names.usage import NameTable
from talegraph.english.people.given_names import (
    GIVEN_NAME_GENDERS,
    is_clipping,
    is_familiar_form,
    nicknames_of,
)
from talegraph.english.people.nouns import KIN
from talegraph.english.people.titles import MARRIED, SAME_RELATION, TITLES

FORMS = (
    "the same given name and surname",
    "the same names in another order",
    "an initial of the given name",
    "a familiar form of the given name, with the same surname",
    "part of the full name",
    "the same name without its title",
    "the same name with another title",
    "the given name",
    "the surname",
    "the given name with a title",
    "the surname with a title",
    "the same title and name",
    "a middle name",
    "a familiar form of the given name",
    "the name cut short",
    "one given name within another",
    "the initials",
    "the same name, spelled another way",
    "the title that they bear",
    "the same role",
    "the same given name with another surname",
    "the same surname with another given name",
    "the same given name in another book",
)
_NUMBERS = {form: number for number, form in enumerate(FORMS)}
_MOST_COMPARED = 12  # of the names that share a key, the commonest: so the work grows in line with the cast


def compare_names(table: NameTable, people: np.ndarray, evidence: Pairs) -> Pairs:
    """The pairs of people's names that are alike, with the mean of their uses under one of FORMS."""
    sharing: dict[object, list[int]] = defaultdict(list)
    keys: dict[int, set[object]] = {}
    for row in np.argsort(-table.counts["uses"], kind="stable").tolist():
        if people[row]:
            keys[row] = set(_keys(table.names[row]))
            for key in keys[row]:
                sharing[key].append(row)
    pairs = {
        (min(row, other), max(row, other))
        for row in keys
        for key in keys[row]
        for other in sharing[key][:_MOST_COMPARED]
        if other != row
    }
    met = zip(evidence.one.tolist(), evidence.other.tolist())
    pairs.update((a, b) for a, b in met if a in keys and b in keys and not keys[a].isdisjoint(keys[b]))
    found = [
        (a, b, _NUMBERS[form]) for a, b in sorted(pairs) if (form := form_of(table.names[a], table.names[b]))
    ]
    one, other, form = np.array(found, int).reshape(-1, 3).T
    uses = table.counts["uses"]
    return Pairs(one, other, np.eye(len(FORMS))[form] * np.sqrt(uses[one] * uses[other])[:, None])


def _keys(name: Name) -> Iterator[object]:
    """Two names are compared only if they have one of these in common."""
    yield _relation(last_word(name))
    if name.title:
        yield _relation(name.title)
    if words := name.words:
        yield from (piece for word in words for piece in (word, *word.replace("_", "-").split("-")))
        yield from nicknames_of(words[0])
        yield from (f"{words[0][:2]}-", f"-{words[0][-3:]}", f"{words[-1][:3]}-")
        yield from (frozenset(words), (words[0][0], words[-1]), "".join(word[0] for word in words))


def _relation(word: str) -> str:
    word = TITLES[word].name if word in TITLES else KIN[word].relation if word in KIN else word
    return SAME_RELATION.get(word, word)


def form_of(one: Name, other: Name) -> str:
    """
    >>> form_of(Name("", ("peggy",)), Name("miss", ("margaret", "ellery")))
    'a familiar form of the given name'
    """
    short, long = sorted((one, other), key=lambda name: len(name.words))
    if not short.parts or short.is_narrators_kin or long.is_narrators_kin:
        return _roles(short, long)
    if has_husbands_name(one) != has_husbands_name(other) and (short.words[1:] or short.title != MARRIED):
        return "the same surname with another given name" if short.words[-1] == long.words[-1] else ""
    if short.words[1:]:
        return _full_names(short.words, long.words)
    if short.words == long.words:
        if short.title == long.title:
            return (
                "the same given name in another book"
                if short.parts == long.parts
                else "part of the full name"
            )
        return (
            "the same name with another title"
            if short.title and long.title
            else "the same name without its title"
        )
    return _single_name(short, long)


def has_husbands_name(name: Name) -> bool:
    """As in "Mrs. John Reed"."""
    return name.title == MARRIED and len(name.words) > 1 and GIVEN_NAME_GENDERS.get(name.words[0]) == "he"


def _roles(one: Name, other: Name) -> str:
    def role(name: Name) -> str:
        return _relation(name.title or name.parts[-1])

    if role(one) != role(other):
        return ""
    return (
        "the title that they bear"
        if any(name.title and name.parts for name in (one, other))
        else "the same role"
    )


def _familiar(one: str, other: str) -> bool:
    return is_familiar_form(one, other) or is_familiar_form(other, one)


def _clipped(one: str, other: str) -> bool:
    return is_clipping(one, other) or is_clipping(other, one)


def _misspelt(one: str, other: str) -> bool:
    close = min(len(one), len(other)) > 3 and len({*one} ^ {*other}) < 3
    return close and SequenceMatcher(None, one, other).ratio() > 0.8


def _full_names(short: tuple[str, ...], long: tuple[str, ...]) -> str:
    given, other = short[0], long[0]
    if (given, short[-1]) == (other, long[-1]):
        return "the same given name and surname"
    if sorted(short) == sorted(long):
        return "the same names in another order"
    if set(short) < set(long):
        return "part of the full name"
    if short[-1] == long[-1]:
        if 1 in (len(given), len(other)) and given[0] == other[0]:
            return "an initial of the given name"
        if _familiar(given, other) or _clipped(given, other):
            return "a familiar form of the given name, with the same surname"
        return "the same surname with another given name"
    if all(len(word) == 1 for word in short) and short == tuple(word[0] for word in long):
        return "the initials"
    if given == other and _misspelt(short[-1], long[-1]):
        return "the same name, spelled another way"
    return "the same given name with another surname" if given == other else ""


def _single_name(short: Name, long: Name) -> str:
    word, words = short.words[0], long.words
    if word in (words[0], words[-1]):
        if short.title and short.title == long.title:
            return "the same title and name"
        if word != words[-1] and short.title and TITLES[short.title].kind == "office":
            return ""  # a rank goes with a surname
        return ("the given name" if word == words[0] else "the surname") + " with a title" * bool(short.title)
    if word in words:
        return "a middle name"
    if any(
        word in each.replace("_", "-").split("-") or each in word.replace("_", "-").split("-")
        for each in words
    ):
        return "part of the full name"
    if _familiar(word, words[0]):
        return "a familiar form of the given name"
    if word == "".join(each[0] for each in words) or (
        short.title
        and short.title == long.title
        and word[0] == words[-1][0]
        and 1 in (len(word), len(words[-1]))
    ):
        return "the initials"
    if _clipped(word, words[0]) or is_clipping(word, words[-1]):
        if not {word, words[0]} <= GIVEN_NAME_GENDERS.keys():
            return "the name cut short"
        return "one given name within another" if word[:2] == words[0][:2] else ""
    return "the same name, spelled another way" if _misspelt(word, words[-1]) else ""
