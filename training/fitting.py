"""Fit the scorers that `talegraph.models.scorers` runs, and write their files."""

import json
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from talegraph.models.scorers import Scorer

IMPOSSIBLE = -1e4


class Settings(NamedTuple):
    hidden: tuple[int, ...] = (32,)  # none gives a linear model
    steps: int = 1500
    batch: int = 256
    rate: float = 4e-3
    decay: float = 0.1
    dropout: float = 0.05  # of the features
    seed: int = 0


class Network(nn.Module):
    """A scorer in training. It scales the features as in `sample`, a table with features on its last axis."""

    def __init__(self, names: Sequence[str], sample: np.ndarray, outputs: int, settings: Settings) -> None:
        super().__init__()
        torch.manual_seed(settings.seed)
        self.names, self.dropout = tuple(names), settings.dropout
        rows = sample[:: 1 + len(sample) // 20_000].reshape(-1, len(names)).astype(np.float32)
        self.mean = torch.from_numpy(rows.mean(0))
        self.scale = torch.from_numpy(1 / np.maximum(rows.std(0), 0.25))  # a rare flag stays a flag
        sizes = len(names), *settings.hidden, outputs
        self.layers = nn.ModuleList(nn.Linear(*pair) for pair in pairwise(sizes))

    def forward(self, table: Tensor) -> Tensor:
        shape = len(table), *[1] * (table.dim() - 2), table.shape[-1]  # a row's candidates lose the same
        kept = F.dropout(self.scale.expand(shape), self.dropout, self.training)
        values = self.layers[0]((table.float() - self.mean) * kept)
        for layer in self.layers[1:]:
            values = layer(F.relu(values))
        return values

    def scorer(self) -> Scorer:
        (weights, biases), *later = [(each.weight.detach().T, each.bias.detach()) for each in self.layers]
        first = weights * self.scale[:, None], biases - (self.mean * self.scale) @ weights
        return Scorer(self.names, tuple((w.numpy().copy(), b.numpy().copy()) for w, b in (first, *later)))


def descend(networks: Sequence[Network], losses: Callable[[], Tensor], settings: Settings) -> None:
    """Minimise the loss of one batch after another."""
    torch.set_flush_denormal(True)
    parameters = [parameter for network in networks for parameter in network.parameters()]
    optimiser = torch.optim.AdamW(parameters, settings.rate, weight_decay=settings.decay, fused=True)
    for step in range(settings.steps):
        share = min((step + 1) / (0.05 * settings.steps), 1 - step / settings.steps)
        optimiser.param_groups[0]["lr"] = settings.rate * share
        optimiser.zero_grad()
        losses().backward()
        optimiser.step()


def batches(count: int, weights: np.ndarray | None, settings: Settings) -> Iterator[np.ndarray]:
    """A batch of row numbers for each step, drawn in proportion to the weights."""
    shares = None if weights is None else weights / weights.sum(dtype=np.float64)
    return iter(
        np.random.default_rng(settings.seed).choice(count, (settings.steps, settings.batch), p=shares)
    )


def fit_choice(
    names: Sequence[str],
    table: np.ndarray,
    offered: np.ndarray,
    right: np.ndarray,
    weights: np.ndarray | None = None,
    settings: Settings = Settings(),  # noqa: B008
) -> Scorer:
    """For a softmax over each row's offered candidates, of which one or more are right.

    The table is (rows, candidates, features), and the masks are (rows, candidates).
    """
    network, drawn = Network(names, table, 1, settings), batches(len(table), weights, settings)

    def loss() -> Tensor:
        rows = next(drawn)
        scores = network(torch.from_numpy(table[rows]))[..., 0]
        some, good = (scores.masked_fill(torch.from_numpy(~m[rows]), IMPOSSIBLE) for m in (offered, right))
        return (some.logsumexp(1) - good.logsumexp(1)).mean()

    descend([network], loss, settings)
    return network.scorer()


def fit_classes(
    names: Sequence[str],
    table: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray | None = None,
    settings: Settings = Settings(),  # noqa: B008
) -> Scorer:
    """For a table (rows, features). Labels of yes and no give one output, for a sigmoid; class numbers give
    one for each class, for a softmax."""
    binary = labels.dtype == bool
    network = Network(names, table, 1 if binary else int(labels.max()) + 1, settings)
    drawn = batches(len(table), weights, settings)

    def loss() -> Tensor:
        rows = next(drawn)
        scores, wanted = network(torch.from_numpy(table[rows])), torch.from_numpy(labels[rows])
        if binary:
            return F.binary_cross_entropy_with_logits(scores[:, 0], wanted.float())
        return F.cross_entropy(scores, wanted.long())

    descend([network], loss, settings)
    return network.scorer()


def tempered(scorer: Scorer, temperature: float) -> Scorer:
    *earlier, (weights, biases) = scorer.layers
    return Scorer(scorer.names, (*earlier, (weights / temperature, biases / temperature)))


def save_scorer(scorer: Scorer, path: Path) -> None:
    """A line for each feature, with its weights in the first layer."""

    def short(array: np.ndarray) -> str:
        return json.dumps(array.astype(float).round(4).tolist(), separators=(",", ":"))

    features = ",\n".join(
        f"{json.dumps(n)}: {short(row)}" for n, row in zip(scorer.names, scorer.layers[0][0])
    )
    later = ",\n".join(short(weights) for weights, _ in scorer.layers[1:])
    biases = ",\n".join(short(each) for _, each in scorer.layers)
    text = f'{{"features": {{\n{features}\n}},\n"later_layers": [{later}],\n"biases": [{biases}]}}\n'
    path.write_text(text, "utf-8")
