"""Kinship and roles, decided from all that the text claims about each pair."""

from collections import defaultdict
from collections.abc import Sequence

from talegraph.lexicon.roles import ROLES, converse, role_for
from talegraph.network.chronicle import Chronicle, Pair, cast_of, pair_of, passage
from talegraph.records.network import Tie

_WORTH = {"stated": 3.0, "marriage": 1.5, "address": 1.0, "reference": 1.0}


def find_ties(books: Sequence[Chronicle]) -> dict[Pair, list[Tie]]:
    cast = cast_of(books)
    votes = defaultdict(list)
    for book in books:
        for claim in book.claims:
            role = ROLES[claim.role]
            if not claim.source or (role.gender and cast[claim.source].pronouns not in (role.gender, "")):
                continue
            pair = pair_of(claim.source, claim.target)
            votes[pair, role.tie if pair[0] == claim.source else converse(role.tie)].append((book, claim))
    ties: dict[Pair, list[Tie]] = defaultdict(list)
    for (pair, _), claims in sorted(votes.items(), key=lambda v: -sum(_WORTH[c.basis] for _, c in v[1])):
        if sum(_WORTH[c.basis] for _, c in claims) < 3:
            continue
        claims.sort(key=lambda found: -_WORTH[found[1].basis])
        best = claims[0][1]
        role = ROLES[best.role]
        if role.category == "family" and any(tie.category == "family" for tie in ties[pair]):
            continue
        back = role_for(converse(role.tie), cast[best.target].pronouns)
        evidence = tuple(passage(book, claim, claim.role) for book, claim in claims)
        ties[pair].append(
            Tie(best.source, best.target, role.name, back, role.tie, role.category, best.basis, evidence)
        )
    return ties
