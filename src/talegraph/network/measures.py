"""Centralities and communities of the network of contacts."""

from collections.abc import Sequence

import networkx as nx

from talegraph.network.centrality import DECIMALS, centralities
from talegraph.network.communities import communities
from talegraph.network.contacts import contacts
from talegraph.records.edges import EdgeFilter
from talegraph.records.story.network import Centrality, Measures
from talegraph.story.interactions import Interactions, cast_of


def contact_graph(books: Sequence[Interactions], edge_filter: EdgeFilter | None = None) -> nx.Graph:
    """Everyone whom the chosen chapters mention, with an edge for each pair in contact."""
    chosen = edge_filter or EdgeFilter()
    weights = contacts(books, chosen)
    present = {p.character for book in books for p in book.presence if chosen.covers(p.chapter)}
    present.update(id_ for pair in weights for id_ in pair)
    graph = nx.Graph()
    graph.add_nodes_from((id_, {"name": c.name}) for id_, c in cast_of(books).items() if id_ in present)
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    return graph


def measures(books: Sequence[Interactions], edge_filter: EdgeFilter | None = None) -> Measures:
    graph = contact_graph(books, edge_filter)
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
