"""Centralities and communities of a network, taken without direction."""

from collections import Counter
from collections.abc import Sequence

import networkx as nx

from talegraph.network.centrality import DECIMALS, centralities
from talegraph.network.communities import communities
from talegraph.network.contacts import pair_weights
from talegraph.records.edges import EdgeFilter
from talegraph.records.story.network import Centrality, Measures
from talegraph.records.story.scenes import Scene
from talegraph.story.interactions import Interactions


def contact_graph(
    books: Sequence[Interactions],
    edge_filter: EdgeFilter | None = None,
    top: int | None = None,
    scenes: Sequence[Scene] = (),
) -> nx.Graph:
    """Everyone who is in the chosen chapters, or the `top` most mentioned there, with their links."""
    chosen = edge_filter or EdgeFilter()
    weights = pair_weights(books, chosen, scenes)
    mentions = Counter(dict.fromkeys((id_ for pair in weights for id_ in pair), 0))
    for book in books:
        for presence in book.presence:
            if chosen.covers(presence.chapter):
                mentions[presence.character] += presence.mentions
    names = {
        c.id: c.name for book in books for c in book.characters if c.id in mentions or not chosen.chapters
    }
    graph = nx.Graph()
    graph.add_nodes_from(
        (id_, {"name": names[id_]}) for id_ in sorted(names, key=lambda i: -mentions[i])[:top]
    )
    graph.add_weighted_edges_from(
        (a, b, weight) for (a, b), weight in weights.items() if a in graph and b in graph
    )
    return graph


def measures(
    books: Sequence[Interactions],
    edge_filter: EdgeFilter | None = None,
    top: int | None = None,
    scenes: Sequence[Scene] = (),
) -> Measures:
    graph = contact_graph(books, edge_filter, top or None, scenes)
    documents, names = tuple(book.document.id for book in books), dict(graph.nodes(data="name"))
    weights = {(first, second): weight for first, second, weight in graph.edges(data="weight")}
    if not weights:
        loners = (Centrality(*named, 0, 0, 0.0, 0.0, number) for number, named in enumerate(names.items(), 1))
        return Measures(documents, 0, 0.0, len(names), 0.0, 0.0, tuple(loners))
    groups = communities(graph, weights)
    betweenness, eigenvector = centralities(graph)
    strengths = dict(graph.degree(weight="weight"))
    characters = (
        Centrality(
            id_, name, graph.degree[id_], strengths[id_], betweenness[id_], eigenvector[id_], groups[id_] + 1
        )
        for id_, name in names.items()
    )
    return Measures(
        documents=documents,
        links=len(weights),
        density=float(nx.density(graph)),
        components=nx.number_connected_components(graph),
        clustering=nx.average_clustering(graph),
        modularity=round(nx.community.modularity(graph, nx.utils.groups(groups).values()), DECIMALS),
        characters=tuple(sorted(characters, key=lambda character: -character.strength)),
    )
