"""Counts, neighbours and sums over all of a text's tokens or mentions at once."""

from functools import cached_property

import numpy as np

Columns = dict[str, np.ndarray]  # features, by name


def running_count(marked: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """How many tokens are marked in each run."""
    places = np.flatnonzero(marked)
    return np.searchsorted(places, ends) - np.searchsorted(places, starts)


def neighbours(members: np.ndarray, places: np.ndarray, steps: np.ndarray | range) -> np.ndarray:
    """The members at these steps from each place, and -1 beyond either end."""
    return np.concatenate([[-1], members, [-1]]).take(places[:, None] + (np.array(steps) + 1), mode="clip")


class Totals:
    """Weights summed by a pair of numbers, such as a noun and an entity."""

    def __init__(self, keys: np.ndarray, entities: np.ndarray, weights: np.ndarray) -> None:
        known = (keys >= 0) & (entities >= 0)
        pairs, places = np.unique(self._pair(keys[known], entities[known]), return_inverse=True)
        self._pairs = np.concatenate([pairs, [1 << 62]])
        self._sums = np.bincount(places, weights[known], len(self._pairs)).astype(np.float32)

    @staticmethod
    def _pair(keys: np.ndarray, entities: np.ndarray) -> np.ndarray:
        return (keys.astype(np.int64) << 24) + entities

    def __call__(self, keys: np.ndarray, entities: np.ndarray) -> np.ndarray:
        asked = self._pair(keys, entities)
        places = np.searchsorted(self._pairs, asked)
        return self._sums[places] * (self._pairs[places] == asked)

    def leaders(self, keys: np.ndarray, count: int) -> np.ndarray:
        """The entities with the most weight under each key."""
        own, entities = self._ranked
        found = (own.searchsorted(keys)[:, None] + np.arange(count)).clip(max=len(own) - 1)
        return np.where(own[found] == keys[:, None], entities[found], -1)

    @cached_property
    def _ranked(self) -> tuple[np.ndarray, np.ndarray]:
        """The keys, and under each its entities by weight."""
        own, entities = np.divmod(self._pairs, 1 << 24)
        return own, entities[np.lexsort((-self._sums, own))]
