"""A family tree that refuses contradictions, and the ties that follow from those it has."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from talegraph.english.people.roles import converse
from talegraph.story.interactions import Pair, pair_of

_GENERATIONS = {
    "grandparent": 2,
    "parent": 1,
    "aunt or uncle": 1,
    "sibling": 0,
    "spouse": 0,
    "niece or nephew": -1,
    "child": -1,
    "grandchild": -2,
}

# A parent of someone's sibling is their parent, and so on.
_CHAINS = {
    ("parent", "sibling"): "parent",
    ("spouse", "parent"): "parent",
    ("sibling", "sibling"): "sibling",
    ("child", "parent"): "sibling",
    ("parent", "child"): "spouse",
    ("parent", "parent"): "grandparent",
    ("grandparent", "sibling"): "grandparent",
    ("sibling", "parent"): "aunt or uncle",
    ("spouse", "aunt or uncle"): "aunt or uncle",
    ("aunt or uncle", "sibling"): "aunt or uncle",
    ("child", "aunt or uncle"): "cousin",
    ("cousin", "sibling"): "cousin",
    ("sibling", "spouse"): "in-law",
    ("parent", "spouse"): "in-law",
}


class Bond(NamedTuple):
    """`source` is `target`'s `kind`. The ids are in alphabetical order, so that a tie has one spelling."""

    source: str
    target: str
    kind: str

    @classmethod
    def of(cls, source: str, target: str, kind: str) -> "Bond":
        return cls(source, target, kind) if source < target else cls(target, source, converse(kind))

    @property
    def pair(self) -> Pair:
        return self.source, self.target

    @property
    def both_ways(self) -> tuple[tuple[str, str, str], ...]:
        return self, (self.target, self.source, converse(self.kind))


class Family:
    def __init__(self, genders: Mapping[str, str]) -> None:
        self._genders = genders
        self._kin: dict[str, dict[str, str]] = defaultdict(dict)  # what each relative is to a person
        self._trees: dict[str, dict[str, int]] = {}  # a person's whole tree, with everyone's generation

    def admit(self, bond: Bond, *, remarry: bool) -> bool:
        """Add a tie, unless the two have one, or it would give a second mother or muddle the generations."""
        if bond.source in self._kin[bond.target] or any(self._clashes(*way) for way in bond.both_ways):
            return False
        is_married = any("spouse" in self._kin[person].values() for person in bond.pair)
        if bond.kind == "spouse" and is_married and not remarry:
            return False
        if bond.kind in _GENERATIONS and not self._join_trees(bond):
            return False
        for source, target, kind in bond.both_ways:
            self._kin[target][source] = kind
        return True

    def implied(self) -> Iterator[tuple[Bond, tuple[Pair, Pair]]]:
        """Each tie that follows from two others, with their pairs."""
        for middle, relatives in self._kin.items():
            for source, first in relatives.items():
                for target, back in relatives.items():
                    if source != target and (kind := _CHAINS.get((first, converse(back)))):
                        premises = pair_of(source, middle), pair_of(middle, target)
                        yield Bond.of(source, target, kind), premises

    def _clashes(self, source: str, target: str, kind: str) -> bool:
        theirs, genders = self._kin[target], self._genders
        if kind == "spouse":
            shared = (other for other, tie in self._kin[source].items() if tie == theirs.get(other))
            return any(theirs[other] in ("parent", "sibling") for other in shared)
        if kind == "sibling":  # nobody is the sibling of their sibling's spouse
            ties = ({tie, theirs.get(other)} for other, tie in self._kin[source].items())
            return any(both == {"sibling", "spouse"} for both in ties)
        parents = (other for other, tie in theirs.items() if tie == "parent")
        return kind == "parent" and any(genders[parent] == genders[source] for parent in parents)

    def _join_trees(self, bond: Bond) -> bool:
        first, second = (self._trees.setdefault(person, {person: 0}) for person in bond.pair)
        shift = first[bond.source] - second[bond.target] - _GENERATIONS[bond.kind]
        if first is second:
            return shift == 0
        for person, generation in second.items():
            first[person] = generation + shift
            self._trees[person] = first
        return True
