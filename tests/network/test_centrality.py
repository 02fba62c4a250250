import networkx as nx
import pytest

from talegraph.network import centrality
from talegraph.network.centrality import centralities


def weighted(graph):
    for first, second, link in graph.edges(data=True):
        link["weight"] = 2 ** ((first + second) % 3)
        link["length"] = 1 / link["weight"]
    return graph


def test_components_are_measured_as_parts_of_the_whole():
    graph = weighted(nx.disjoint_union_all([nx.path_graph(4), nx.empty_graph(2), nx.wheel_graph(7)]))
    betweenness, eigenvector = centralities(graph)
    assert betweenness == pytest.approx(nx.betweenness_centrality(graph, weight="length"))
    assert eigenvector == pytest.approx(
        nx.eigenvector_centrality(graph, 999, 1e-9, weight="weight"), abs=1e-6
    )


@pytest.mark.parametrize("graph", [nx.star_graph(299), nx.barabasi_albert_graph(300, 2, seed=1)])
def test_estimates_are_announced_and_near_the_exact_figures(graph, monkeypatch):
    betweenness, eigenvector = centralities(weighted(graph))
    monkeypatch.setattr(centrality, "LARGEST_EXACT", 299)
    with pytest.warns(match="300 characters .* estimates"):
        estimates = centralities(graph)
    assert estimates[0] == pytest.approx(betweenness, abs=0.03)
    assert estimates[1] == pytest.approx(eigenvector, abs=1e-6)
