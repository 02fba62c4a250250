import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.network.communities import communities


def test_two_households_with_one_visitor_are_two_communities():
    weights = {("ada", "ben"): 5, ("ada", "cy"): 4, ("ben", "cy"): 6, ("cy", "di"): 1, ("di", "ed"): 7}
    groups = communities(["ed", "ada", "ben", "cy", "di", "hermit"], weights)
    assert groups == {"ed": 0, "di": 0, "ada": 1, "ben": 1, "cy": 1, "hermit": 2}


def test_no_contacts_and_no_characters():
    assert communities(["ada", "ben"], {}) == {"ada": 0, "ben": 1}
    assert communities([], {}) == {}


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.integers(0, 1000))
def test_modularity_is_as_good_as_that_of_networkx(seed):
    graph = nx.relabel_nodes(nx.planted_partition_graph(4, 8, 0.7, 0.08, seed=seed), str)
    weights = {(a, b): 1 + int(a) * int(b) % 3 for a, b in graph.edges}
    nx.set_edge_attributes(graph, weights, "weight")
    groups = communities(graph, weights)
    ours = nx.community.modularity(graph, nx.utils.groups(groups).values())
    assert ours >= nx.community.modularity(graph, nx.community.louvain_communities(graph, seed=0)) - 0.01
    assert communities(graph, dict(reversed(weights.items()))) == groups
