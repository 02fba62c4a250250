"""Rows of named features, and what the plot's scorers make of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from talegraph.models.scorers import load_scorer, softmax

_CHUNK = 2048  # rows that are spelt out at a time


def scorer_path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.scorer.json")


@dataclass(frozen=True, eq=False)
class Rows:
    flags: Sequence[Sequence[str]]  # the features that are 1 in each row
    measures: dict[str, np.ndarray]

    def __len__(self) -> int:
        return len(self.flags)

    def table(self, names: Sequence[str], rows: slice = slice(None)) -> np.ndarray:
        """(rows, names). Flags that are not named are left out."""
        column_of = {name: column for column, name in enumerate(names)}
        flags = self.flags[rows]
        table = np.zeros((len(flags), len(names)), np.float32)
        table[:, [column_of[name] for name in self.measures]] = np.stack(
            [v[rows] for v in self.measures.values()], 1
        )
        width = len(names)
        table.put(
            [row * width + column_of[f] for row, own in enumerate(flags) for f in own if f in column_of], 1
        )
        return table

    def chances(self, scorer_name: str) -> np.ndarray:
        """(rows, classes). There must be a row."""
        scorer = load_scorer(scorer_path(scorer_name))
        chunks = (slice(row, row + _CHUNK) for row in range(0, len(self), _CHUNK))
        return softmax(np.concatenate([scorer.apply(self.table(scorer.names, rows)) for rows in chunks]))


def columns_of(measures: Sequence[dict[str, float]]) -> dict[str, np.ndarray]:
    """Rows that all have the same measures, in the same order, as an array for each."""
    table = np.array([list(row.values()) for row in measures], np.float32)
    return dict(zip(measures[0], table.T)) if measures else {}
