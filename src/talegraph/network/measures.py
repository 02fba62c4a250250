"""Centralities and communities of the network of contacts."""

from collections.abc import Sequence

import networkx as nx
import numpy as np

from talegraph.network.chronicle import Chronicle, cast_of
from talegraph.network.communities import communities
from talegraph.network.contacts import contacts
from talegraph.records.edges import EdgeFilter
from talegraph.records.network import Measures, Standing


def contact_graph(books: Sequence[Chronicle], edge_filter: EdgeFilter | None = None) -> nx.Graph:
    """Everyone whom the chosen chapters mention, with an edge for each pair in contact."""
    chosen = edge_filter or EdgeFilter()
    weights = contacts(books, chosen)
    present = {p.character for book in books for p in book.presence if chosen.covers(p.chapter)}
    present.update(id_ for pair in weights for id_ in pair)
    graph = nx.Graph()
    graph.add_nodes_from((id_, {"name": c.name}) for id_, c in cast_of(books).items() if id_ in present)
    graph.add_edges_from((*pair, {"weight": w, "distance": 1 / w}) for pair, w in weights.items())
    return graph


def measures(books: Sequence[Chronicle], edge_filter: EdgeFilter | None = None) -> Measures:
    graph = contact_graph(books, edge_filter)
    weights = {(first, second): weight for first, second, weight in graph.edges(data="weight")}
    strengths = dict(graph.degree(weight="weight"))
    groups = communities(graph, weights)
    betweenness = nx.betweenness_centrality(graph, weight="distance")
    eigenvector = _eigenvector(graph)
    standings = (
        Standing(
            id_, name, graph.degree[id_], strengths[id_], betweenness[id_], eigenvector[id_], groups[id_] + 1
        )
        for id_, name in graph.nodes(data="name")
    )
    members = nx.utils.groups(groups).values()
    return Measures(
        documents=tuple(book.document.id for book in books),
        links=len(weights),
        density=float(nx.density(graph)),
        components=nx.number_connected_components(graph),
        clustering=nx.average_clustering(graph) if weights else 0.0,
        modularity=round(nx.community.modularity(graph, members), 9) if weights else 0.0,
        characters=tuple(sorted(standings, key=lambda standing: -standing.strength)),
    )


def _eigenvector(graph: nx.Graph) -> dict[str, float]:
    """Solved directly: NetworkX's iteration need not converge, and its solver refuses a graph in pieces."""
    if not graph.number_of_edges():
        return dict.fromkeys(graph, 0.0)
    _, vectors = np.linalg.eigh(nx.to_numpy_array(graph))
    return dict(zip(graph, np.abs(vectors[:, -1]).round(9).tolist()))
