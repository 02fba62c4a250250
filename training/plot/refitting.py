"""The four scorers, each fitted once for every fold that is left out and once on everything."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Features, Scorer, softmax, stack
from talegraph.story.plot.candidates import Claim
from talegraph.story.plot.citing import describe_citations, worth_citing
from talegraph.story.plot.claim_features import UNTRUE, WEDDING, describe_claims
from talegraph.story.plot.deciding import Finding, finding_of, may_be_shown
from talegraph.story.plot.evidence import Evidence, gather_evidence
from talegraph.story.plot.scoring import SCORERS, scorer_path
from training.cast.corpora import FOLDS
from training.fitting import Settings, fit_classes, save_scorer
from training.plot.examples import Example
from training.plot.tellings import Tellings, pruned

CLAIMS, CLAIM_MEMBERS = Settings(hidden=(24,), steps=800, rate=8e-3, decay=1.0, dropout=0.3), 4
WEDDING_WEIGHT = 6  # weddings are few beside the marriages that "his wife" gives away
CITATIONS, CITATION_MEMBERS = Settings(hidden=(16,), steps=400, rate=1e-2, decay=0.5), 2


class Result(NamedTuple):
    """What scorers that have not seen a text make of it."""

    example: Example
    findings: list[Finding]


class Fitted(NamedTuple):
    scorers: Sequence[Scorer]  # in the order of SCORERS
    results: list[Result]


def refit(examples: Sequence[Example]) -> Fitted:
    data = Tellings(examples)
    scores = np.array([data.scores(*data.fit(fold)) for fold in range(FOLDS)])
    verdicts = _unseen(scores, data.folds, [len(each.candidates) for each in examples])
    weighed = [
        (example, evidence)
        for example, chances in zip(examples, verdicts)
        if example.candidates and (evidence := gather_evidence(example.candidates, chances))
    ]
    claims, standings = fit_claims(weighed)
    citations, grades = fit_citations(weighed)
    findings = {
        example: _findings(list(evidence.values()), *chances)
        for (example, evidence), *chances in zip(weighed, standings, grades)
    }
    wordings, tellings = data.fit(None)
    results = [Result(each, findings.get(each, [])) for each in examples if each.fold >= 0]
    return Fitted((pruned(wordings), tellings, claims, citations), results)


def save(fitted: Fitted) -> None:
    for name, scorer in zip(SCORERS, fitted.scorers):
        save_scorer(scorer, scorer_path(name))


Weighed = Sequence[tuple[Example, dict[Claim, Evidence]]]


def fit_claims(weighed: Weighed) -> tuple[Scorer, list[np.ndarray]]:
    features = [describe_claims(example.presence, evidence) for example, evidence in weighed]
    labels = [
        [-1 if claim in each.labels.open else each.labels.standings.get(claim, UNTRUE) for claim in evidence]
        for each, evidence in weighed
    ]
    return _by_folds(weighed, features, labels, CLAIMS, CLAIM_MEMBERS)


def fit_citations(weighed: Weighed) -> tuple[Scorer, list[np.ndarray]]:
    """Only the tellings of events that happen teach it."""
    features = [
        describe_citations(example.presence, list(evidence.values())) for example, evidence in weighed
    ]
    labels = [
        [
            example.grade(candidate) if example.labels.standings.get(claim, UNTRUE) != UNTRUE else -1
            for claim, found in evidence.items()
            for candidate in found.candidates
        ]
        for example, evidence in weighed
    ]
    return _by_folds(weighed, features, labels, CITATIONS, CITATION_MEMBERS)


def _findings(evidence: Sequence[Evidence], standings: np.ndarray, grades: np.ndarray) -> list[Finding]:
    worth = np.split(worth_citing(grades), np.cumsum([len(found.tokens) for found in evidence])[:-1])
    return [finding_of(*each) for each in zip(evidence, standings, worth) if may_be_shown(each[1])]


def _by_folds(
    weighed: Weighed,
    features: Sequence[Features],
    labels: Sequence[Sequence[int]],
    settings: Settings,
    members: int,
) -> tuple[Scorer, list[np.ndarray]]:
    """The scorer of all rows, and each example's chances when its fold is left out. A label of -1 is none.

    Labels are few, so several networks are fitted and their log odds averaged.
    """
    names, sizes, classes = tuple(features[0]), [len(each) for each in labels], np.concatenate(labels)
    table = np.concatenate([stack(each, names) for each in features])
    weights = (
        1 + (WEDDING_WEIGHT - 1) * table[:, names.index(WEDDING)] if WEDDING in names else np.ones(len(table))
    )
    folds = np.repeat([example.fold for example, _ in weighed], sizes)

    def fit(left_out: int | None) -> Scorer:
        rows = (classes >= 0) & (folds != left_out)
        seeded = (settings._replace(seed=seed) for seed in range(members))
        return _average(
            [
                fit_classes(names, table[rows], classes[rows], weights[rows].astype(float), each)
                for each in seeded
            ]
        )

    return fit(None), _unseen(np.array([fit(fold).apply(table) for fold in range(FOLDS)]), folds, sizes)


def _unseen(scores: np.ndarray, folds: np.ndarray, sizes: Sequence[int]) -> list[np.ndarray]:
    """From scores (folds, rows, classes), each row's chances by the scorer that left its fold out."""
    return np.split(softmax(scores[folds, np.arange(len(folds))]), np.cumsum(sizes)[:-1])


def _average(scorers: Sequence[Scorer]) -> Scorer:
    """Networks of one hidden layer, side by side as a wider one."""
    hidden, last = zip(*(scorer.layers for scorer in scorers))
    first = np.hstack([weights for weights, _ in hidden]), np.hstack([biases for _, biases in hidden])
    second = np.vstack([weights for weights, _ in last]) / len(scorers), np.mean([b for _, b in last], 0)
    return Scorer(scorers[0].names, (first, second))
