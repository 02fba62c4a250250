"""Communities by the Louvain method, the same on every run."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from random import Random

import networkx as nx

from talegraph.story.interactions import Pair

_TRIES = 3
_LARGE = 1_000  # characters


def communities(ids: Iterable[str], weights: Mapping[Pair, float]) -> dict[str, int]:
    """Each character's community, numbered from 0 in the order of their first members in `ids`.

    Those who are alone come last, except for the very first character.
    """
    index = {id_: number for number, id_ in enumerate(ids)}  # sets of strings differ in order from run to run
    links = (
        (*sorted((index[first], index[second])), weight)
        for (first, second), weight in weights.items()
        if first in index and second in index
    )
    return dict(zip(index, _louvain(len(index), tuple(sorted(links)))))


@lru_cache(256)  # the short documents of a collection have the same few networks
def _louvain(size: int, links: tuple[tuple, ...]) -> Sequence[int]:
    if not links:
        return range(size)
    graph = nx.empty_graph(size)
    if size > _LARGE:  # among equal weights, nodes change sides for as many sweeps as there are nodes
        chance = Random(0)
        links = tuple((*ends, weight * chance.uniform(1, 1.01)) for *ends, weight in links)
    graph.add_weighted_edges_from(links)
    tries = (nx.community.louvain_communities(graph, seed=seed) for seed in range(_TRIES))
    best = max(tries, key=lambda groups: nx.community.modularity(graph, groups))
    ordered = sorted(best, key=lambda group: (len(group) == 1 and 0 not in group, min(group)))
    homes = {node: number for number, group in enumerate(ordered) for node in group}
    return tuple(homes[node] for node in range(size))
