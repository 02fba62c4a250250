"""The merges and splits that are most worth a reader's look."""

from collections.abc import Iterator, Mapping
from math import log1p

from talegraph.cast.aliases.forms import FORMS
from talegraph.cast.aliases.people import AliasClusters, Decision, Person
from talegraph.cast.characters import spellings
from talegraph.records.cast import Doubt

_MOST_DOUBTS = 40


def find_doubts(clusters: AliasClusters, shown: Mapping[Person, str]) -> tuple[Doubt, ...]:
    """The close decisions, weighed by how many mentions would move if they were reversed."""
    doubts: dict[tuple[str, ...], Doubt] = {}
    for doubt in sorted(_close_decisions(clusters, shown), key=lambda doubt: -doubt.weight):
        doubts.setdefault(tuple(sorted(doubt.names)), doubt)
    return tuple(doubts.values())[:_MOST_DOUBTS]


def _close_decisions(clusters: AliasClusters, shown: Mapping[Person, str]) -> Iterator[Doubt]:
    table, owners = clusters.table, clusters.owners
    for decision in (*clusters.decisions, *_namesakes_in_other_books(clusters)):
        name, other, chance = decision.name, decision.other, decision.chance
        if name not in owners or other not in owners or not clusters.settled.isdisjoint((name, other)):
            continue
        person, owner = owners[name], owners[other]
        if person is not owner and chance >= Decision.FAINTEST:
            weight = round(log1p(min(person.count, owner.count)) * min(chance, 0.5), 3)
            reason = f"kept apart; in favour of a merge: {decision.reason}"
            yield Doubt("merge", (shown[owner], shown[person]), reason, weight)
        elif person is owner and 0.5 < chance <= 1 - Decision.FAINTEST:
            alias = spellings(table, name)[0]
            theirs = spellings(table, other)[0] if alias == shown[owner] else shown[owner]
            weight = round(log1p(table.count(name)) * (1 - chance), 3)
            yield Doubt("split", (alias,), f"taken for {theirs}: {decision.reason}", weight)


def _namesakes_in_other_books(clusters: AliasClusters) -> Iterator[Decision]:
    """No scorer weighs these, so they are put down as even."""
    table, forms = clusters.table, clusters.comparison.forms
    apart = ~(table.books[forms.one] & table.books[forms.other]).any(1)
    given = forms.counts[
        :, [FORMS.index("the given name"), FORMS.index("the same given name in another book")]
    ]
    for one, other in zip(
        forms.one[apart & given.any(1)].tolist(), forms.other[apart & given.any(1)].tolist()
    ):
        yield Decision(table.names[one], table.names[other], 0.5, "the same given name in another book")
