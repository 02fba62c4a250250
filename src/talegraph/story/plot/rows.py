"""Rows of named features, and the table that a scorer wants of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from talegraph.models.scorers import load_scorer, softmax

SCORERS = Path(__file__).parent
_FOR_KIND = " | "  # "mood: negated | refuse" is that feature again, in the rows of that kind only
_CHUNK = 2048  # rows that are spelt out at a time


def for_kind(feature: str, kind: str) -> str:
    return f"{feature}{_FOR_KIND}{kind}"


@dataclass(frozen=True, eq=False)
class Rows:
    kinds: Sequence[str]  # of plot event
    flags: Sequence[Sequence[str]]  # the features that are 1 in each row
    measures: dict[str, np.ndarray]

    def __len__(self) -> int:
        return len(self.kinds)

    def take(self, rows: Sequence[int]) -> "Rows":
        measures = {name: values[list(rows)] for name, values in self.measures.items()}
        return Rows([self.kinds[row] for row in rows], [self.flags[row] for row in rows], measures)

    def table(self, names: Sequence[str]) -> np.ndarray:
        """(rows, names). Features that are not named are left out."""
        columns: dict[str, dict[str, int]] = defaultdict(dict)  # by kind, or "" for all, then by feature
        for column, name in enumerate(names):
            feature, _, kind = name.partition(_FOR_KIND)
            columns[kind][feature] = column
        table = np.zeros((len(self), len(names)), np.float32)
        kinds = np.array(self.kinds)
        for kind, column_of in columns.items():
            rows = np.flatnonzero(kinds == kind) if kind else np.arange(len(self))
            for feature in column_of.keys() & self.measures.keys():
                table[rows, column_of[feature]] = self.measures[feature][rows]
            cells = [
                row * len(names) + column_of[flag]
                for row in rows.tolist()
                for flag in self.flags[row]
                if flag in column_of
            ]
            table.put(cells, 1)
        return table

    def chances(self, scorer_name: str) -> np.ndarray:
        """(rows, classes), by one of the plot's scorers. There must be a row."""
        scorer = load_scorer(SCORERS / f"{scorer_name}.scorer.json")
        chunks = (self.take(range(row, min(row + _CHUNK, len(self)))) for row in range(0, len(self), _CHUNK))
        return softmax(np.concatenate([scorer.apply(chunk.table(scorer.names)) for chunk in chunks]))


def columns_of(measures: Sequence[dict[str, float]]) -> dict[str, np.ndarray]:
    """Rows that all have the same measures, in the same order, as an array for each."""
    table = np.array([list(row.values()) for row in measures], np.float32)
    return dict(zip(measures[0], table.T)) if measures else {}
