"""Rows of named features, as the columns that scorers take."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np

from talegraph.records.arrays import numbered


def columns_of(measures: Sequence[dict[str, float]]) -> dict[str, np.ndarray]:
    """Rows that all have the same measures, in the same order, as an array for each."""
    table = np.array([list(row.values()) for row in measures], np.float32)
    return dict(zip(measures[0], table.T)) if measures else {}


def columns_for(measure: Callable[..., dict[str, float]], keys: Sequence[tuple]) -> dict[str, np.ndarray]:
    """The same for a row of each key, where equal keys are measured once."""
    different, rows = numbered(keys)
    return {name: column[rows] for name, column in columns_of([measure(*key) for key in different]).items()}


def one_hot(group: str, values: Sequence[str | None], choices: Sequence[str]) -> dict[str, np.ndarray]:
    number = {choice: index for index, choice in enumerate(choices)}
    codes = np.array([number.get(value or "", -1) for value in values], int)
    return dict(zip([f"{group}: {choice}" for choice in choices], codes == np.arange(len(choices))[:, None]))


def log_odds(chances: np.ndarray) -> np.ndarray:
    """Softened at both ends and halved, to the scale of other features."""
    return np.log((chances + 0.01) / (1.01 - chances)) / 2


class Tracks:
    """Each row has a sorted list of tokens, that of its key. They are all searched at once."""

    def __init__(self, lists: Mapping[Any, Sequence[int]], keys: tuple[list[Any], np.ndarray]) -> None:
        """`keys` are as `numbered` gives them."""
        own, rows = [lists.get(key, ()) for key in keys[0]], keys[1]
        sizes = np.fromiter(map(len, own), int)
        self._tokens = np.fromiter(chain(*own, [0]), int)
        self._keyed = (np.arange(len(own)) << 32).repeat(sizes) + self._tokens[:-1]
        self._offsets, self._firsts, self.sizes = rows << 32, (sizes.cumsum() - sizes)[rows], sizes[rows]

    def before(self, tokens: np.ndarray) -> np.ndarray:
        return self._keyed.searchsorted(self._offsets + tokens) - self._firsts

    def after(self, tokens: np.ndarray) -> np.ndarray:
        return self.sizes - self.before(tokens)

    def within(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        return self.before(ends) - self.before(starts)

    def at(self, indices: np.ndarray, otherwise: np.ndarray | int) -> np.ndarray:
        return np.where(
            (indices >= 0) & (indices < self.sizes), self._tokens[self._firsts + indices], otherwise
        )
