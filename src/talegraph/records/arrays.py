"""Ranges and repeated values, as arrays of numbers."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import TypeVar

import numpy as np

Value = TypeVar("Value", bound=Hashable)


def runs(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Half-open ranges, joined: for each number in them, which range it is in, and the number.

    >>> [each.tolist() for each in runs(np.array([7, 2]), np.array([9, 3]))]
    [[0, 0, 1], [7, 8, 2]]
    >>> [each.tolist() for each in runs(np.array([3, 0, 7]), np.array([5, 0, 8]))]
    [[0, 0, 2], [3, 4, 7]]
    """
    sizes = ends - starts
    rows = np.arange(len(sizes)).repeat(sizes)
    return rows, (ends - sizes.cumsum())[rows] + np.arange(len(rows))


def numbered(values: Iterable[Value]) -> tuple[list[Value], np.ndarray]:
    """The different values, and the place of each value among them."""
    places: dict[Value, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, values), int)
    return list(places), codes
