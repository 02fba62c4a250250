"""Linear models over features of which each edge has only a few, such as its verb."""

from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path

from talegraph.models.scorers import load_scorer

SparseFeatures = Mapping[str, float]  # those that are left out are 0


@cache
def _weights(path: Path) -> tuple[dict[str, float], float]:
    scorer = load_scorer(path)
    ((weights, biases),) = scorer.layers
    return dict(zip(scorer.names, weights[:, 0].tolist())), float(biases[0])


def probability(path: Path, features: SparseFeatures) -> float:
    """By the scorer in that file. A feature that it was not fitted with counts for nothing."""
    weights, bias = _weights(path)
    log_odds = bias + sum(weights.get(name, 0) * value for name, value in features.items())
    return 1 / (1 + exp(-log_odds))
