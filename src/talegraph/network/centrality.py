"""Betweenness and eigenvector centrality, one connected component at a time.

A component of up to `LARGEST_EXACT` characters is solved as a dense matrix, which takes cubic time. A larger
one is estimated, in time that grows with its links.
"""

import warnings

import networkx as nx
import numpy as np

from talegraph.network.paths import paths_through

LARGEST_EXACT = 1_000
SAMPLED_SOURCES = 200
DECIMALS = 9  # later ones differ from one processor to another

_LANCZOS_STEPS = 200


def centralities(graph: nx.Graph) -> tuple[dict[str, float], dict[str, float]]:
    """Each node's betweenness, and its share of the leading eigenvector.

    That vector lies in one component; of several with the same eigenvalue, the first has it.
    """
    pairs_of_others = max(1, (len(graph) - 1) * (len(graph) - 2))
    order = {node: number for number, node in enumerate(graph)}
    betweenness, eigenvector = dict.fromkeys(graph, 0.0), dict.fromkeys(graph, 0.0)
    largest, leading = 0.0, {}
    for component in nx.connected_components(graph):
        if len(component) < 2:
            continue
        nodes = sorted(component, key=order.__getitem__)
        solve = _solved if len(nodes) <= LARGEST_EXACT else _estimated
        paths, value, vector = solve(_links(graph, nodes), len(nodes))
        betweenness.update(zip(nodes, (paths / pairs_of_others).round(DECIMALS).tolist()))
        if round(value, DECIMALS) > largest:
            largest = round(value, DECIMALS)
            leading = dict(zip(nodes, np.abs(vector).round(DECIMALS).tolist()))
    return betweenness, eigenvector | leading


def _links(graph: nx.Graph, nodes: list[str]) -> np.ndarray:
    """(3, links): the numbers of both ends and the weight, with each link in both directions."""
    numbers = {node: number for number, node in enumerate(nodes)}
    rows = [(numbers[a], numbers[b], link["weight"]) for a in nodes for b, link in graph[a].items()]
    return np.array(rows).T


def _solved(links: np.ndarray, size: int) -> tuple[np.ndarray, float, np.ndarray]:
    """The shortest paths through each node, and the largest eigenvalue with its vector."""
    tails, heads, weights = links
    matrix, lengths = np.zeros((size, size)), np.full((size, size), np.inf)
    matrix[tails, heads], lengths[tails, heads] = weights, 1 / weights
    values, vectors = np.linalg.eigh(matrix)  # NetworkX's iteration need not converge
    return paths_through(lengths), values[-1], vectors[:, -1]


def _estimated(links: np.ndarray, size: int) -> tuple[np.ndarray, float, np.ndarray]:
    """The same, with paths from a sample of the nodes (Brandes and Pich, 2007)."""
    warnings.warn(
        f"{size:,} characters are connected, and above {LARGEST_EXACT:,} their centralities are estimates",
        stacklevel=1,
    )
    tails, heads, weights = links
    graph = nx.empty_graph(size)
    graph.add_weighted_edges_from(zip(tails.tolist(), heads.tolist(), (1 / weights).tolist()))
    paths = nx.betweenness_centrality(graph, SAMPLED_SOURCES, normalized=False, weight="weight", seed=0)
    return 2 * np.array(list(paths.values())), *_leading_eigenpair(links, size)


def _leading_eigenpair(links: np.ndarray, size: int) -> tuple[float, np.ndarray]:
    """By Lanczos's method: solve within the span of a vector and its first products with the matrix."""
    tails, heads, weights = links
    steps = min(_LANCZOS_STEPS, size)
    basis, products = np.zeros((steps, size)), np.zeros((steps, size))
    direction: np.ndarray = np.ones(size)
    for step in range(steps):
        basis[step] = direction / np.linalg.norm(direction)
        direction = products[step] = np.bincount(heads, weights * basis[step, tails], size)
        for _ in range(2):  # once leaves rounding errors that grow
            direction = direction - (basis @ direction) @ basis
        if np.linalg.norm(direction) < 10**-DECIMALS:
            break
    values, vectors = np.linalg.eigh(basis @ products.T)
    return values[-1], vectors[:, -1] @ basis
