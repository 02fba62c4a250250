"""The undirected network that measures, communities and layouts work on."""

from collections import Counter
from collections.abc import Iterable, Sequence

from talegraph.records.edges import EdgeFilter
from talegraph.records.events import Relation
from talegraph.story.interactions import Contact, Interactions, Pair, pair_of


def contacts(books: Sequence[Interactions], edge_filter: EdgeFilter | None = None) -> dict[Pair, int]:
    """Each pair's events, quotations addressed to one another and paragraphs together, summed.

    Under a filter that names verbs, labels or supersenses, only those events count.
    """
    relations = (relation for book in books for relation in book.relations)
    occasions = (contact for book in books for contact in book.meetings + book.speeches)
    return weigh_contacts(relations, occasions, edge_filter or EdgeFilter())


def weigh_contacts(
    relations: Iterable[Relation], occasions: Iterable[Contact], chosen: EdgeFilter
) -> dict[Pair, int]:
    weights = Counter(pair_of(r.source, r.target) for r in relations if chosen.keeps(r))
    if not (chosen.verbs or chosen.labels or chosen.supersenses):
        for source, target, chapter, times, _, _ in occasions:
            if chosen.covers(chapter):
                weights[pair_of(source, target)] += times
    return {pair: weight for pair, weight in sorted(weights.items()) if weight >= chosen.min_weight}
