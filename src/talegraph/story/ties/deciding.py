"""Kinship and roles. The best supported go first, and one that contradicts them is dropped."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from talegraph.english.people.roles import CATEGORIES, ROLES, converse, role_for
from talegraph.records.cast import Character
from talegraph.records.edges import READABLE_LENGTH
from talegraph.records.network import Citation, Tie
from talegraph.records.ties import Bond as Bonded
from talegraph.records.ties import Ground
from talegraph.story.interactions import Claim, Contact, Interactions, Pair, cast_of, cite, pair_of
from talegraph.story.ties.cases import WORTH, Case, Cases
from talegraph.story.ties.family import Bond, Family
from talegraph.story.tone.warmth import tone

_CONVERSE_WORDS = {"employer": "employee", "employee": "employer", "tenant": "landlord", "landlord": "tenant"}
_ENOUGH = 3.0
_ROUNDS = 3.0, 1.7, 1.0, 1.0  # times `_ENOUGH`; what each round implies counts in the next
_SMALL_CAST = 24  # among fewer people there are fewer ways to be wrong, and less is enough
_LEAST_SHARE = 0.4  # of `_ENOUGH`, in the smallest cast

Meetings = Mapping[Pair, tuple[Interactions, Contact]]  # the first of each pair


def find_ties(books: Sequence[Interactions]) -> dict[Pair, list[Tie]]:
    """A pair has at most one tie of family, which comes first."""
    cast = cast_of(books)
    meetings = {(m.source, m.target): (book, m) for book in books[::-1] for m in book.meetings[::-1]}
    cases = Cases(books, cast, meetings)
    enough = _ENOUGH * min(1, _LEAST_SHARE + (1 - _LEAST_SHARE) * len(cast) / _SMALL_CAST)
    ties = {pair: [tie] for pair, tie in _kinship(cases, enough, cast, meetings).items()}
    for bond in cases.scoring(enough):
        if CATEGORIES[bond.kind] != "family":
            ties.setdefault(bond.pair, []).append(_tie(bond, cases[bond], cast, []))
    return ties


def decide_bonds(books: Sequence[Interactions]) -> list[tuple[Bonded, ...]]:
    """Each book's."""
    ties, felt = find_ties(books), defaultdict(list)
    for book in books:
        for feeling in book.feelings:
            felt[pair_of(feeling.source, feeling.target)].append(feeling.warmth)

    def bonds(book: Interactions) -> Iterator[Bonded]:
        signs = {pair_of(f.source, f.target): Ground(f.chapter, f.start, f.end) for f in book.feelings}
        for pair in ties | signs:
            mood = tone(felt[pair])
            for t in ties.get(pair, ()):
                cited = [c for c in t.evidence if c.document == book.document.id]
                if grounds := tuple(
                    Ground(c.chapter and c.chapter - 1, c.start, c.end, c.word) for c in cited
                ):
                    yield Bonded(
                        t.source,
                        t.target,
                        t.kind,
                        t.role,
                        t.converse,
                        t.category,
                        t.basis,
                        mood,
                        0.75,
                        grounds,
                    )
            if pair not in ties and mood in ("warm", "hostile"):
                yield Bonded(*pair, None, "", "", "social", "inferred", mood, 0.5, (signs[pair],))

    return [tuple(bonds(book)) for book in books]


def _kinship(
    cases: Cases, enough: float, cast: Mapping[str, Character], meetings: Meetings
) -> dict[Pair, Tie]:
    family = Family({id_: character.pronouns for id_, character in cast.items()})
    ties: dict[Pair, Tie] = {}
    for factor in _ROUNDS:
        for bond in cases.scoring(factor * enough):
            case = cases[bond]
            is_sure = any(claim.basis in ("stated", "event") for _, claim in case.claims)
            if CATEGORIES[bond.kind] == "family" and family.admit(bond, remarry=is_sure):
                first_premises = next(iter(case.premises.items()), ())
                grounds = [ties[pair].evidence[0] for pair in first_premises]
                if not grounds and not case.claims:
                    grounds = [cite(*meetings[bond.pair])]
                ties[bond.pair] = _tie(bond, case, cast, grounds)
        for bond, premises in family.implied():
            cases[bond].premises[min(premises)] = max(premises)
    for pair in cases.names.shared:
        if pair in meetings and pair not in ties:
            ties[pair] = _tie(Bond(*pair, "relative"), Case(), cast, [cite(*meetings[pair])])
    return ties


def _clearness(claim: Claim) -> tuple[float, int]:
    """Its worth to the nearest half, and then how easy its sentence is to read."""
    return round(WORTH[claim.basis] * claim.confidence * 2), -abs(claim.end - claim.start - READABLE_LENGTH)


def _tie(bond: Bond, case: Case, cast: Mapping[str, Character], grounds: list[Citation]) -> Tie:
    claims = sorted(case.claims, key=lambda found: _clearness(found[1]), reverse=True)
    source, target, kind = bond
    role, basis = role_for(kind, cast[source].pronouns), "inferred"
    if claims:  # the tie is told from the side, and in the word, that the text uses most
        (source, word), _ = Counter((c.source, ROLES[c.role].name) for _, c in claims).most_common(1)[0]
        source, target, kind = next(way for way in bond.both_ways if way[0] == source)
        role = role_for(kind, cast[source].pronouns) if word == kind else word
        _, clearest = claims[0]
        basis = clearest.basis
    evidence = [cite(book, claim, claim.role) for book, claim in claims] + grounds
    back = _CONVERSE_WORDS.get(role) or role_for(converse(kind), cast[target].pronouns)
    return Tie(source, target, role, back, kind, CATEGORIES[kind], basis, tuple(evidence))
