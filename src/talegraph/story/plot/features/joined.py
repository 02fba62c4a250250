"""The tellings of many claims as one table, so that each claim's are summed at once."""

from collections.abc import Sequence

import numpy as np

from talegraph.story.plot.evidence import Evidence
from talegraph.story.plot.presence import Presence


class Joined:
    """A row for each telling, with the columns of `Evidence`. There must be a claim."""

    def __init__(self, presence: Presence, evidence: Sequence[Evidence]) -> None:
        self.claims = [found.claim for found in evidence]
        self.candidates = [candidate for found in evidence for candidate in found.candidates]
        self.sizes = np.array([len(found.candidates) for found in evidence])
        self.starts = self.sizes.cumsum() - self.sizes
        self.rows, self.owner = np.arange(len(self.candidates)), np.arange(len(evidence)).repeat(self.sizes)
        self.tokens, self.real, self.scene, self.unreal, self.said, self.states = (
            np.concatenate([getattr(found, name) for found in evidence])
            for name in ("tokens", "real", "scene", "unreal", "said", "states")
        )
        self.quoted = presence.quoted[self.tokens]
        self.named = np.array([each.named(presence.lookup) for each in self.candidates])
        # Of each claim: a row.
        self.best = self.starts + [found.best for found in evidence]
        self.turn = self.starts + [found.turn for found in evidence]

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts, dtype=float)

    def most(self, values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(values, self.starts)

    def least(self, values: np.ndarray) -> np.ndarray:
        return np.minimum.reduceat(values, self.starts)

    def since(self, rows: np.ndarray) -> np.ndarray:
        """Whether each telling is the given one of its claim, or a later one."""
        return self.rows >= rows[self.owner]
