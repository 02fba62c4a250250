import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.network.communities import communities


def test_two_households_with_one_visitor_are_two_communities():
    weights = {("ada", "ben"): 5, ("ada", "cy"): 4, ("ben", "cy"): 6, ("cy", "di"): 1, ("di", "ed"): 7}
    groups = communities(["ed", "ada", "ben", "cy", "di", "hermit"], weights)
    assert groups == {"ed": 0, "di": 0, "ada": 1, "ben": 1, "cy": 1, "hermit": 2}


def test_those_who_are_alone_are_numbered_last_unless_they_lead():
    weights = {("ada", "ben"): 1, ("cy", "di"): 1}
    groups = communities(["lead", "ada", "hermit", "ben", "cy", "di"], weights)
    assert groups == {"lead": 0, "ada": 1, "ben": 1, "cy": 2, "di": 2, "hermit": 3}


def test_no_contacts_and_no_characters():
    assert communities(["ada", "ben"], {}) == {"ada": 0, "ben": 1}
    assert communities([], {}) == {}


@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.integers(0, 1000))
def test_the_order_of_the_weights_does_not_matter(seed):
    graph = nx.relabel_nodes(nx.gnp_random_graph(25, 0.2, seed=seed), str)
    weights = {(a, b): 1 + int(a) * int(b) % 3 for a, b in graph.edges}
    turned = {(b, a): weight for (a, b), weight in reversed(weights.items())}
    assert communities(graph, turned) == communities(graph, weights)
