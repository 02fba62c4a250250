"""Groups of names, each of which is taken for one person."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from talegraph.cast.aliases.group_features import Comparison
from talegraph.cast.names.mentions import Name
from talegraph.cast.names.usage import NameTable


@dataclass(eq=False)
class Person:
    """A character in the making."""

    names: dict[Name, str]  # each with the reason why it is here
    count: float  # of their uses
    chosen_name: str = ""  # by a correction


@dataclass(frozen=True)
class Decision:
    """Two names that were, or were nearly, taken for one person."""

    FAINTEST: ClassVar = 0.04  # of the chances that are worth a reader's look

    name: Name
    other: Name
    chance: float
    reason: str


@dataclass(eq=False)
class AliasClusters:
    """Everyone in a book or a series."""

    comparison: Comparison
    owners: dict[Name, Person] = field(default_factory=dict)
    chances: dict[Name, float] = field(default_factory=dict)  # that a name belongs with its owner's commonest
    decisions: list[Decision] = field(default_factory=list)
    narrators: set[Name] = field(default_factory=set)
    settled: set[Name] = field(default_factory=set)  # by corrections

    @property
    def table(self) -> NameTable:
        return self.comparison.table

    @property
    def people(self) -> list[Person]:
        return list(dict.fromkeys(self.owners.values()))

    def copy(self) -> "AliasClusters":
        """One that can be changed while this stays as it is."""
        twins = {person: replace(person, names={**person.names}) for person in self.people}
        owners = {name: twins[person] for name, person in self.owners.items()}
        return AliasClusters(
            self.comparison, owners, {**self.chances}, [*self.decisions], {*self.narrators}, {*self.settled}
        )

    def numbers(self) -> np.ndarray:
        """For each of the table's names, its owner's place among the people, or -1."""
        places = {person: number for number, person in enumerate(self.people)}
        return np.array([places[self.owners[n]] if n in self.owners else -1 for n in self.table.names], int)

    def enter(self, name: Name) -> Person:
        """Make the name a person of its own."""
        if owner := self.owners.get(name):
            del owner.names[name]
            owner.count -= self.table.count(name)
        self.owners[name], self.chances[name] = Person({name: ""}, self.table.count(name)), 1.0
        return self.owners[name]

    def join(self, person: Person, other: Person, reason: str, chance: float = 1.0) -> None:
        """The reason is given for the other's names, or for the rarer of two full names."""
        rarer, commoner = sorted((other, person), key=lambda each: each.count)
        self.decisions.append(Decision(self.main_name(rarer), self.main_name(commoner), chance, reason))
        self.chances |= {name: self.chances[name] * chance for name in rarer.names}
        person.names |= {name: why or reason for name, why in other.names.items()}
        person.count += other.count
        person.chosen_name = person.chosen_name or other.chosen_name
        self.owners.update(dict.fromkeys(other.names, person))

    def remove(self, person: Person) -> None:
        for name in person.names:
            del self.owners[name]

    def main_name(self, person: Person) -> Name:
        return max(person.names, key=self.table.count)
