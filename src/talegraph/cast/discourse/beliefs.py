"""What one pass hands to the next, and the arithmetic of candidates that all passes share."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from talegraph.cast.discourse.people import EMPTY, STRANGER
from talegraph.cast.resolved_names import NOBODY


class Choices(NamedTuple):
    """Rows of candidate entities, with the chance of each."""

    entities: np.ndarray
    chances: np.ndarray

    def best(self) -> tuple[np.ndarray, np.ndarray]:
        rows, column = np.arange(len(self.entities)), self.chances.argmax(1)
        return self.entities[rows, column].clip(NOBODY), self.chances[rows, column]

    def chance_of(self, candidates: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """For candidates (rows, k). A row of -1 gives zeros."""
        if not len(self.entities):
            return np.zeros(candidates.shape, np.float32)
        entities = np.where((rows >= 0)[:, None], self.entities[rows].clip(NOBODY), NOBODY)
        return tally(candidates, entities, self.chances[rows])


@dataclass(frozen=True, eq=False)
class Beliefs:
    """`who` and `chance` are by mention, with a last place for row -1. The rest are by utterance."""

    who: np.ndarray
    chance: np.ndarray
    speakers: Choices
    addressees: Choices

    def means(self, candidates: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The chance that one mention for each row of candidates means each of them."""
        return (candidates == self.who[rows][:, None]) * self.chance[rows][:, None]

    def votes(self, candidates: np.ndarray, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The same, summed over several mentions for each row."""
        return tally(candidates, self.who[rows], self.chance[rows] * weights)


def tally(candidates: np.ndarray, entities: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For candidates (rows, k), the summed weights of the entities (rows, n) that are the same."""
    total, across = np.zeros(candidates.shape[::-1], np.float32), candidates.T.copy()  # long rows are quicker
    for entity, weight in zip(entities.T.copy(), weights.T.copy()):
        total += (across == entity) * weight
    return total.T


def shortlist(pool: np.ndarray, size: int) -> np.ndarray:
    """For each row: STRANGER, and then the first different entities of the pool."""
    width = pool.shape[1]
    entity, column = np.divmod(np.sort(pool * width + np.arange(width), axis=1), width)
    first = (entity >= 0) & (np.diff(entity, axis=1, prepend=NOBODY) != 0)
    columns = np.sort(np.where(first, column, width), axis=1)[:, : size - 1]
    found = np.take_along_axis(np.column_stack([pool, np.full(len(pool), EMPTY)]), columns, 1)
    return np.column_stack([np.full(len(pool), STRANGER), found])


def lasting(entities: np.ndarray, reach: int = 6) -> np.ndarray:
    """Which of a run of entities do not come again at once. A look back over these goes much further."""
    kept = entities >= 0
    for step in range(1, reach + 1):
        kept[:-step] &= entities[:-step] != entities[step:]
    return kept
