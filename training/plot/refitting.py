"""The scorers, each fitted once for every fold that is left out and once on everything."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Features, Scorer, softmax, stack
from talegraph.story.plot.candidates import Claim
from talegraph.story.plot.deciding import Finding, finding_of, may_be_shown
from talegraph.story.plot.evidence import Evidence, gather_evidence
from talegraph.story.plot.features.citations import describe_citations, worth_citing
from talegraph.story.plot.features.claims import UNTRUE, describe_claims
from talegraph.story.plot.scoring import SCORERS, is_of_the_story, scorer_path
from talegraph.story.plot.weddings import WEDDING_FEATURES, are_courted, with_weddings
from training.cast.corpora import FOLDS
from training.fitting import Settings, fit_classes, save_scorer
from training.plot.examples import Example
from training.plot.tellings import Tellings, pruned

CLAIMS, CLAIM_MEMBERS = Settings(hidden=(32,), steps=800, rate=8e-3, decay=1.0, dropout=0.55), 4
TEMPTING_WEIGHT = 2.5  # of an event that is listed as feared, rumoured or refused
SHORT_TEXT_WEIGHT = 0.4
SCARCE_KINDS, SCARCE_WEIGHT = ("marry", "kill", "refuse"), 2  # they matter much, and have few labels
WEDDINGS = Settings(hidden=(), steps=300, rate=2e-2, decay=0.1, dropout=0.05)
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
    verdicts = _split(softmax(_unseen(scores, data.folds)), [len(each.candidates) for each in examples])
    weighed = [
        (example, evidence)
        for example, chances in zip(examples, verdicts)
        if example.candidates and (evidence := gather_evidence(example.presence, example.candidates, chances))
    ]
    claims, weddings, standings = fit_claims(weighed)
    citations, grades = fit_citations(weighed)
    findings = {
        example: _findings(example, list(evidence.values()), *chances)
        for (example, evidence), *chances in zip(weighed, standings, grades)
    }
    wordings, tellings = data.fit(None)
    results = [Result(each, findings.get(each, [])) for each in examples if each.fold >= 0]
    return Fitted((pruned(wordings), tellings, claims, weddings, citations), results)


def save(fitted: Fitted) -> None:
    for name, scorer in zip(SCORERS, fitted.scorers):
        save_scorer(scorer, scorer_path(name))


Weighed = Sequence[tuple[Example, dict[Claim, Evidence]]]


def fit_claims(weighed: Weighed) -> tuple[Scorer, Scorer, list[np.ndarray]]:
    """The scorers of claims and of weddings, and each example's chances when its fold is left out."""
    features = joined([describe_claims(example.presence, evidence) for example, evidence in weighed])
    rows = [(each.labels, claim) for each, evidence in weighed for claim in evidence]
    labels = np.array([-1 if claim in own.open else own.standings.get(claim, UNTRUE) for own, claim in rows])
    weights = np.array([_weight(example, claim) for example, evidence in weighed for claim in evidence])
    sizes, courted = [len(evidence) for _, evidence in weighed], are_courted(features)
    folds = np.repeat([example.fold for example, _ in weighed], sizes)
    claims, scores = by_folds(features, labels, weights * (labels >= 0), folds, CLAIMS, CLAIM_MEMBERS)
    few = {name: features[name] for name in WEDDING_FEATURES}
    weddings, odds = by_folds(few, labels > UNTRUE, 1.0 * (courted & (labels >= 0)), folds, WEDDINGS)
    return claims, weddings, _split(with_weddings(softmax(scores), courted, odds[:, 0]), sizes)


def _weight(example: Example, claim: Claim) -> float:
    return (
        (TEMPTING_WEIGHT if example.labels.standings.get(claim) == UNTRUE else 1)
        * (1 if example.corpus == "novels" else SHORT_TEXT_WEIGHT)
        * (SCARCE_WEIGHT if claim.kind in SCARCE_KINDS else 1)
    )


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
    sizes, grades = [len(each) for each in labels], np.concatenate(labels)
    folds = np.repeat([example.fold for example, _ in weighed], sizes)
    scorer, scores = by_folds(
        joined(features), grades, 1.0 * (grades >= 0), folds, CITATIONS, CITATION_MEMBERS
    )
    return scorer, _split(softmax(scores), sizes)


def _findings(
    example: Example, evidence: Sequence[Evidence], standings: np.ndarray, grades: np.ndarray
) -> list[Finding]:
    worth = _split(worth_citing(grades), [len(found.tokens) for found in evidence])
    return [
        finding_of(found, row, own)
        for found, row, own in zip(evidence, standings, worth)
        if may_be_shown(row) and is_of_the_story(example.presence, found.claim)
    ]


def by_folds(
    features: Features,
    labels: np.ndarray,
    weights: np.ndarray,
    folds: np.ndarray,
    settings: Settings,
    members: int = 1,
) -> tuple[Scorer, np.ndarray]:
    """The scorer of all rows that have a weight, and each row's log odds when its fold is left out.

    Labels are few, so several networks may be fitted and their log odds averaged.
    """
    names = tuple(features)
    table = stack(features, names)

    def fit(left_out: int | None) -> Scorer:
        rows = (weights > 0) & (folds != left_out)
        seeded = (settings._replace(seed=seed) for seed in range(members))
        fitted = [fit_classes(names, table[rows], labels[rows], weights[rows], each) for each in seeded]
        return _average(fitted) if members > 1 else fitted[0]

    return fit(None), _unseen(np.array([fit(fold).apply(table) for fold in range(FOLDS)]), folds)


def joined(parts: Sequence[Features]) -> Features:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _unseen(scores: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """From scores (folds, rows, classes), each row's by the scorer that left its fold out."""
    return scores[folds, np.arange(len(folds))]


def _split(rows: np.ndarray, sizes: Sequence[int]) -> list[np.ndarray]:
    return np.split(rows, np.cumsum(sizes)[:-1])


def _average(scorers: Sequence[Scorer]) -> Scorer:
    """Networks of one hidden layer, side by side as a wider one."""
    hidden, last = zip(*(scorer.layers for scorer in scorers))
    first = np.hstack([weights for weights, _ in hidden]), np.hstack([biases for _, biases in hidden])
    second = np.vstack([weights for weights, _ in last]) / len(scorers), np.mean([b for _, b in last], 0)
    return Scorer(scorers[0].names, (first, second))
