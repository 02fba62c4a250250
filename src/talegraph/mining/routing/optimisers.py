"""The paper's four optimisers. Each step changes only the rows given, since a batch meets few words."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

Rows = slice | np.ndarray
_TINY = 1e-8


class Moments:
    """What an optimiser remembers about one array of weights."""

    def __init__(self, weights: np.ndarray) -> None:
        self.mean = np.zeros_like(weights)
        self.square = np.zeros_like(weights)
        self.steps = 0


def _adam(gradient: np.ndarray, moments: Moments, rows: Rows) -> np.ndarray:
    moments.steps += 1
    moments.mean[rows] = mean = 0.9 * moments.mean[rows] + 0.1 * gradient
    moments.square[rows] = square = 0.999 * moments.square[rows] + 0.001 * gradient**2
    return mean / (1 - 0.9**moments.steps) / (np.sqrt(square / (1 - 0.999**moments.steps)) + _TINY)


def _rmsprop(gradient: np.ndarray, moments: Moments, rows: Rows) -> np.ndarray:
    moments.square[rows] = square = 0.99 * moments.square[rows] + 0.01 * gradient**2
    return gradient / (np.sqrt(square) + _TINY)


class Optimiser(NamedTuple):
    direction: Callable[[np.ndarray, Moments, Rows], np.ndarray]  # what to subtract, before the rate
    rate: float
    word_rate: float  # a word is met seldom, so its vector takes larger steps


OPTIMISERS = {
    "adam": Optimiser(_adam, 0.003, 0.1),
    "rmsprop": Optimiser(_rmsprop, 0.002, 0.03),
    "sgd": Optimiser(lambda gradient, moments, rows: gradient, 0.5, 200.0),
    "sign": Optimiser(lambda gradient, moments, rows: np.sign(gradient), 0.001, 0.08),
}
