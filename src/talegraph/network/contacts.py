"""The networks that measures, communities and layouts work on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

from talegraph.records.edges import EdgeFilter, group_edges
from talegraph.records.story.scenes import Scene
from talegraph.story.interactions import Contact, Interactions, Pair, pair_of


def pair_weights(
    books: Sequence[Interactions], chosen: EdgeFilter | None = None, scenes: Sequence[Scene] = ()
) -> dict[Pair, int]:
    """The chosen network without direction: a pair weighs as much as all the edges between the two.

    By default that is their contacts: events, quotations addressed to one another and paragraphs together.
    Under a filter that names verbs, labels or supersenses, only those events count.
    """
    chosen, weights = chosen or EdgeFilter(), Counter[Pair]()
    if chosen.network == "events":
        for edge in group_edges((relation for book in books for relation in book.relations), chosen):
            weights[pair_of(edge.source, edge.target)] += edge.weight
    else:
        links: Counter[Pair] = Counter()
        for contact in occasions(books, chosen, scenes):
            links[contact.source, contact.target] += contact.times
        for ends, weight in links.items():
            if weight >= chosen.min_weight:
                weights[pair_of(*ends)] += weight
    return dict(sorted(weights.items()))


def occasions(
    books: Sequence[Interactions], chosen: EdgeFilter, scenes: Sequence[Scene]
) -> Iterator[Contact]:
    """What the network of speech, scenes or contacts counts. Only speech has a direction."""
    found: Iterable[Contact]
    speeches = (speech for book in books for speech in book.speeches)
    if chosen.network == "speech":
        found = speeches
    elif chosen.network == "scenes":
        found = (
            Contact(*pair, scene.chapter, 1, scene.start, scene.end)
            for scene in scenes
            for pair in combinations(sorted(scene.characters), 2)
        )
    else:
        events = (relation for book in books for relation in book.relations if chosen.keeps(relation))
        found = (Contact(*pair_of(r.source, r.target), r.chapter, 1, r.start, r.end) for r in events)
        if not chosen.names_events:
            mutual = (Contact._make(pair_of(*speech[:2]) + speech[2:]) for speech in speeches)
            found = chain(found, *(book.meetings for book in books), mutual)
    return (contact for contact in found if chosen.covers(contact.chapter))
