from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.network.paths import paths_through


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(1, 14), st.floats(0, 0.7), st.integers(0, 1000))
def test_betweenness_agrees_with_networkx_in_exact_arithmetic(size, density, seed):
    graph = nx.gnp_random_graph(size, density, seed=seed)
    for first, second in graph.edges:
        graph[first][second]["weight"] = Fraction(1, (2, 3, 6, 10, 15)[(first * second + seed) % 5])
    expected = nx.betweenness_centrality(graph, weight="weight", normalized=False)
    found = paths_through(nx.to_numpy_array(graph, nonedge=np.inf))
    assert found / 2 == pytest.approx([expected[node] for node in graph])
