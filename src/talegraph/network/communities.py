"""Communities by the Louvain method (Blondel and others, 2008).

NetworkX has it too, but importing NetworkX costs more than all the rest of the explorer's page.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from random import Random

from talegraph.network.chronicle import Pair

Links = list[dict[int, float]]  # each node's neighbours; a loop counts twice

_TRIES = 4


def communities(ids: Iterable[str], weights: Mapping[Pair, float], seed: int = 0) -> dict[str, int]:
    """Each character's community. They are numbered from 0 in the order of their first members in `ids`."""
    index = {id_: number for number, id_ in enumerate(ids)}
    links: Links = [{} for _ in index]
    for (first, second), weight in sorted(weights.items()):
        if first in index and second in index:
            a, b = index[first], index[second]
            links[a][b] = links[b][a] = links[a].get(b, 0) + weight
    random = Random(seed)
    groups, _ = max((_louvain(links, random) for _ in range(_TRIES)), key=lambda found: found[1])
    return dict(zip(index, _renumbered(groups)))


def _louvain(links: Links, random: Random) -> tuple[list[int], float]:
    """The community of each node, and the modularity."""
    groups = list(range(len(links)))
    total = sum(sum(neighbours.values()) for neighbours in links)
    if not total:
        return groups, 0.0
    while max(moved := _renumbered(_move_nodes(links, total, random))) + 1 < len(links):
        groups = [moved[group] for group in groups]
        links = _contracted(links, moved)
    shares = (own.get(node, 0) / total - (sum(own.values()) / total) ** 2 for node, own in enumerate(links))
    return groups, sum(shares)


def _move_nodes(links: Links, total: float, random: Random) -> list[int]:
    """Move each node to the neighbouring community that gains most, until none gains."""
    groups = list(range(len(links)))
    strengths = [sum(neighbours.values()) for neighbours in links]
    group_strengths = strengths.copy()
    order = random.sample(groups, len(groups))
    settled = False
    while not settled:
        settled = True
        for node in order:
            home, share = groups[node], strengths[node] / total
            pulls: dict[int, float] = defaultdict(float, {home: 0.0})
            for neighbour, weight in links[node].items():
                if neighbour != node:
                    pulls[groups[neighbour]] += weight
            group_strengths[home] -= strengths[node]
            best, best_gain = home, pulls[home] - group_strengths[home] * share + 1e-9
            for group, pull in pulls.items():
                if (gain := pull - group_strengths[group] * share) > best_gain:
                    best, best_gain, settled = group, gain, False
            groups[node] = best
            group_strengths[best] += strengths[node]
    return groups


def _contracted(links: Links, groups: list[int]) -> Links:
    merged: Links = [defaultdict(float) for _ in range(max(groups) + 1)]
    for node, neighbours in enumerate(links):
        for neighbour, weight in neighbours.items():
            merged[groups[node]][groups[neighbour]] += weight
    return merged


def _renumbered(groups: list[int]) -> list[int]:
    numbers: dict[int, int] = {}
    return [numbers.setdefault(group, len(numbers)) for group in groups]
