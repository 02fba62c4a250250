"""Grouping names into people.

Names are taken from the fullest to the barest. Each joins the person whom it fits best, going by its form
("Mr. Darcy" fits "Fitzwilliam Darcy") plus the book's evidence, or else starts a new person. Titles and gender
veto.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from talegraph.cast.evidence import Evidence, Tally
from talegraph.cast.likeness import likeness, title_clash
from talegraph.cast.names import Name
from talegraph.cast.usage import NARRATOR, Usage, gender_of
from talegraph.lexicon.given_names import nicknames_of
from talegraph.lexicon.people import genders_clash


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
class Roll:
    """Everyone in a book or a series."""

    usages: Mapping[Name, Usage]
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


def group_names(names: Sequence[Name], usages: Mapping[Name, Usage], evidence: Evidence) -> Roll:
    roll = Roll(usages, evidence)
    bearers: dict[str, list[Name]] = defaultdict(list)  # the names so far that hold a word, or imply it
    given = {name.parts[0] for name in names if name.parts[1:]}
    surnames = {name.parts[-1] for name in names if name.title and name.parts}
    for name in sorted(names, key=lambda name: (*_fullness(name, given - surnames), -usages[name].count)):
        words = _keys(name, usages[name])
        candidates = dict.fromkeys(roll.owners[other] for word in words for other in bearers[word])
        person = roll.enter(name)
        if name != NARRATOR:
            _join_best(roll, person, [fit for other in candidates if (fit := _fit(roll, name, other))])
            for word in {*words, name.title}:
                bearers[word].append(name)
    return roll


def _fullness(name: Name, given: set[str]) -> tuple[int, int]:
    if len(name.parts) > 1:
        return 0, -len(name.parts)
    if not name.parts:
        return 4, 0
    return (2 if name.title else 1 if name.parts[0] in given else 3), 0


def _keys(name: Name, usage: Usage) -> list[str]:
    if not name.parts:
        return [name.title]
    familiar = () if usage.is_role else sorted(nicknames_of(name.parts[0]))
    return [*name.parts, *familiar, name.parts[0][:3]]


def _fit(roll: Roll, name: Name, person: Person) -> _Fit | None:
    if genders_clash(roll.owners[name].gender, person.gender):
        return None
    alike = likeness(name, list(person.names), person.gender, roll.usages)
    if alike is None:
        return None
    score = (
        alike.score - title_clash([name], list(person.names)) + roll.tally(roll.owners[name], person).weight
    )
    return _Fit(score, person, alike.reason)


def _join_best(roll: Roll, person: Person, fits: Sequence[_Fit]) -> None:
    """Of the people whom a name fits about equally, the most mentioned gets it and the rest may borrow it."""
    if not fits:
        return
    name = next(iter(person.names))
    ranked = sorted(fits, key=lambda fit: (fit.score <= 0, -fit.score - 0.7 * fit.person.count.bit_length()))
    best = ranked[0]
    roll.decisions.append(Decision(name, roll.main_name(best.person), best.score, best.reason))
    roll.rivals[name] = [next(iter(fit.person.names)) for fit in ranked if fit.score > -1]
    if best.score > 0:
        roll.merge(best.person, person, best.reason)
