"""Exchanging characters' places in a layout, so that the lines between them are short and seldom cross."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from talegraph.story.interactions import Pair

_MOST_EXCHANGES = 16
_CROSSING = 0.5  # what one costs, in lines of the mean length
_TINY = 1e-9


def untangled(
    places: Mapping[str, tuple[float, float]], lines: Mapping[Pair, float]
) -> dict[str, tuple[float, float]]:
    """The same places, dealt out again. `lines` says which are joined, and how much each line matters.

    >>> square = {"a": (0, 0), "b": (1, 1), "c": (0, 1), "d": (1, 0)}
    >>> untangled(square, {("a", "b"): 1, ("c", "d"): 1})
    {'a': (0, 1), 'b': (1, 1), 'c': (0, 0), 'd': (1, 0)}
    """
    ids, spots = list(places), list(places.values())
    if len(lines) < 2:
        return dict(places)
    points = np.array([complex(*spot) for spot in spots])
    ends = np.array([[ids.index(id_) for id_ in pair] for pair in lines])
    unit = np.abs(points[ends[:, 0]] - points[ends[:, 1]]).mean()
    weights = np.array(list(lines.values()))
    exchanges = np.tile(np.arange(len(ids)), (1 + len(ids) * (len(ids) - 1) // 2, 1))  # the first is none
    for row, (first, second) in enumerate(combinations(range(len(ids)), 2), 1):
        exchanges[row, [first, second]] = second, first
    order = exchanges[0]
    for _ in range(_MOST_EXCHANGES):
        best = _costs(points[order[exchanges]] / unit, ends, weights).round(6).argmin()
        if not best:
            break
        order = order[exchanges[best]]
    return {id_: spots[spot] for id_, spot in zip(ids, order)}


def _costs(layouts: np.ndarray, ends: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each row of `layouts`, which has a point for each character as a complex number."""
    starts = layouts[:, ends[:, 0]]
    steps = layouts[:, ends[:, 1]] - starts
    sides = (
        steps.conj()[:, :, None] * (layouts[:, None, :] - starts[:, :, None])
    ).imag  # layout, line, point
    parts = sides[:, :, ends[:, 0]] * sides[:, :, ends[:, 1]] < -_TINY  # one line parts the ends of another
    crossings = (parts & parts.transpose(0, 2, 1)).sum(axis=(1, 2)) / 2
    return np.abs(steps) ** 2 @ weights / 2 + _CROSSING * crossings
