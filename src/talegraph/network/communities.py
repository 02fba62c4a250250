"""Communities by the Louvain method, the same on every run."""

from collections.abc import Iterable, Mapping

import networkx as nx

from talegraph.network.chronicle import Pair

_TRIES = 3


def communities(ids: Iterable[str], weights: Mapping[Pair, float], seed: int = 0) -> dict[str, int]:
    """Each character's community. They are numbered from 0 in the order of their first members in `ids`."""
    index = {id_: number for number, id_ in enumerate(ids)}
    graph = nx.empty_graph(len(index))  # of numbers: the order of a set of strings differs from run to run
    graph.add_weighted_edges_from(
        sorted(
            (*sorted((index[a], index[b])), w) for (a, b), w in weights.items() if a in index and b in index
        )
    )
    if not graph.number_of_edges():
        return index
    tries = (nx.community.louvain_communities(graph, seed=seed + number) for number in range(_TRIES))
    best = sorted(max(tries, key=lambda groups: nx.community.modularity(graph, groups)), key=min)
    homes = {node: number for number, group in enumerate(best) for node in group}
    return {id_: homes[node] for id_, node in index.items()}
