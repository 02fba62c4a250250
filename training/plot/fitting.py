"""Fit the scorer of tellings and the scorer of claims."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch

from talegraph.models.scorers import Scorer
from talegraph.story.plot.rows import Rows
from training.fitting import IMPOSSIBLE, Network, Settings, batches, descend


def joined(parts: Sequence[Rows]) -> Rows:
    parts = [part for part in parts if len(part)]
    measures = {name: np.concatenate([part.measures[name] for part in parts]) for name in parts[0].measures}
    return Rows([flags for part in parts for flags in part.flags], measures)


def feature_names(rows: Rows, counted: np.ndarray, least: int) -> list[str]:
    """Every measure, and the flags that at least so many of the counted rows have."""
    counts = Counter(chain.from_iterable(set(rows.flags[row]) for row in np.flatnonzero(counted)))
    return [*rows.measures, *sorted(flag for flag, count in counts.items() if count >= least)]


def fit(
    names: Sequence[str],
    table: np.ndarray,
    allowed: np.ndarray,
    weights: np.ndarray,
    settings: Settings,
    members: int,
) -> Scorer:
    """For a softmax over classes, of which `allowed`, (rows, classes), gives those that a row may have.

    Labels are few, so several networks are fitted and their log odds averaged.
    """
    return _average(
        [_fit_one(names, table, allowed, weights, settings._replace(seed=seed)) for seed in range(members)]
    )


def _fit_one(
    names: Sequence[str], table: np.ndarray, allowed: np.ndarray, weights: np.ndarray, settings: Settings
) -> Scorer:
    network, drawn = Network(names, table, allowed.shape[1], settings), batches(len(table), weights, settings)

    def loss() -> torch.Tensor:
        batch = next(drawn)
        scores = network(torch.from_numpy(table[batch]))
        possible = scores.masked_fill(torch.from_numpy(~allowed[batch]), IMPOSSIBLE)
        return (scores.logsumexp(1) - possible.logsumexp(1)).mean()

    descend([network], loss, settings)
    return network.scorer()


def _average(scorers: Sequence[Scorer]) -> Scorer:
    """Networks of one hidden layer, side by side as a wider one."""
    hidden, last = zip(*(scorer.layers for scorer in scorers))
    first = np.hstack([weights for weights, _ in hidden]), np.hstack([biases for _, biases in hidden])
    second = np.vstack([weights for weights, _ in last]) / len(scorers), np.mean([b for _, b in last], 0)
    return Scorer(scorers[0].names, (first, second))
