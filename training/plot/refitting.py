"""Both scorers, each fitted once for every fold that is left out and once on everything."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Scorer, softmax
from talegraph.story.plot.claim_features import STANDINGS, UNTRUE, Evidence, describe_claims, gather_evidence
from talegraph.story.plot.cues import Claim
from talegraph.story.plot.rows import scorer_path
from training.cast.corpora import FOLDS
from training.fitting import Settings, save_scorer
from training.plot.examples import Example
from training.plot.fitting import feature_names, fit, joined

TELLINGS, TELLING_MEMBERS = Settings(hidden=(16,), steps=1200, rate=1e-2, decay=0.6, dropout=0.1), 3
CLAIMS, CLAIM_MEMBERS = Settings(hidden=(24,), steps=600, rate=8e-3, decay=1.0, dropout=0.1), 4
JUDGED_WEIGHT = 4  # against a candidate whose verdict only follows from its event's
LEAST_JUDGED = 5  # candidates that must have a flag for it to be a feature


class Result(NamedTuple):
    """What scorers that have not seen a text make of it."""

    example: Example
    evidence: dict[Claim, Evidence]
    chances: np.ndarray  # (claims, standings)


class Fitted(NamedTuple):
    tellings: Scorer
    claims: Scorer
    results: list[Result]


def refit(examples: Sequence[Example]) -> Fitted:
    tellings, chances = _fit_tellings(examples)
    evidence = [gather_evidence(example.candidates, each) for example, each in zip(examples, chances)]
    claims, chances = _fit_claims(examples, evidence)
    return Fitted(tellings, claims, [Result(*each) for each in zip(examples, evidence, chances)])


def save(fitted: Fitted) -> None:
    save_scorer(fitted.tellings, scorer_path("tellings"))
    save_scorer(fitted.claims, scorer_path("claims"))


def _fit_tellings(examples: Sequence[Example]) -> tuple[Scorer, list[np.ndarray]]:
    rows = joined([example.rows for example in examples])
    allowed, judged = map(np.concatenate, zip(*(example.allowed() for example in examples)))
    names = feature_names(rows, judged, LEAST_JUDGED)
    table, weights = rows.table(names), np.where(judged, JUDGED_WEIGHT, 1.0) * ~allowed.all(1)
    sizes = [len(example.rows) for example in examples]
    return _by_folds(
        examples,
        sizes,
        table,
        lambda seen: fit(names, table, allowed, weights * seen, TELLINGS, TELLING_MEMBERS),
    )


def _fit_claims(
    examples: Sequence[Example], evidence: Sequence[dict[Claim, Evidence]]
) -> tuple[Scorer, list[np.ndarray]]:
    rows = joined([describe_claims(example.presence, found) for example, found in zip(examples, evidence)])
    standings = [
        e.labels.standings.get(claim, UNTRUE) for e, found in zip(examples, evidence) for claim in found
    ]
    names = feature_names(rows, np.ones(len(rows), bool), 1)
    table, allowed = rows.table(names), np.eye(len(STANDINGS), dtype=bool)[standings]
    sizes = [len(found) for found in evidence]
    return _by_folds(
        examples, sizes, table, lambda seen: fit(names, table, allowed, seen, CLAIMS, CLAIM_MEMBERS)
    )


def _by_folds(
    examples: Sequence[Example], sizes: list[int], table: np.ndarray, fit_on: Callable[[np.ndarray], Scorer]
) -> tuple[Scorer, list[np.ndarray]]:
    """The scorer of all rows, and each example's chances when its fold has a weight of nothing."""
    folds = np.repeat([example.fold for example in examples], sizes)
    scores = np.array([fit_on((folds != fold) * 1.0).apply(table) for fold in range(FOLDS)])
    unseen = softmax(scores[folds, np.arange(len(folds))])
    return fit_on(np.ones(len(folds))), np.split(unseen, np.cumsum(sizes)[:-1])
