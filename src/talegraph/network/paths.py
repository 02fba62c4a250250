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
    rounds = _steps(lengths)
    starts = np.eye(size).ravel()
    paths = starts.copy()  # the number of shortest paths from each source to each node
    for before, after in rounds:
        np.add.at(paths, after, paths[before])
    # Each destination hands its one unit back along its paths, and a node has as many shares as paths.
    one_path = np.divide(1, paths, out=np.zeros_like(paths), where=paths > 0)
    handed = np.zeros_like(paths)
    for before, after in reversed(rounds):
        handed[before] += one_path[after] + handed[after]
    return (paths * handed * (1 - starts)).reshape(size, size).sum(axis=0)


def _steps(lengths: np.ndarray) -> list[np.ndarray]:
    """The two ends of every link on a shortest path from a source, each as `source * size + node`.

    They come in rounds, each (2, links): round n has the links into every source's nth nearest node.
    """
    tails, heads = np.nonzero(np.isfinite(lengths))
    link_lengths = lengths[tails, heads]
    steps, ranks = [], []
    for source, distances in enumerate(shortest_paths(lengths)):
        by_link = distances[tails] + link_lengths
        is_step = np.isfinite(by_link) & (by_link <= distances[heads] * (1 + _SAME_LENGTH))
        steps.append(source * len(lengths) + np.array([tails[is_step], heads[is_step]]))
        ranks.append(distances.argsort().argsort()[heads[is_step]])
    rank = np.concatenate(ranks)
    return np.split(np.concatenate(steps, axis=1)[:, rank.argsort()], np.bincount(rank).cumsum(), axis=1)
