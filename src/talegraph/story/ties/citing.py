"""The stored ties of a document, or of a series, with their sentences quoted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from talegraph.records.story.network import Tie
from talegraph.records.story.ties import Bond
from talegraph.story.interactions import Interactions, Pair, cite, pair_of

Bonds = list[tuple[Interactions, Bond]]


def bonds_by_pair(books: Sequence[Interactions]) -> dict[Pair, Bonds]:
    """The latest book's first, so that a pair's main tie is what they come to be."""
    found = defaultdict(list)
    for book in reversed(books):
        for bond in book.ties:
            found[pair_of(bond.source, bond.target)].append((book, bond))
    return dict(found)


def cite_ties(bonds: Bonds) -> tuple[Tie, ...]:
    """One pair's. A tie that several books show is given once, with the sentences of all."""
    ties: dict[str, Tie] = {}
    for book, bond in bonds:
        if bond.kind is None:
            continue
        evidence = tuple(cite(book, ground, ground.word) for ground in bond.evidence)
        since, until = (ground and cite(book, ground) for ground in (bond.since, bond.until))
        fields = bond.source, bond.target, bond.role, bond.converse, bond.kind, bond.category, bond.basis
        tie = Tie(*fields, evidence, bond.confidence, since, until)
        if later := ties.get(bond.kind):
            first, second = (later, tie) if bond.basis == "inferred" else (tie, later)
            evidence = first.evidence + second.evidence
            tie = replace(first, evidence=evidence, since=since or later.since, until=until or later.until)
        ties[bond.kind] = tie
    return tuple(ties.values())
