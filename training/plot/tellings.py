"""Fit the scorers of wordings and tellings together, since most candidates are only known not to be real."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional as F

from talegraph.models.scorers import Scorer, stack
from talegraph.story.plot.features.wordings import WORDING_COLUMNS, WORDINGS
from training.fitting import IMPOSSIBLE, Network, Settings, batches, descend
from training.plot.examples import Example

SETTINGS = Settings(hidden=(32,), steps=900, rate=1e-2, decay=0.3, dropout=0.1)
PENALTY, FLAG_DROPOUT = 1e-2, 0.15  # on the weights of the wordings
UNJUDGED_WEIGHT = 0.5  # of a candidate whose verdict only follows from its event's
SENTENCE_WEIGHT = 3  # of one of our own sentences, among the judged cues
LEAST_TEXTS = 3  # that must have a flag on a judged cue, which also keeps out mistagged names
_NEGLIGIBLE = 4e-3  # a flag whose weights are all smaller is dropped


class Tellings:
    """The cues and candidates of all the examples."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.wordings = np.concatenate([each.cue_labels() for each in examples])
        self.cue_folds = np.repeat([each.fold for each in examples], [len(each.cues) for each in examples])
        self.flags, self.words = _flag_table(examples)
        firsts = np.cumsum([0, *(len(each.cues) for each in examples)])
        self.cue_of = np.array(
            [first + row for first, each in zip(firsts, examples) for row in each.cue_rows()]
        )
        self.folds = self.cue_folds[self.cue_of]
        described = [each.features for each in examples if each.candidates]
        self.names = tuple(described[0])
        self.table = np.concatenate([stack(features, self.names) for features in described])
        self.allowed, self.judged = map(np.concatenate, zip(*(each.allowed() for each in examples)))

    def scores(self, wordings: Scorer, tellings: Scorer) -> np.ndarray:
        ((weights, biases),) = wordings.layers
        odds = (self.words @ weights + biases)[self.cue_of]
        return odds + tellings.apply(np.hstack([self.table, odds]))

    def fit(self, left_out: int | None) -> tuple[Scorer, Scorer]:
        seen = self.folds != left_out
        unjudged = seen & ~self.judged & ~self.allowed.all(1)
        judged_cues = (self.wordings >= 0) & (self.cue_folds != left_out)
        draws = zip(
            batches(len(seen), (seen & self.judged) * 1.0, SETTINGS),
            batches(len(seen), unjudged * 1.0, SETTINGS),
            batches(
                len(judged_cues), judged_cues * np.where(self.cue_folds < 0, SENTENCE_WEIGHT, 1.0), SETTINGS
            ),
        )
        ratio = UNJUDGED_WEIGHT * unjudged.sum() / (seen & self.judged).sum()
        sample = np.hstack(
            [self.table, np.resize([-1, 0, 1], (len(seen), len(WORDINGS)))]
        )  # of about unit scale
        head = Network(self.names + WORDING_COLUMNS, sample, len(WORDINGS), SETTINGS)
        words = _Words(self.words)

        def partial_loss(rows: np.ndarray) -> Tensor:
            odds = words(self.cue_of[rows])
            scores = odds + head(torch.cat([torch.from_numpy(self.table[rows]), odds], 1))
            possible = scores.masked_fill(torch.from_numpy(~self.allowed[rows]), IMPOSSIBLE)
            return (scores.logsumexp(1) - possible.logsumexp(1)).mean()

        def loss() -> Tensor:
            judged, others, cues = next(draws)
            wording = F.cross_entropy(words(cues), torch.from_numpy(self.wordings[cues]))
            penalty = PENALTY * words.weights.square().sum()
            return partial_loss(judged) + ratio * partial_loss(others) + wording + penalty

        descend([head, words], loss, SETTINGS)  # type: ignore[list-item]
        layer = words.weights.detach().numpy(), words.biases.detach().numpy()
        return Scorer(self.flags, (layer,)), head.scorer()


class _Words(nn.Module):
    """A linear scorer in training, over a sparse table of flags."""

    def __init__(self, table: sparse.csr_array) -> None:
        super().__init__()
        self.table = table
        self.weights = nn.Parameter(torch.zeros(table.shape[1], len(WORDINGS)))
        self.biases = nn.Parameter(torch.zeros(len(WORDINGS)))

    def forward(self, rows: np.ndarray) -> Tensor:
        part = self.table[rows]
        flags, starts = torch.from_numpy(part.indices), torch.from_numpy(part.indptr[:-1])
        kept = F.dropout(torch.ones(len(flags)), FLAG_DROPOUT)
        return F.embedding_bag(flags, self.weights, starts, mode="sum", per_sample_weights=kept) + self.biases


def _flag_table(examples: Sequence[Example]) -> tuple[tuple[str, ...], sparse.csr_array]:
    texts: Counter[str] = Counter()
    for each in examples:
        texts.update(
            {flag for flags, label in zip(each.flags, each.cue_labels()) if label >= 0 for flag in flags}
        )
    names = tuple(sorted(flag for flag, count in texts.items() if count >= LEAST_TEXTS))
    column_of = {name: column for column, name in enumerate(names)}
    rows = [
        [column_of[flag] for flag in flags if flag in column_of] for each in examples for flags in each.flags
    ]
    columns, starts = np.concatenate(rows), np.cumsum([0, *map(len, rows)])
    return names, sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(rows), len(names))
    )


def pruned(wordings: Scorer) -> Scorer:
    """Every cue keeps a flag, that of its kind."""
    ((weights, biases),) = wordings.layers
    kept = (abs(weights).max(1) >= _NEGLIGIBLE) | np.char.startswith(wordings.names, "kind:")
    return Scorer(tuple(np.array(wordings.names)[kept].tolist()), ((weights[kept], biases),))
