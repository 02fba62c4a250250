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
    contenders: Cut | None  # for the cross-encoder, which is no help in fiction
    least_share: float  # of the first sentence's probability, that another needs for a say in the answer
    weights: dict[str, dict[str, float]]  # by pass and feature; training/ranking fits them


_SAVED = json.loads(WEIGHTS.read_bytes())

ARTICLES = Genre("articles", 60, Cut(6, 0.01), Cut(3, 0.03), least_share=1.0, weights=_SAVED["articles"])
FICTION = Genre("fiction", 500, Cut(12, 0.005), None, least_share=0.02, weights=_SAVED["fiction"])


def genre_of(index: InvertedIndex) -> Genre:
    return FICTION if index.is_fiction else ARTICLES
