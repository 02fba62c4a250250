"""Fit the weights by which `ask` ranks sentences and phrases, and cross-validate them by topic.

python -m training.ranker ../shared/data/squad /tmp/libraries/squad.tale

No weight belongs to a word. Each pass is fitted on the held-out scores of the pass before it, so the
figures printed are for topics that no weight has seen. The weights that are saved use every topic.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from benchmarks.squad import Asked, answer_f1, squad_questions, squad_store
from talegraph.mining.gru import log_softmax
from talegraph.questions import ranking
from talegraph.questions.answers import answer_features
from talegraph.questions.asking import gather, load_models
from talegraph.questions.conclusion import safest_phrases
from talegraph.questions.indexes import Indexes
from talegraph.questions.keywords import search_terms
from talegraph.questions.matching import Match
from talegraph.questions.query import read_question
from talegraph.questions.retrieval import Features
from talegraph.questions.routing import class_probabilities

FOLDS = 4
PENALTY = 3e-4


class Choice(NamedTuple):
    """Some candidates, and how good each is, from 0 to 1."""

    features: Features
    gains: np.ndarray
    fold: int


def fit(
    choices: Sequence[Choice], penalty: float = PENALTY, start: dict[str, float] | None = None
) -> dict[str, float]:
    """Maximise the log of the expected gain under a softmax, with a penalty for moving from `start`."""
    choices = [choice for choice in choices if len(choice.gains) > 1 and choice.gains.any()]
    names = list(choices[0].features)
    table = np.concatenate([np.array([c.features[name] for name in names], float).T for c in choices])
    gains = np.concatenate([choice.gains for choice in choices])
    sizes = np.array([len(choice.gains) for choice in choices])
    starts, scale = np.cumsum(sizes) - sizes, table.std(axis=0) + 0.1
    table /= scale
    origin = scale * [(start or {}).get(name, 0) for name in names]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        total, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * gains, starts) + 1e-30
        slope = odds / np.repeat(total, sizes) - odds * gains / np.repeat(good, sizes)
        value = np.log(total / good).mean() + penalty * np.square(weights - origin).sum()
        return value, slope @ table / len(sizes) + 2 * penalty * (weights - origin)

    best = minimize(loss, origin, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    return dict(zip(names, (best / scale).round(3).tolist()))


def fit_by_folds(choices: Sequence[Choice]) -> list[dict[str, float]]:
    """The weights for each fold, fitted without it, and last those for all."""
    return [fit([choice for choice in choices if choice.fold != fold]) for fold in range(FOLDS + 1)]


class Trial:
    """One question on its way through the passes."""

    def __init__(self, indexes: Indexes, asked: Asked, fold: int, model: object) -> None:
        self.indexes, self.asked, self.fold = indexes, asked, fold
        self.question = read_question(asked.text)
        self.terms = search_terms(self.question, indexes.terms)
        routed = class_probabilities(indexes.router("adam"), indexes.objects("classes"), self.question)
        self.found, self.features = gather(indexes, self.question, self.terms, model, routed)
        index = indexes.terms
        start, end = index.start[self.found], index.end[self.found]
        holds = np.any([(start <= position) & (position < end) for position in asked.positions], axis=0)
        self.right = holds & (index.document[self.found] == index.documents.index(asked.document))
        self.scores = np.zeros(len(self.found))

    def match(self, candidate: int) -> Match:
        return Match(self.question, self.terms, self.indexes.sentence(int(self.found[candidate])))

    def overlaps(self, match: Match, phrases: Sequence) -> np.ndarray:
        return np.array(
            [answer_f1(match.sentence.text(*phrase[:2]), self.asked.answers) for phrase in phrases]
        )


def report(stage: str, trials: Sequence[Trial]) -> None:
    hits = [trial.right[np.argsort(-trial.scores)] for trial in trials]
    first, five, anywhere = (np.mean([each[:n].any() for each in hits]) for n in (1, 5, None))
    print(
        f"{stage:28} first {first:.3f}   in five {five:.3f}   among the candidates {anywhere:.3f}", flush=True
    )


def fit_candidates(trials: Sequence[Trial], stage: str) -> dict[str, float]:
    def kept(trial: Trial) -> Features:
        return {
            name: column
            for name, column in trial.features.items()
            if stage == "candidates" or "cosine" not in name
        }

    weights = fit_by_folds([Choice(kept(trial), trial.right, trial.fold) for trial in trials])
    for trial in trials:
        trial.scores = log_softmax(ranking.weigh(kept(trial), weights[trial.fold]))
    report(stage, trials)
    return weights[-1]


def fit_phrases(trials: Sequence[Trial]) -> list[dict[str, float]]:
    cases = []
    for trial in (trial for trial in trials if trial.right.any()):
        match = trial.match(int(trial.right.argmax()))
        phrases, features = answer_features(match)
        if phrases:
            cases.append((phrases, features, trial.overlaps(match, phrases), trial.fold))
    weights = fit_by_folds([Choice(features, overlaps**3, fold) for _, features, overlaps, fold in cases])
    reached = [
        overlaps[phrases.index(safest_phrases(phrases, ranking.weigh(features, weights[fold]))[0][0])]
        for phrases, features, overlaps, fold in cases
    ]
    ceiling = np.mean([overlaps.max() for _, _, overlaps, _ in cases])
    print(
        f"{'phrases':28} F1 in the right sentence {np.mean(reached):.3f}, at best {ceiling:.3f}", flush=True
    )
    return weights


def fit_later_pass(
    stage: str, trials: Sequence[Trial], chosen: list[np.ndarray], features: list[Features]
) -> dict:
    cases = list(zip(trials, chosen, features))
    weights = fit_by_folds([Choice({"earlier": t.scores[c], **f}, t.right[c], t.fold) for t, c, f in cases])
    for trial, candidates, columns in cases:
        trial.scores = ranking.rescore(trial.scores, candidates, columns, weights[trial.fold])
    report(stage, trials)
    return weights[-1]


def shortlist_features(trial: Trial, chosen: np.ndarray, phrase_weights: dict[str, float]) -> Features:
    matches = [trial.match(candidate) for candidate in chosen]
    return ranking.shortlist_features([ranking.weigh_phrases(match, phrase_weights) for match in matches])


def relevance(trial: Trial, chosen: np.ndarray, model: object) -> Features:
    texts = [ranking.resolved_text(trial.match(candidate).sentence) for candidate in chosen]
    return {"cross_encoder": model.scores(trial.question.text, texts) if len(texts) > 1 else np.zeros(1)}


def fit_all(trials: Sequence[Trial], cross_encoder: object) -> dict[str, dict[str, float]]:
    fitted = {stage: fit_candidates(trials, stage) for stage in ("candidates_without_vectors", "candidates")}
    phrases = fit_phrases(trials)
    fitted["phrases"] = phrases[-1]
    chosen = [ranking.shortlist(trial.scores, "articles") for trial in trials]
    features = [shortlist_features(trial, each, phrases[trial.fold]) for trial, each in zip(trials, chosen)]
    fitted["shortlist"] = fit_later_pass("shortlist", trials, chosen, features)
    chosen = [each[ranking.contenders(trial.scores[each], "articles")] for trial, each in zip(trials, chosen)]
    features = [relevance(trial, each, cross_encoder) for trial, each in zip(trials, chosen)]
    fitted["contenders"] = fit_later_pass("contenders", trials, chosen, features)
    return fitted


def save_weights(genre: str, weights: dict[str, dict[str, float]]) -> None:
    both = json.loads(ranking.WEIGHTS.read_bytes()) | {genre: weights}
    ranking.WEIGHTS.write_text(json.dumps(both, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("squad", type=Path)
    parser.add_argument("library", type=Path, help="built here if it is missing")
    parser.add_argument("--every", type=int, default=3, help="use only every nth question")
    options = parser.parse_args()
    indexes, models = Indexes(squad_store(options.squad, options.library)), load_models()
    if models.warnings:
        parser.error(models.warnings[0])
    questions = squad_questions(options.squad)[:: options.every]
    topics = sorted({asked.topic for asked in questions})
    trials = [
        Trial(indexes, asked, topics.index(asked.topic) % FOLDS, models.embedder) for asked in questions
    ]
    save_weights("articles", fit_all(trials, models.reranker))


if __name__ == "__main__":
    main()
