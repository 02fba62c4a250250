"""What the two genres share: a linear choice among candidates, fitted pass by pass and fold by fold.

Each pass is fitted on the held-out scores of the pass before it, so the figures that are printed are for
folds that no weight has seen. The weights that are saved use every fold. No weight belongs to a word.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from talegraph.models.scorers import log_softmax
from talegraph.questions.genres import WEIGHTS, Genre
from talegraph.questions.retrieval import ranking
from talegraph.questions.retrieval.first_pass import Features

FOLDS = 4

Weights = dict[str, float]
ByFold = list[Weights]  # those fitted without each fold, and last those for all


class Choice(NamedTuple):
    """Some candidates, and how good each is, from 0 to 1."""

    features: Features
    gains: np.ndarray
    fold: int


@dataclass(eq=False)
class Trial:
    """One question on its way through the passes."""

    features: Features  # of the first pass
    right: np.ndarray  # whether each candidate holds the answer
    fold: int
    scores: np.ndarray = field(default_factory=lambda: np.zeros(0))


def fit(choices: Sequence[Choice], penalty: float, start: Mapping[str, float]) -> Weights:
    """Maximise the log of the expected gain under a softmax, with a penalty for moving from `start`."""
    choices = [choice for choice in choices if len(choice.gains) > 1 and choice.gains.any()]
    names = list(choices[0].features)
    table = np.concatenate([np.array([c.features[name] for name in names], float).T for c in choices])
    gains = np.concatenate([choice.gains for choice in choices])
    sizes = np.array([len(choice.gains) for choice in choices])
    starts, scale = np.cumsum(sizes) - sizes, table.std(axis=0) + 0.1
    table /= scale
    origin = scale * [start.get(name, 0) for name in names]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        total, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * gains, starts) + 1e-30
        slope = odds / np.repeat(total, sizes) - odds * gains / np.repeat(good, sizes)
        value = np.log(total / good).mean() + penalty * np.square(weights - origin).sum()
        return value, slope @ table / len(sizes) + 2 * penalty * (weights - origin)

    best = minimize(loss, origin, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    return dict(zip(names, (best / scale).round(3).tolist()))


def fit_by_folds(
    choices: Sequence[Choice], penalty: float, start: Mapping[str, float] | None = None
) -> ByFold:
    kept = ([choice for choice in choices if choice.fold != fold] for fold in range(FOLDS + 1))
    return [fit(each, penalty, start or {}) for each in kept]


def fit_first_pass(trials: Sequence[Trial], penalty: float) -> dict[str, ByFold]:
    """Without vectors, and then with them if there are any, whose scores the trials keep."""
    fitted = {}
    stages = ("without_vectors", "cosine"), ("candidates", None)
    for stage, lacking in stages if "cosine" in trials[0].features else stages[:1]:
        tables = [
            {name: column for name, column in trial.features.items() if lacking not in name.split("_")}
            for trial in trials
        ]
        fitted[stage] = fit_by_folds([Choice(f, t.right, t.fold) for t, f in zip(trials, tables)], penalty)
        for trial, features in zip(trials, tables):
            trial.scores = log_softmax(ranking.weigh(features, fitted[stage][trial.fold]))
        report(stage, trials)
    return fitted


def fit_later_pass(
    trials: Sequence[Trial], chosen: Sequence[np.ndarray], tables: Sequence[Features], penalty: float
) -> ByFold:
    """`tables` has a row for each chosen sentence of each trial."""
    choices = [
        Choice({"earlier": trial.scores[own]} | features, trial.right[own], trial.fold)
        for trial, own, features in zip(trials, chosen, tables)
    ]
    weights = fit_by_folds(choices, penalty, {"earlier": 1.0})
    for trial, own, features in zip(trials, chosen, tables):
        trial.scores = ranking.rescore(trial.scores, own, features, weights[trial.fold])
    return weights


def report(stage: str, trials: Sequence[Trial]) -> None:
    hits = [trial.right[np.argsort(-trial.scores)] for trial in trials]
    first, five, anywhere = (np.mean([each[:n].any() for each in hits]) for n in (1, 5, None))
    print(
        f"{stage:16} first {first:.3f}   in five {five:.3f}   among the candidates {anywhere:.3f}", flush=True
    )


def save_weights(genre: Genre, fitted: Mapping[str, ByFold]) -> None:
    saved = json.loads(WEIGHTS.read_bytes())
    saved[genre.name] |= {stage: by[-1] for stage, by in fitted.items()}
    WEIGHTS.write_text(json.dumps(saved, indent=2) + "\n")
