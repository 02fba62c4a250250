"""Shortest paths, and who lies on them. `lengths` is a square matrix, infinite where there is no link.

Betweenness follows Brandes (2001), but for all sources at once: NetworkX takes them one by one in Python,
which needs seconds for the cast of a long novel.
"""

import numpy as np

_SAME_LENGTH = 1e-9  # 1/3 + 1/6 ties with 1/2, whatever the rounding


def shortest_paths(lengths: np.ndarray) -> np.ndarray:
    """The distance between each two nodes, by Floyd and Warshall's method."""
    distances = lengths.copy()
    np.fill_diagonal(distances, 0)
    for middle in range(len(distances)):
        np.minimum(distances, distances[:, middle, None] + distances[middle], out=distances)
    return distances


def paths_through(lengths: np.ndarray) -> np.ndarray:
    """For each node, the share of the shortest paths between two others that pass it, summed over pairs.

    A pair counts in both directions.
    """
    size = len(lengths)
    before, after = _steps(lengths)
    starts = np.eye(size).ravel()
    paths = _carried(starts, before, after)  # the number of shortest paths from each source to each node
    one_path = np.divide(1, paths, out=np.zeros_like(paths), where=paths > 0)
    # Each destination hands its one unit back along its paths, and a node has as many shares as paths.
    shares = paths * (_carried(one_path, after, before) - one_path) * (1 - starts)
    return shares.reshape(size, size).sum(axis=0)


def _steps(lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The two ends of every link on a shortest path from a source, each as `source * size + node`."""
    tails, heads = np.nonzero(np.isfinite(lengths))
    link_lengths = lengths[tails, heads]
    steps = []
    for source, distances in enumerate(shortest_paths(lengths)):
        by_link = distances[tails] + link_lengths
        is_step = np.isfinite(by_link) & (by_link <= distances[heads] * (1 + _SAME_LENGTH))
        steps.append(source * len(lengths) + np.array([tails[is_step], heads[is_step]]))
    before, after = np.concatenate(steps, axis=1)
    return before, after


def _carried(amounts: np.ndarray, tails: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """What each place has when every amount has been copied along all the steps that lead on from it."""
    total = amounts.copy()
    while amounts.any():
        amounts = np.bincount(heads, amounts[tails], len(amounts))
        total += amounts
    return total
