"""Fitted scorers: small networks over named features, kept as JSON beside the code that uses them.

A feature's name is "group: detail". The group is what users are told as the reason for a decision.
training/fitting.py fits a scorer and writes its file.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

Features = Mapping[str, np.ndarray]  # arrays that broadcast to one shape: (rows,) or (rows, candidates)

_ROWS_A_BLOCK = 1024  # keeps the hidden layers in the processor's cache


def stack(features: Features, names: tuple[str, ...]) -> np.ndarray:
    """The named features as one array, with a last axis for them."""
    columns = [features[name] for name in names]
    shapes = {*map(np.shape, columns)}
    if len(shapes) == 1:  # for a short text, one call is several times quicker than one a column
        return np.moveaxis(np.array(columns, np.float32), 0, -1)
    table = np.empty((len(names), *np.broadcast_shapes(*shapes)), np.float32)
    for row, column in zip(table, columns):
        row[...] = column
    return np.moveaxis(table, 0, -1)


def softmax(scores: np.ndarray) -> np.ndarray:
    shares = np.exp(scores - scores.max(-1, keepdims=True))
    return shares / shares.sum(-1, keepdims=True)


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(scores / 2)


@dataclass(frozen=True, eq=False)
class Scorer:
    """Layers of (weights, biases) with ReLU between them. With one layer it is a linear model."""

    names: tuple[str, ...]
    layers: tuple[tuple[np.ndarray, np.ndarray], ...]

    def __call__(self, features: Features) -> np.ndarray:
        """Log odds, with a last axis for the outputs."""
        return self.apply(stack(features, self.names))

    def apply(self, table: np.ndarray) -> np.ndarray:
        """The same, for features that are already stacked."""
        rows = table.reshape(-1, len(self.names))
        blocks = (rows[start : start + _ROWS_A_BLOCK] for start in range(0, len(rows) or 1, _ROWS_A_BLOCK))
        last = np.concatenate([self._sums(block)[-1] for block in blocks])
        return last.reshape(*table.shape[:-1], last.shape[-1])

    def reasons(self, chosen: np.ndarray, rivals: np.ndarray, output: int = 0) -> list[str]:
        """For each row of two stacked tables, the group of features that most favours `chosen`."""
        slopes = np.tile(self.layers[-1][0][:, output], (len(chosen), 1))
        for (weights, _), sums in zip(self.layers[-2::-1], self._sums((chosen + rivals) / 2)[-2::-1]):
            slopes = (slopes * (sums > 0)) @ weights.T
        groups, members = self._groups
        return groups[((slopes * (chosen - rivals)) @ members).argmax(1)].tolist()

    @cached_property
    def _groups(self) -> tuple[np.ndarray, np.ndarray]:
        """Their names, and a matrix that sums features by group."""
        groups, group_of = np.unique([name.partition(":")[0] for name in self.names], return_inverse=True)
        return groups, np.eye(len(groups), dtype=np.float32)[group_of]

    def _sums(self, values: np.ndarray) -> list[np.ndarray]:
        sums: list[np.ndarray] = []
        for weights, biases in self.layers:
            sums.append((np.maximum(sums[-1], 0) if sums else values) @ weights + biases)
        return sums


@cache
def load_scorer(path: Path) -> Scorer:
    saved = json.loads(path.read_bytes())
    weights = [list(saved["features"].values()), *saved["later_layers"]]
    layers = ((np.array(w, np.float32), np.array(b, np.float32)) for w, b in zip(weights, saved["biases"]))
    return Scorer(tuple(saved["features"]), tuple(layers))
