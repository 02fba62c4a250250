"""Fitted scorers: small networks over named features, kept as JSON beside the code that uses them.

A feature's name is "group: detail". The group is what users are told as the reason for a decision.
training/fitting.py fits a scorer and writes its file.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec
import numpy as np

Features = Mapping[str, np.ndarray]  # arrays that broadcast to one shape: (rows,) or (rows, candidates)

_ROWS_A_BLOCK = 1024  # keeps the hidden layers in the processor's cache
_ROWS_STACKED = 16 * _ROWS_A_BLOCK


def stack(features: Features, names: tuple[str, ...]) -> np.ndarray:
    """The named features as one array, with a last axis for them."""
    return _stacked(*_columns(features, names))


def _columns(features: Features, names: tuple[str, ...]) -> tuple[list[np.ndarray], set[tuple[int, ...]]]:
    """With their shapes."""
    columns = list(map(np.asarray, map(features.__getitem__, names)))
    return columns, {column.shape for column in columns}


def _stacked(columns: list[np.ndarray], shapes: set[tuple[int, ...]]) -> np.ndarray:
    if len(shapes) == 1 and columns[0].size < _ROWS_A_BLOCK:  # one call is quicker than one a column
        table = np.array(columns, np.float32)
    else:
        table = np.empty((len(columns), *np.broadcast_shapes(*shapes)), np.float32)
        for number, column in enumerate(columns):
            table[number] = column
    return table.transpose(*range(1, table.ndim), 0)


def softmax(scores: np.ndarray) -> np.ndarray:
    shares = np.exp(scores - scores.max(-1, keepdims=True))
    return shares / shares.sum(-1, keepdims=True)


def log_softmax(scores: np.ndarray) -> np.ndarray:
    shifted = scores - scores.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))


def sigmoid(scores: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(scores / 2)


@dataclass(frozen=True, eq=False)
class Scorer:
    """Layers of (weights, biases) with ReLU between them. With one layer it is a linear model."""

    names: tuple[str, ...]
    layers: tuple[tuple[np.ndarray, np.ndarray], ...]

    def __call__(self, features: Features) -> np.ndarray:
        """Log odds, with a last axis for the outputs. A long table is stacked a part at a time."""
        columns, shapes = _columns(features, self.names)
        if max(map(math.prod, shapes)) <= _ROWS_STACKED:
            return self.apply(_stacked(columns, shapes))
        columns = list(np.broadcast_arrays(*columns))
        step = _ROWS_A_BLOCK * max(1, _ROWS_STACKED // _ROWS_A_BLOCK // (columns[0][0].size or 1))
        parts = (
            [each[start : start + step] for each in columns] for start in range(0, len(columns[0]), step)
        )
        return np.concatenate([self.apply(_stacked(part, {part[0].shape})) for part in parts])

    def apply(self, table: np.ndarray) -> np.ndarray:
        """The same, for features that are already stacked."""
        rows = table.reshape(-1, len(self.names))
        starts = range(0, len(rows) or 1, _ROWS_A_BLOCK)
        blocks = [self._layers(rows[start : start + _ROWS_A_BLOCK])[-1] for start in starts]
        last = np.concatenate(blocks) if blocks[1:] else blocks[0]
        return last.reshape(*table.shape[:-1], last.shape[-1])

    def reasons(self, chosen: np.ndarray, rivals: np.ndarray, output: int = 0) -> list[str]:
        """For each row of two stacked tables, the group of features that most favours `chosen`."""
        slopes = np.tile(self.layers[-1][0][:, output], (len(chosen), 1))
        for (weights, _), hidden in zip(self.layers[-2::-1], self._layers((chosen + rivals) / 2)[-2::-1]):
            slopes = (slopes * (hidden > 0)) @ weights.T
        groups, members = self._groups
        return groups[((slopes * (chosen - rivals)) @ members).argmax(1)].tolist()

    @cached_property
    def _groups(self) -> tuple[np.ndarray, np.ndarray]:
        """Their names, and a matrix that sums features by group."""
        groups, group_of = np.unique([name.partition(":")[0] for name in self.names], return_inverse=True)
        return groups, np.eye(len(groups), dtype=np.float32)[group_of]

    def _layers(self, values: np.ndarray) -> list[np.ndarray]:
        """What each layer gives."""
        found: list[np.ndarray] = []
        for weights, biases in self.layers:
            values = (np.maximum(values, 0, out=values) if found else values) @ weights
            values += biases
            found.append(values)
        return found


@cache
def load_scorer(path: Path) -> Scorer:
    saved = msgspec.json.decode(path.read_bytes())
    weights = [list(saved["features"].values()), *saved["later_layers"]]
    layers = ((np.array(w, np.float32), np.array(b, np.float32)) for w, b in zip(weights, saved["biases"]))
    return Scorer(tuple(saved["features"]), tuple(layers))
