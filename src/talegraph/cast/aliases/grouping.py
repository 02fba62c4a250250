"""Grouping names into people.

Names are taken from the fullest to the barest. Each joins the person whom it fits best, going by its form
("Mr. Darcy" fits "Fitzwilliam Darcy") plus the book's evidence, or else starts a new person. Titles and
gender veto.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from talegraph.cast.aliases.constraints import title_clash
from talegraph.cast.aliases.evidence import Evidence, Tally
from talegraph.cast.aliases.name_features import FAMILIAR, GIVEN, Register, likeness
from talegraph.cast.names.mentions import Name
from talegraph.cast.names.usage import NARRATOR, Usage, gender_of
from talegraph.english.people.given_names import GIVEN_NAME_GENDERS, nicknames_of
from talegraph.english.people.nouns import genders_clash
from talegraph.english.people.titles import GIVEN_NAME_TITLES

_HOPELESS = -5  # the score of someone whom a name can never mean


@dataclass(eq=False)
class Person:
    """A character in the making."""

    names: dict[Name, str]  # each with the reason why it is here
    gender: str
    count: int
    chosen_name: str = ""  # by a correction

    def absorb(self, other: "Person", reason: str) -> None:
        self.names |= {name: why or reason for name, why in other.names.items()}
        self.gender = other.gender if self.gender in ("", "it") and other.gender else self.gender
        self.count += other.count
        self.chosen_name = self.chosen_name or other.chosen_name


class Decision(NamedTuple):
    """Two names that were, or were nearly, taken for one person. Above zero they were."""

    name: Name
    other: Name
    score: float
    reason: str


@dataclass(eq=False)
class AliasClusters:
    """Everyone in a book or a series."""

    usages: Mapping[Name, Usage]
    register: Register
    evidence: Evidence
    people: list[Person] = field(default_factory=list)
    owners: dict[Name, Person] = field(default_factory=dict)
    rivals: dict[Name, list[Name]] = field(default_factory=dict)  # whom else a name may mean, by their names
    decisions: list[Decision] = field(default_factory=list)

    def enter(self, name: Name) -> Person:
        usage = self.usages[name]
        person = self.owners[name] = Person({name: ""}, gender_of(name, usage), usage.count)
        self.people.append(person)
        return person

    def merge(self, person: Person, other: Person, reason: str) -> None:
        person.absorb(other, reason)
        self.owners.update(dict.fromkeys(other.names, person))
        self.people.remove(other)

    def remove(self, person: Person) -> None:
        self.people.remove(person)
        for name in person.names:
            del self.owners[name]
            self.rivals.pop(name, None)

    def main_name(self, person: Person) -> Name:
        return max(person.names, key=lambda name: self.usages[name].count)

    def tally(self, person: Person, other: Person) -> Tally:
        return self.evidence.between(person.names, list(other.names))


class _Fit(NamedTuple):
    score: float
    person: Person
    reason: str
    claim: float  # against others whom the name fits


def group_names(names: Sequence[Name], usages: Mapping[Name, Usage], evidence: Evidence) -> AliasClusters:
    roll = AliasClusters(usages, Register(usages, names), evidence)
    bearers: dict[str, list[Name]] = defaultdict(list)  # the names so far that hold a word, or imply it
    given = _given_names(names)

    def fits(name: Name) -> list[_Fit]:
        people = dict.fromkeys(
            roll.owners[other] for key in _keys(name, usages[name]) for other in bearers[key]
        )
        return [fit for person in people if name != NARRATOR and (fit := _fit(roll, name, person))]

    def urgency(name: Name) -> tuple[float, int]:
        """Miss and Mrs. Holloway cannot both be Margaret Holloway, so the better claim is heard first."""
        claims = fits(name) if name.title in ("miss", "mrs") else []
        return -max((fit.score for fit in claims), default=0), -usages[name].count

    for _, tier in groupby(sorted(names, key=lambda n: _fullness(n, given)), lambda n: _fullness(n, given)):
        for name in sorted(tier, key=urgency):
            found = fits(name)
            _join_best(roll, roll.enter(name), found)
            for key in {*_keys(name, usages[name]), name.title} if name != NARRATOR else ():
                bearers[key].append(name)
    return roll


def _given_names(names: Sequence[Name]) -> set[str]:
    """The words that start a full name, unless a title such as "Mr." shows them to be surnames."""
    formal = (name for name in names if name.parts and name.title and name.title not in GIVEN_NAME_TITLES)
    surnames = {name.parts[-1] for name in formal} - GIVEN_NAME_GENDERS.keys()
    return {name.parts[0] for name in names if name.parts[1:]} - surnames


def _fullness(name: Name, given: set[str]) -> tuple[int, int]:
    """Full names, the longest first; given names; names with a title; bare surnames; bare titles."""
    if len(name.parts) > 1:
        return 0, -len(name.parts)
    if not name.parts:
        return 4, 0
    return (2 if name.title else 1 if name.parts[0] in given else 3), 0


def _keys(name: Name, usage: Usage) -> list[str]:
    """Two names are compared only if they have one of these in common."""
    if not name.parts:
        return [name.title]
    if name.title and len(name.parts[-1]) == 1:
        return [name.title, *name.parts]
    familiar = () if usage.is_role else sorted(nicknames_of(name.parts[0]))
    return [*name.parts, *name.parts[-1].split("-"), *familiar, name.parts[0][:3]]


def _fit(roll: AliasClusters, name: Name, person: Person) -> _Fit | None:
    others = list(person.names)
    if genders_clash(gender_of(name, roll.usages[name]), person.gender):
        return None
    if (alike := likeness(name, others, person.gender, roll.register)) is None:
        return None
    tally = roll.evidence.between([name], others)
    if name.parts[1:]:  # "William scolded Will" keeps William Hale and Will Hale apart
        given = [Name("", other.parts[:1]) for other in others if other.parts[1:]]
        opposed = roll.evidence.between([Name("", name.parts[:1])], given).opposed
        tally.opposed += 2 * opposed if roll.register.short else 0
    if not name.title and roll.main_name(person).parts == name.parts:  # a few clashes are our own slips
        tally.opposed = max(0, tally.opposed - (roll.usages[name].count + person.count) // 100)
    minor = 10 * roll.usages[name].count < person.count and not roll.usages[name].narrated
    unmet = (1.0 if minor else 1.8) * (alike.reason == FAMILIAR and not tally.near)
    score = alike.score - title_clash([name], others, roll.usages) + tally.weight
    return _Fit(score - unmet, person, alike.reason, _claim(roll, name, person) - alike.handicap)


def _claim(roll: AliasClusters, name: Name, person: Person) -> float:
    """The much mentioned have the better claim, though not to a given name that they never go by."""
    uses = roll.usages[name].count
    given = not name.title and any(
        other.parts[1:] and other.parts[:1] == name.parts for other in person.names
    )
    if given and person.count > max(10, uses / 3):
        return 1.75
    return 0.5 * person.count.bit_length() - 2 * (person.count < 3 < uses / 4)


def _without_distinguished(roll: AliasClusters, name: Name, fits: Sequence[_Fit]) -> Sequence[_Fit]:
    """One who is nearly always "Tom Reed" is so called because plain "Tom" is somebody else."""
    bearers = [fit for fit in fits if fit.reason == GIVEN and fit.person.count > 4]
    if len(bearers) < 2:
        return fits
    *_, other, distinguished = sorted(bearers, key=lambda fit: fit.person.count)
    if distinguished.person.count < max(3 * other.person.count, roll.usages[name].count / 4):
        return fits
    favoured = other._replace(score=other.score + 2, claim=other.claim + 2)
    return [favoured if fit is other else fit for fit in fits]


def _join_best(roll: AliasClusters, person: Person, fits: Sequence[_Fit]) -> None:
    """Of the people whom a name fits about equally, the most mentioned gets it and the rest may borrow it."""
    if not fits:
        return
    name = next(iter(person.names))
    fits = _without_distinguished(roll, name, fits)
    ranked = sorted(fits, key=lambda fit: (fit.score <= 0, -fit.score - fit.claim))
    best = ranked[0]
    other = roll.main_name(best.person)
    roll.rivals[name] = [next(iter(fit.person.names)) for fit in ranked if fit.score > _HOPELESS]
    # Of two full names it is the rarer that needs explaining, whichever came first.
    swapped = best.score > 0 and bool(name.parts[1:]) and person.count > best.person.count
    pair = (other, name) if swapped else (name, other)
    roll.decisions.append(Decision(*pair, best.score, best.reason))
    if best.score > 0:
        roll.merge(best.person, person, best.reason)
    if swapped:
        best.person.names = {each: why or best.reason for each, why in best.person.names.items()} | {name: ""}
