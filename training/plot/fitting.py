"""Fit the scorer of tellings and the scorer of claims."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch

from talegraph.models.scorers import Scorer, softmax
from talegraph.story.plot.rows import Rows, for_kind
from training.fitting import IMPOSSIBLE, Network, Settings, batches, descend


def joined(parts: Sequence[Rows]) -> Rows:
    parts = [part for part in parts if len(part)]
    return Rows(
        [kind for part in parts for kind in part.kinds],
        [flags for part in parts for flags in part.flags],
        {name: np.concatenate([part.measures[name] for part in parts]) for name in parts[0].measures},
    )


def feature_names(rows: Rows, least: int, least_for_kind: int) -> list[str]:
    """The features that these rows have often enough, in all and within a kind."""
    shared, own = Counter[str](), Counter[tuple[str, str]]()
    for kind, flags in zip(rows.kinds, rows.flags):
        shared.update(set(flags))
        own.update((flag, kind) for flag in {*flags, *rows.measures})
    names = [*rows.measures, *sorted(flag for flag, count in shared.items() if count >= least)]
    return names + sorted(
        for_kind(flag, kind)
        for (flag, kind), count in own.items()
        if count >= least_for_kind and count != shared[flag]
    )


def fit(
    names: Sequence[str], rows: Rows, allowed: np.ndarray, weights: np.ndarray, settings: Settings
) -> Scorer:
    """For a softmax over classes, of which `allowed`, (rows, classes), gives those that a row may have."""
    table = rows.table(names)
    network, drawn = Network(names, table, allowed.shape[1], settings), batches(len(table), weights, settings)

    def loss() -> torch.Tensor:
        batch = next(drawn)
        scores = network(torch.from_numpy(table[batch]))
        possible = scores.masked_fill(torch.from_numpy(~allowed[batch]), IMPOSSIBLE)
        return (scores.logsumexp(1) - possible.logsumexp(1)).mean()

    descend([network], loss, settings)
    return network.scorer()


def chances(scorer: Scorer, rows: Rows) -> np.ndarray:
    return softmax(scorer.apply(rows.table(scorer.names)))
