"""Grouping names into people.

Names are taken from the fullest to the barest. Each joins the person whom it fits best, going by its form
("Mr. Darcy" fits "Fitzwilliam Darcy") plus the book's evidence, or else starts a new person. Titles and gender
veto. A last round joins people whose names have nothing in common, such as a woman before and after her
marriage, on evidence alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from talegraph.cast.evidence import Evidence, Tally
from talegraph.cast.likeness import Likeness, likeness, title_clash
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


def join_by_evidence(roll: Roll) -> None:
    """Join people whose names are unlike, the best supported pair first."""
    proposals = [(_unlike_fit(roll, person, other).score, person, other) for person, other in _pairs(roll)]
    for score, first, second in sorted(proposals, key=lambda proposal: -proposal[0]):
        if score < -2:
            break
        person, other = (roll.owners[next(iter(one.names))] for one in (first, second))
        if person is other:
            continue
        person, other = (person, other) if person.count >= other.count else (other, person)
        fit = _unlike_fit(roll, person, other)
        roll.decisions.append(Decision(roll.main_name(other), roll.main_name(person), fit.score, fit.reason))
        if fit.score > 0:
            roll.merge(person, other, fit.reason)


def _pairs(roll: Roll) -> Iterator[tuple[Person, Person]]:
    order = {person: index for index, person in enumerate(roll.people)}
    for person in roll.people:
        others = dict.fromkeys(
            roll.owners[other]
            for name in person.names
            for other, tally in roll.evidence.pairs[name].items()
            if other in roll.owners and tally.weight > 0
        )
        for other in others:
            if order[other] > order[person] and NARRATOR not in person.names | other.names:
                yield person, other


def _unlike_fit(roll: Roll, person: Person, other: Person) -> _Fit:
    tally = roll.tally(person, other)
    if genders_clash(person.gender, other.gender):
        return _Fit(-99, person, "")
    if tally.stated:
        prior, reason = -4.0, "the text gives it as another name"
    elif alike := _familiar(roll, person, other) or _familiar(roll, other, person):
        prior, reason = alike.score - 1 - title_clash(list(person.names), list(other.names)), alike.reason
    elif _may_have_married(roll, person, other) or _may_have_married(roll, other, person):
        prior, reason = -2.0, "the same woman before and after her marriage"
    elif _is_only_a_greeting(roll, other, person) or _is_only_a_greeting(roll, person, other):
        prior, reason = -3.0, "they answer to it"
    elif _complete_each_other(roll, person, other) or _complete_each_other(roll, other, person):
        prior, reason = -4.5, "used for the same person in the same scenes"
    else:
        prior, reason = -8.0, "used for the same person in the same scenes"
    return _Fit(prior + tally.weight, person, reason)


def _familiar(roll: Roll, person: Person, other: Person) -> Likeness | None:
    """How well the only name that one person has, with or without a title, fits the other."""
    name = roll.main_name(person)
    if len(name.parts) == 1 and all(each.parts in ((), name.parts) for each in person.names):
        return likeness(name, list(other.names), other.gender, roll.usages)
    return None


def _may_have_married(roll: Roll, wife: Person, maiden: Person) -> bool:
    """Whether one is only ever "Mrs. X", and the other is named with a Mr. X in talk of a marriage."""
    surnames = {name.parts[-1] for name in wife.names if name.title == "mrs" and name.parts}
    if not surnames or maiden.gender != "she" or any(name.title == "mrs" for name in maiden.names):
        return False
    suitors = dict.fromkeys(
        other
        for name in maiden.names
        for other in roll.evidence.pairs[name]
        if other in roll.owners and roll.owners[other].gender == "he" and {*other.parts[-1:]} & surnames
    )
    return roll.evidence.between(maiden.names, list(suitors)).wedded > 0


def _is_only_a_greeting(roll: Roll, person: Person, other: Person) -> bool:
    """Whether one is spoken to but never narrated, while the other keeps answering."""
    usages = [roll.usages[name] for name in person.names]
    addressed, narrated = sum(u.addressed for u in usages), sum(u.narrated for u in usages)
    if any(usage.spoken for usage in usages) or narrated > 0.25 * person.count + 1:
        return False
    return roll.tally(person, other).answered >= max(2, 0.5 * addressed)


def _complete_each_other(roll: Roll, person: Person, other: Person) -> bool:
    """Whether one has only a role or a single untitled name, so that the other's names do not contradict it."""
    if all(roll.usages[name].is_role or not name.parts for name in person.names):
        return True
    has_surname = any(name.parts[1:] or name.title in ("mr", "mrs") for name in person.names)
    has_given = any((name.parts[1:] and not name.title) or not name.title for name in other.names)
    return not has_surname and not has_given
