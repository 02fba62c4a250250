"""Rows of named features, as the columns that scorers take."""

from collections.abc import Sequence

import numpy as np


def columns_of(measures: Sequence[dict[str, float]]) -> dict[str, np.ndarray]:
    """Rows that all have the same measures, in the same order, as an array for each."""
    table = np.array([list(row.values()) for row in measures], np.float32)
    return dict(zip(measures[0], table.T)) if measures else {}


def one_hot(group: str, values: Sequence[str | None], choices: Sequence[str]) -> dict[str, np.ndarray]:
    number = {choice: index for index, choice in enumerate(choices)}
    codes = np.array([number.get(value or "", -1) for value in values], int)
    return {f"{group}: {choice}": codes == index for choice, index in number.items()}


def log_odds(chances: np.ndarray) -> np.ndarray:
    """Softened at both ends and halved, to the scale of other features."""
    return np.log((chances + 0.01) / (1.01 - chances)) / 2
