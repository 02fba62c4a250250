"""The family tree: which ties follow from two others, and which cannot stand beside those it has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from talegraph.english.people.roles import converse

_GENERATIONS = {"grandparent": 2, "parent": 1, "aunt or uncle": 1, "sibling": 0, "spouse": 0}

# A parent of someone's sibling is their parent, and so on.
_CHAINS = {
    ("parent", "sibling"): "parent",
    ("spouse", "parent"): "parent",
    ("sibling", "sibling"): "sibling",
    ("child", "parent"): "sibling",
    ("parent", "child"): "spouse",
    ("parent", "parent"): "grandparent",
    ("grandparent", "sibling"): "grandparent",
    ("spouse", "grandparent"): "grandparent",
    ("sibling", "parent"): "aunt or uncle",
    ("spouse", "aunt or uncle"): "aunt or uncle",
    ("aunt or uncle", "sibling"): "aunt or uncle",
    ("child", "aunt or uncle"): "cousin",
    ("cousin", "sibling"): "cousin",
    ("sibling", "spouse"): "in-law",
    ("parent", "spouse"): "in-law",
    ("spouse", "guardian"): "guardian",
    ("spouse", "master"): "master",
    ("child", "master"): "master",
    ("teacher", "sibling"): "teacher",
    ("master", "colleague"): "master",
    ("servant", "master"): "colleague",
    ("colleague", "colleague"): "colleague",
    ("friend", "friend"): "friend",
    ("friend", "enemy"): "enemy",
    ("suitor", "beloved"): "rival",
}


class Link(NamedTuple):
    """`source` is `target`'s `kind`."""

    source: str
    target: str
    kind: str

    @property
    def reverse(self) -> "Link":
        return Link(self.target, self.source, converse(self.kind))


def implications(links: Iterable[Link]) -> Iterator[tuple[Link, Link, Link]]:
    """Each link that follows from two of these, and then those two as they were given."""
    towards = defaultdict(list)
    for link in links:
        towards[link.target].append((link.source, link.kind, converse(link.kind), link))
        towards[link.source].append((link.target, converse(link.kind), link.kind, link))
    for relatives in towards.values():
        for source, first, _, one in relatives:
            for target, _, second, other in relatives:
                if source != target and (kind := _CHAINS.get((first, second))):
                    yield Link(source, target, kind), one, other


class Family:
    def __init__(self, genders: Mapping[str, str]) -> None:
        self._genders = genders
        self._kin: dict[str, dict[str, str]] = defaultdict(dict)  # what each relative is to a person
        self._trees: dict[str, dict[str, int]] = {}  # a person's whole tree, with everyone's generation

    def admit(self, link: Link) -> bool:
        """Add a tie, unless the two have one, or it would give a second mother or muddle the generations."""
        known = self._kin[link.target].get(link.source)
        if known and (known, link.kind) != ("cousin", "spouse"):
            return (known, link.kind) == ("spouse", "cousin")  # cousins may marry, and the tree has that
        if self._clashes(*link) or self._clashes(*link.reverse):
            return False
        if link.kind in _GENERATIONS and not self._join_trees(link):
            return False
        for source, target, kind in link, link.reverse:
            self._kin[target][source] = kind
        return True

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

    def _join_trees(self, link: Link) -> bool:
        first, second = (self._trees.setdefault(person, {person: 0}) for person in link[:2])
        shift = first[link.source] - second[link.target] - _GENERATIONS[link.kind]
        if first is second:
            return shift == 0
        for person, generation in second.items():
            first[person] = generation + shift
            self._trees[person] = first
        return True
