"""The networks that measures, communities and layouts work on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from talegraph.records.edges import EdgeFilter, group_edges
from talegraph.records.events import Relation
from talegraph.records.story.scenes import Scene
from talegraph.story.interactions import Contact, Interactions, Pair, pair_of


class Encounters(NamedTuple):
    """All that can link two characters, in a document or in a series."""

    relations: Sequence[Relation]
    meetings: Sequence[Contact]
    speeches: Sequence[Contact]
    scenes: Sequence[Scene] = ()


def joined(books: Sequence[Interactions | Encounters], scenes: Sequence[Scene] = ()) -> Encounters:
    return Encounters(
        [relation for book in books for relation in book.relations],
        [meeting for book in books for meeting in book.meetings],
        [speech for book in books for speech in book.speeches],
        scenes,
    )


def contacts(books: Sequence[Interactions], edge_filter: EdgeFilter | None = None) -> dict[Pair, int]:
    """Each pair's events, quotations addressed to one another and paragraphs together, summed.

    Under a filter that names verbs, labels or supersenses, only those events count.
    """
    return pair_weights(joined(books), edge_filter or EdgeFilter())


def pair_weights(encounters: Encounters, chosen: EdgeFilter) -> dict[Pair, int]:
    """The chosen network without direction: a pair weighs as much as all the edges between the two."""
    weights: Counter[Pair] = Counter()
    if chosen.network == "events":
        for edge in group_edges(encounters.relations, chosen):
            weights[pair_of(edge.source, edge.target)] += edge.weight
    else:
        links: Counter[Pair] = Counter()
        for contact in occasions(encounters, chosen):
            links[contact.source, contact.target] += contact.times
        for ends, weight in links.items():
            if weight >= chosen.min_weight:
                weights[pair_of(*ends)] += weight
    return dict(sorted(weights.items()))


def occasions(encounters: Encounters, chosen: EdgeFilter) -> Iterator[Contact]:
    """What the network of speech, scenes or contacts counts. Only speech has a direction."""
    found: Iterable[Contact]
    if chosen.network == "speech":
        found = encounters.speeches
    elif chosen.network == "scenes":
        found = (
            Contact(*pair, scene.chapter, 1, scene.start, scene.end)
            for scene in encounters.scenes
            for pair in combinations(sorted(scene.characters), 2)
        )
    else:
        events = filter(chosen.keeps, encounters.relations)
        found = (Contact(*pair_of(r.source, r.target), r.chapter, 1, r.start, r.end) for r in events)
        if not chosen.names_events:
            speeches = (Contact._make(pair_of(*speech[:2]) + speech[2:]) for speech in encounters.speeches)
            found = chain(found, encounters.meetings, speeches)
    return (contact for contact in found if chosen.covers(contact.chapter))
