"""Kinship and roles, decided from all that the text claims about each pair.

"Her brother Owen" is enough alone. "Her brother", taken to mean Owen, counts for as much as it is Owen
whenever the book says it. A shared surname adds to a tie of kinship, and so does following from other ties.
The best supported go first, and one that contradicts them is dropped.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from talegraph.lexicon.roles import CATEGORIES, ROLES, converse, role_for
from talegraph.network.chronicle import Chronicle, Claim, Pair, cast_of, passage
from talegraph.network.family import Bond, Family
from talegraph.network.surnames import Surnames
from talegraph.records.cast import Character
from talegraph.records.network import Passage, Tie

_WORTH = {"stated": 3.3, "event": 3.0, "address": 2.2, "reference": 1.0}
_MOST_BY_REFERENCE = 2.0  # the cast settles "her mother" once for the book, so repeating it adds little
_SURNAME, _OTHER_SURNAME, _COUPLE, _ANSWERING = 1.5, -2.0, 1.6, 1.55
_IMPLIED = 0.0, 2.0, 3.0  # by no, one and several other relatives
_HONORIFICS = frozenset({"aunt", "uncle", "father"})  # also said to neighbours and priests
_ENOUGH = 3.0
_ROUNDS = 3.0, 1.7, 1.0, 1.0  # times `_ENOUGH`; what each round implies counts in the next
_SMALL_CAST = 8  # among fewer people there are fewer ways to be wrong, and less is enough


@dataclass(slots=True)
class _Case:
    """What speaks for a bond."""

    claims: list[tuple[Chronicle, Claim]] = field(default_factory=list)
    support: float = 0.0
    premises: dict[Pair, Pair] = field(default_factory=dict)  # each two ties from which it follows


def find_ties(books: Sequence[Chronicle]) -> dict[Pair, list[Tie]]:
    cast = cast_of(books)
    cases = _cases(books, cast)
    meetings = {(m.source, m.target): (book, m) for book in books[::-1] for m in book.meetings[::-1]}
    names = Surnames(cast.values())
    for pair in filter(meetings.__contains__, names.couples):
        cases[Bond(*pair, "spouse")].support += _COUPLE
    for bond in _answering(books, cast, names):
        cases[bond].support += _ANSWERING * (bond.pair in meetings)
    enough = _ENOUGH * min(1, 0.4 + 0.6 * len(cast) / _SMALL_CAST)

    def score(bond: Bond) -> float:
        case = cases[bond]
        return case.support + _IMPLIED[min(2, len(case.premises))] + _by_name(bond, names)

    family = Family({id_: character.pronouns for id_, character in cast.items()})
    ties: dict[Pair, list[Tie]] = {}
    for factor in _ROUNDS:
        for bond in sorted((b for b in cases if score(b) >= factor * enough), key=lambda b: -score(b)):
            case = cases[bond]
            is_sure = any(claim.basis in ("stated", "event") for _, claim in case.claims)
            if CATEGORIES[bond.kind] == "family" and family.admit(bond, remarry=is_sure):
                grounds = [ties[pair][0].evidence[0] for pair in next(iter(case.premises.items()), ())]
                if not grounds and not case.claims:
                    grounds = [passage(*meetings[bond.pair])]
                ties[bond.pair] = [_tie(bond, case, cast, grounds)]
        for bond, premises in family.implied():
            first, second = sorted(premises)
            cases[bond].premises[first] = second
    for pair in names.shared:
        if pair in meetings and pair not in ties:
            ties[pair] = [_tie(Bond(*pair, "relative"), _Case(), cast, [passage(*meetings[pair])])]
    for bond in sorted(cases, key=lambda b: -score(b)):
        if CATEGORIES[bond.kind] != "family" and score(bond) >= enough:
            ties.setdefault(bond.pair, []).append(_tie(bond, cases[bond], cast, []))
    return ties


def _by_name(bond: Bond, names: Surnames) -> float:
    if CATEGORIES[bond.kind] != "family":
        return 0.0
    children = {"parent": [bond.target], "child": [bond.source], "sibling": bond.pair}.get(bond.kind, ())
    if bond.pair not in names.shared:
        return _OTHER_SURNAME if children and names.differ(bond.pair, children) else 0.0
    if bond.kind == "spouse":  # a bride is seldom called by her husband's name without a "Mrs."
        return _SURNAME if names.has_wife(bond.pair) else _OTHER_SURNAME
    return _OTHER_SURNAME if names.married_into(bond.pair, children) else _SURNAME


def _answering(books: Sequence[Chronicle], cast: Mapping[str, Character], names: Surnames) -> Iterator[Bond]:
    """Namesakes of whom one speaks of "my daughter" and the other of "my father"."""
    uses = Counter((c.target, ROLES[c.role].tie, ROLES[c.role].gender) for book in books for c in book.claims)
    for pair in names.shared:
        for bond in (Bond(*pair, kind) for kind in ("parent", "child", "sibling")):
            if all(uses[target, kind, cast[source].pronouns] >= 2 for source, target, kind in bond.both_ways):
                yield bond


def _cases(books: Sequence[Chronicle], cast: Mapping[str, Character]) -> dict[Bond, _Case]:
    by_word = defaultdict(list)
    for book in books:
        for claim in book.claims:
            if claim.target:
                by_word[claim.target, ROLES[claim.role].name].append((book, claim))
    cases: dict[Bond, _Case] = defaultdict(_Case)
    for (owner, word), uses in by_word.items():
        role = ROLES[word]
        is_honorific = word in _HONORIFICS and all(claim.basis == "address" for _, claim in uses)
        by_person = defaultdict(list)
        for book, claim in uses:
            if claim.source and (not role.gender or cast[claim.source].pronouns in (role.gender, "")):
                by_person[claim.source].append((book, claim))
        for person, found in by_person.items():
            case = cases[Bond.of(person, owner, role.tie)]
            case.claims += found
            support = _support([claim for _, claim in found], len(found) / len(uses))
            case.support += min(support, _MOST_BY_REFERENCE) if is_honorific else support
    return cases


def _support(claims: Sequence[Claim], share: float) -> float:
    worth = dict.fromkeys(_WORTH, 0.0)
    for claim in claims:
        worth[claim.basis] += _WORTH[claim.basis] * claim.confidence
    by_reference = min(worth["reference"], _MOST_BY_REFERENCE)
    return worth["stated"] + worth["event"] + share**0.5 * worth["address"] + share * by_reference


def _clearness(claim: Claim) -> tuple[float, int]:
    return round(_WORTH[claim.basis] * claim.confidence * 2), -abs(claim.end - claim.start - 90)


def _tie(bond: Bond, case: _Case, cast: Mapping[str, Character], grounds: list[Passage]) -> Tie:
    claims = sorted(case.claims, key=lambda found: _clearness(found[1]), reverse=True)
    source, target, kind = bond
    role, basis = role_for(kind, cast[source].pronouns), "inferred"
    if claims:
        (source, word), _ = Counter((c.source, ROLES[c.role].name) for _, c in claims).most_common(1)[0]
        source, target, kind = next(way for way in bond.both_ways if way[0] == source)
        role, basis = role_for(kind, cast[source].pronouns) if word == kind else word, claims[0][1].basis
    evidence = [passage(book, claim, claim.role) for book, claim in claims] + grounds
    back = role_for(converse(kind), cast[target].pronouns)
    return Tie(source, target, role, back, kind, CATEGORIES[kind], basis, tuple(evidence))
