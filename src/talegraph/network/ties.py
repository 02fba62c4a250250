"""Kinship and roles, decided from all that the text claims about each pair.

"Her brother Owen" is enough alone. "Her brother", taken to mean Owen, counts for as much as it is Owen
whenever the book says it. A shared surname adds to a tie of kinship, and so does following from other ties.
The best supported go first, and one that contradicts them is dropped.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from talegraph.lexicon.roles import CATEGORIES, ROLES, converse, role_for
from talegraph.network.chronicle import Chronicle, Claim, Pair, cast_of, passage
from talegraph.network.family import Bond, Family
from talegraph.network.surnames import namesakes
from talegraph.records.cast import Character
from talegraph.records.network import Passage, Tie

_WORTH = {"stated": 3.0, "marriage": 1.5, "address": 1.5, "reference": 1.0}
_SURNAME, _COUPLE, _IMPLIED = 1.5, 1.6, 2.0
_ENOUGH = 3.0
_SHORT_STORY = 3  # with no more uses of a word than this, that they all mean one person is enough
_ROUNDS = 3


@dataclass(slots=True)
class _Case:
    """What speaks for a bond."""

    claims: list[tuple[Chronicle, Claim]] = field(default_factory=list)
    support: float = 0.0
    premises: tuple[Pair, ...] = ()


def find_ties(books: Sequence[Chronicle]) -> dict[Pair, list[Tie]]:
    cast = cast_of(books)
    cases = _cases(books, cast)
    meetings = {(m.source, m.target): (book, m) for book in books[::-1] for m in book.meetings[::-1]}
    names = {pair: wed for pair, wed in namesakes(cast.values()).items()}
    for pair, wed in names.items():
        if wed and pair in meetings:
            cases[Bond(*pair, "spouse")].support += _COUPLE

    def score(bond: Bond) -> float:
        case, is_kin = cases[bond], CATEGORIES[bond.kind] == "family"
        return case.support + _IMPLIED * bool(case.premises) + _SURNAME * (is_kin and bond.pair in names)

    family = Family({id_: character.pronouns for id_, character in cast.items()})
    ties: dict[Pair, list[Tie]] = defaultdict(list)
    for _ in range(_ROUNDS):
        for bond in sorted((b for b in cases if score(b) >= _ENOUGH), key=lambda b: -score(b)):
            if CATEGORIES[bond.kind] == "family" and family.admit(bond):
                case = cases[bond]
                grounds = [e for pair in case.premises for e in ties[pair][0].evidence[:1]]
                if not grounds and not case.claims:
                    grounds = [passage(*meetings[bond.pair])]
                ties[bond.pair].append(_tie(bond, case, cast, grounds))
        for bond, premises in family.implied():
            cases[bond].premises = cases[bond].premises or premises
    for bond in sorted(cases, key=lambda b: -score(b)):
        if CATEGORIES[bond.kind] != "family" and score(bond) >= _ENOUGH:
            ties[bond.pair].append(_tie(bond, cases[bond], cast, []))
    for pair in names:
        if pair in meetings and pair not in ties:
            ties[pair].append(_tie(Bond(*pair, "relative"), _Case(), cast, [passage(*meetings[pair])]))
    return ties


def _cases(books: Sequence[Chronicle], cast: Mapping[str, Character]) -> dict[Bond, _Case]:
    claims = [(book, claim) for book in books for claim in book.claims if claim.target]
    uses = Counter((claim.target, ROLES[claim.role].name) for _, claim in claims)
    meant = Counter((claim.target, ROLES[claim.role].name, claim.source) for _, claim in claims)
    cases: dict[Bond, _Case] = defaultdict(_Case)
    for book, claim in claims:
        role = ROLES[claim.role]
        if not claim.source or (role.gender and cast[claim.source].pronouns not in (role.gender, "")):
            continue
        share = meant[claim.target, role.name, claim.source] / uses[claim.target, role.name]
        case = cases[Bond.of(claim.source, claim.target, role.tie)]
        case.claims.append((book, claim))
        case.support += _WORTH[claim.basis] * (share if claim.basis in ("reference", "address") else 1)
    return cases


def _tie(bond: Bond, case: _Case, cast: Mapping[str, Character], grounds: list[Passage]) -> Tie:
    claims = sorted(case.claims, key=lambda found: (-_WORTH[found[1].basis], found[1].end - found[1].start))
    source, target, kind = bond
    role, basis = role_for(kind, cast[source].pronouns), "inferred"
    if claims:
        (source, word), _ = Counter((c.source, ROLES[c.role].name) for _, c in claims).most_common(1)[0]
        source, target, kind = next(way for way in bond.both_ways if way[0] == source)
        role, basis = role_for(kind, cast[source].pronouns) if word == kind else word, claims[0][1].basis
    evidence = [passage(book, claim, claim.role) for book, claim in claims] + grounds
    back = role_for(converse(kind), cast[target].pronouns)
    return Tie(source, target, role, back, kind, CATEGORIES[kind], basis, tuple(evidence))
