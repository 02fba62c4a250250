"""How widely a search looks. An article says a thing once, in its own words; a novel circles round it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from talegraph.search.index.inverted import InvertedIndex

WEIGHTS = Path(__file__).with_name("weights.json")


class Cut(NamedTuple):
    """Which sentences go on to the next pass."""

    most: int
    least_probability: float

    def leaders(self, log_probabilities: np.ndarray) -> np.ndarray:
        """The likeliest first. That one always goes on."""
        order = np.argsort(-log_probabilities, kind="stable")[: self.most]
        return order[: max(1, int((log_probabilities[order] > np.log(self.least_probability)).sum()))]


@dataclass(frozen=True, eq=False)
class Genre:
    name: str
    candidates: int
    shortlist: Cut
    weights: dict[str, dict[str, float]]  # by pass and feature; training/ranking fits them


_SAVED = json.loads(WEIGHTS.read_bytes())

ARTICLES = Genre("articles", 60, Cut(6, 0.01), _SAVED["articles"])
FICTION = Genre("fiction", 500, Cut(12, 0.005), _SAVED["fiction"])
CONTENDERS = Cut(3, 0.03)  # of an article's shortlist, for the cross-encoder


def genre_of(index: InvertedIndex) -> Genre:
    return FICTION if index.is_fiction else ARTICLES
