"""The undirected network that measures, communities and layouts work on."""

from collections import Counter
from collections.abc import Sequence

from talegraph.network.chronicle import Chronicle, Pair, pair_of
from talegraph.records.edges import EdgeFilter


def contacts(books: Sequence[Chronicle], edge_filter: EdgeFilter | None = None) -> dict[Pair, int]:
    """Each pair's events, quotations addressed to one another and paragraphs together, summed.

    Under a filter that names verbs, labels or supersenses, only those events count.
    """
    chosen = edge_filter or EdgeFilter()
    weights: Counter[Pair] = Counter()
    for book in books:
        weights.update(pair_of(r.source, r.target) for r in book.relations if chosen.keeps(r))
        if not (chosen.verbs or chosen.labels or chosen.supersenses):
            for source, target, chapter, times, _, _ in book.meetings + book.speeches:
                if chosen.covers(chapter):
                    weights[pair_of(source, target)] += times
    return {pair: weight for pair, weight in sorted(weights.items()) if weight >= chosen.min_weight}
