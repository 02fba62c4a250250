"""What speaks for each tie that two characters might have.

"Her brother Owen" is enough alone. "Her brother", taken to mean Owen, counts for as much as it is Owen
whenever the book says it. A shared surname adds to a tie of kinship, and so does following from other ties.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from talegraph.english.people import kinship
from talegraph.english.people.roles import CATEGORIES, ROLES
from talegraph.records.cast import Character
from talegraph.story.interactions import Claim, Interactions, Pair
from talegraph.story.ties.family import Bond
from talegraph.story.ties.surnames import Surnames

WORTH = {"stated": 3.3, "event": 3.0, "address": 2.2, "reference": 1.0}
_MOST_BY_REFERENCE = 2.0  # the cast settles "her mother" once for the book, so repeating it adds little
_SURNAME, _OTHER_SURNAME, _COUPLE, _ANSWERING = 1.5, -2.0, 1.6, 1.55
_IMPLIED = 0.0, 2.0, 3.0  # by no, one and several other relatives


@dataclass(slots=True)
class Case:
    claims: list[tuple[Interactions, Claim]] = field(default_factory=list)
    support: float = 0.0
    premises: dict[Pair, Pair] = field(default_factory=dict)  # each two ties from which it follows


class Cases(dict[Bond, Case]):
    """Names alone make a case only for two who have `met`."""

    def __init__(
        self, books: Sequence[Interactions], cast: Mapping[str, Character], met: Container[Pair]
    ) -> None:
        self.names = Surnames(cast.values())
        for bond, claims, support in _claimed(books, cast):
            self[bond].claims += claims
            self[bond].support += support
        couples = [(Bond(*pair, "spouse"), _COUPLE) for pair in self.names.couples]
        for bond, support in couples + [(bond, _ANSWERING) for bond in _answering(books, cast, self.names)]:
            if bond.pair in met:
                self[bond].support += support

    def __missing__(self, bond: Bond) -> Case:
        return self.setdefault(bond, Case(support=_by_name(bond, self.names)))

    def scoring(self, least: float) -> list[Bond]:
        """The bonds with at least this much for them, the best first."""
        scores = {bond: case.support + _IMPLIED[min(2, len(case.premises))] for bond, case in self.items()}
        return sorted((bond for bond in scores if scores[bond] >= least), key=lambda bond: -scores[bond])


def _by_name(bond: Bond, names: Surnames) -> float:
    if CATEGORIES[bond.kind] != "family":
        return 0.0
    children = {"parent": [bond.target], "child": [bond.source], "sibling": bond.pair}.get(bond.kind, ())
    if bond.pair not in names.shared:
        return _OTHER_SURNAME if children and names.differ(bond.pair, children) else 0.0
    if bond.kind == "spouse":  # a bride is seldom called by her husband's name without a "Mrs."
        return _SURNAME if names.has_wife(bond.pair) else _OTHER_SURNAME
    return _OTHER_SURNAME if names.married_into(bond.pair, children) else _SURNAME


def _answering(
    books: Sequence[Interactions], cast: Mapping[str, Character], names: Surnames
) -> Iterator[Bond]:
    """Namesakes of whom one speaks of "my father", and the other of "my daughter" or is the family's Mr."""
    uses = Counter((c.target, ROLES[c.role].tie, ROLES[c.role].gender) for book in books for c in book.claims)
    heads = {id_ for couple in names.couples if names.is_one_household(couple) for id_ in couple}
    for pair in names.shared:
        for bond in (Bond(*pair, kind) for kind in ("parent", "child", "sibling")):
            spoken = (
                uses[target, kind, cast[source].pronouns] >= 2 or (kind == "child" and target in heads)
                for source, target, kind in bond.both_ways
            )
            if all(spoken):
                yield bond


def _claimed(
    books: Sequence[Interactions], cast: Mapping[str, Character]
) -> Iterator[tuple[Bond, list[tuple[Interactions, Claim]], float]]:
    by_word = defaultdict(list)
    for book in books:
        for claim in book.claims:
            if claim.target:
                by_word[claim.target, ROLES[claim.role].name].append((book, claim))
    for (owner, word), uses in by_word.items():
        role = ROLES[word]
        is_honorific = word in kinship.HONORIFIC_KIN and all(claim.basis == "address" for _, claim in uses)
        by_person = defaultdict(list)
        for book, claim in uses:
            if claim.source and (not role.gender or cast[claim.source].pronouns in (role.gender, "")):
                by_person[claim.source].append((book, claim))
        for person, found in by_person.items():
            support = _support([claim for _, claim in found], len(found) / len(uses))
            support = min(support, _MOST_BY_REFERENCE) if is_honorific else support
            yield Bond.of(person, owner, role.tie), found, support


def _support(claims: Sequence[Claim], share: float) -> float:
    worth = dict.fromkeys(WORTH, 0.0)
    for claim in claims:
        worth[claim.basis] += WORTH[claim.basis] * claim.confidence
    by_reference = min(worth["reference"], _MOST_BY_REFERENCE)
    return worth["stated"] + worth["event"] + share**0.5 * worth["address"] + share * by_reference
