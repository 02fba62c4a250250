"""Fit the weights for articles on SQuAD, and cross-validate them by topic.

python -m training.ranking.articles ../shared/data/squad /tmp/libraries/squad.tale
"""

import argparse
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.squad import Asked, answer_f1, squad_questions, squad_store
from talegraph.questions.answering.answers import answer_features
from talegraph.questions.answering.conclusion import safest_phrases
from talegraph.questions.genres import ARTICLES, CONTENDERS
from talegraph.questions.models import Models, load_models
from talegraph.questions.retrieval import ranking
from talegraph.questions.retrieval.candidates import Candidates, gather
from talegraph.questions.retrieval.query import read_question
from talegraph.search.index.catalogue import Catalogue
from training.ranking import fitting
from training.ranking.fitting import ByFold, Choice, Trial

PENALTY = 3e-4


class PhraseTrial(Trial):
    """It reads each sentence only once."""

    def __init__(self, candidates: Candidates, right: np.ndarray, fold: int) -> None:
        super().__init__(candidates.features, right, fold)
        self.match = cache(candidates.match)
        self.phrases = cache(lambda candidate: answer_features(self.match(candidate)))

    def weighed(self, chosen: np.ndarray, by: ByFold) -> list[ranking.Weighed]:
        return [
            ranking.weigh_phrases(self.match(each), *self.phrases(each), by[self.fold]) for each in chosen
        ]


def make_trial(catalogue: Catalogue, models: Models, asked: Asked, fold: int) -> PhraseTrial:
    candidates = gather(catalogue, read_question(asked.text), models.embedder, "adam")
    right = [catalogue.index.sentence_at(asked.document, position) for position in asked.positions]
    return PhraseTrial(candidates, np.isin(candidates.sentences, right), fold)


def fit_phrases(trials: Sequence[PhraseTrial], questions: Sequence[Asked]) -> ByFold:
    """In the right sentence. Cubing its F1 keeps a phrase that is half right from counting for much."""
    cases = []
    for trial, asked in zip(trials, questions):
        if trial.right.any():
            sentence = trial.match(int(trial.right.argmax())).sentence
            phrases, features = trial.phrases(int(trial.right.argmax()))
            overlaps = np.array([answer_f1(sentence.text(*phrase[:2]), asked.answers) for phrase in phrases])
            cases += [(phrases, Choice(features, overlaps, trial.fold))] if phrases else []
    weights = fitting.fit_by_folds([choice._replace(gains=choice.gains**3) for _, choice in cases], PENALTY)
    reached = []
    for phrases, (features, overlaps, fold) in cases:
        chosen, _ = safest_phrases(phrases, ranking.weigh(features, weights[fold]))[0]
        reached.append(overlaps[phrases.index(chosen)])
    print(f"{'phrases':16} F1 in the right sentence {np.mean(reached):.3f}", flush=True)
    return weights


def fit_all(trials: Sequence[PhraseTrial], questions: Sequence[Asked], models: Models) -> dict[str, ByFold]:
    fitted = fitting.fit_first_pass(trials, PENALTY)
    fitted["phrases"] = phrases = fit_phrases(trials, questions)
    chosen = [np.sort(ARTICLES.shortlist.leaders(trial.scores)) for trial in trials]
    tables = [ranking.shortlist_features(trial.weighed(own, phrases)) for trial, own in zip(trials, chosen)]
    fitted["shortlist"] = fitting.fit_later_pass(trials, chosen, tables, PENALTY)
    fitting.report("shortlist", trials)
    chosen = [own[CONTENDERS.leaders(trial.scores[own])] for trial, own in zip(trials, chosen)]
    contested = [(trial, own) for trial, own in zip(trials, chosen) if len(own) > 1]
    tables = [ranking.relevance_features(trial.weighed(own, phrases), models) for trial, own in contested]
    fitted["contenders"] = fitting.fit_later_pass(*zip(*contested), tables, PENALTY)
    fitting.report("contenders", trials)
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("squad", type=Path)
    parser.add_argument("library", type=Path, help="built here if it is missing")
    parser.add_argument("--every", type=int, default=3, help="use only every nth question")
    options = parser.parse_args()
    catalogue, models = Catalogue(squad_store(options.squad, options.library)), load_models(ARTICLES)
    if models.warnings:
        parser.error(models.warnings[0])
    questions = squad_questions(options.squad)[:: options.every]
    topics = sorted({asked.topic for asked in questions})
    trials = [
        make_trial(catalogue, models, each, topics.index(each.topic) % fitting.FOLDS) for each in questions
    ]
    fitting.save_weights(ARTICLES, fit_all(trials, questions, models))


if __name__ == "__main__":
    main()
