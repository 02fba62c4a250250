"""Fit the weights for fiction on the model-labelled development questions, and cross-validate them by novel.

python -m training.ranking.fiction ../shared/data /tmp/libraries

Fit those for articles first. There are few questions, so a penalty holds the weights of phrases near them.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.novel_answers import Labelled, library_of, questions_by_text, summary
from talegraph.questions.answering.conclusion import answer_of, conclude, proposals, source_first
from talegraph.questions.answering.support import support_features
from talegraph.questions.genres import ARTICLES, FICTION, Genre
from talegraph.questions.models import Models, load_models
from talegraph.questions.retrieval import ranking
from talegraph.questions.retrieval.candidates import gather
from talegraph.questions.retrieval.query import read_question
from talegraph.questions.retrieval.ranking import Ranked
from talegraph.search.index.catalogue import Catalogue
from training.ranking import fitting
from training.ranking.fitting import ByFold, Choice, Trial

PENALTY, PHRASE_PENALTY = 3e-3, 0.03
BY_CHANCE = 0.2  # the gain of the right answer in a sentence that is not listed as evidence
# SQuAD never answers by a pronoun, and has no speech tags.
UNLIKE_ARTICLES = {"pronoun": 0.0, "one_word": 0.0, "only_speaks": -1.5, "holds_tie": 3.0}
NO_ANSWER_REPEATS = 3  # there are few questions without an answer
PASSAGES = 5

Case = tuple[Trial, Labelled]


def make_case(catalogue: Catalogue, models: Models, labelled: Labelled, fold: int) -> Case:
    candidates = gather(catalogue, read_question(labelled.question), models.embedder, "adam")
    index, text = catalogue.index, catalogue.document(catalogue.index.documents[0]).text
    passages = (text[index.start[each] : index.end[each]] for each in candidates.sentences)
    return Trial(candidates, np.array([*map(labelled.is_supported_by, passages)]), fold), labelled


def among_phrases(trial: Trial, labelled: Labelled, chosen: np.ndarray) -> Choice:
    """One choice among all the phrases of some sentences, each with its sentence's score."""
    tables, gains = [], []
    for each in chosen:
        phrases, features = trial.phrases(each)
        tables += [features | {"sentence": np.full(len(phrases), trial.scores[each])}] if phrases else []
        answers = (answer_of(trial.match(each), phrase)[1] for phrase in phrases)
        gains += [labelled.is_answered_by(text) * max(trial.right[each], BY_CHANCE) for text in answers]
    joined = {name: np.concatenate([table[name] for table in tables]) for name in next(iter(tables), ())}
    return Choice(joined, np.array(gains, float), trial.fold)


def fit_ranking(cases: Sequence[Case]) -> dict[str, ByFold]:
    trials = [trial for trial, _ in cases]
    fitted = fitting.fit_first_pass(trials, PENALTY)
    chosen = [ranking.shortlist_of(trial.candidates, trial.scores, FICTION) for trial in trials]
    choices = [among_phrases(*case, own) for case, own in zip(cases, chosen)]
    start = {name: 0.7 * weight for name, weight in ARTICLES.weights["phrases"].items()}
    fitted["phrases"] = phrases = fitting.fit_by_folds(
        choices, PHRASE_PENALTY, start | UNLIKE_ARTICLES | {"sentence": 1.0}
    )
    for weights in phrases:
        del weights["sentence"]
    tables = [ranking.shortlist_features(trial.weighed(own, phrases)) for trial, own in zip(trials, chosen)]
    fitted["shortlist"] = fitting.fit_later_pass(trials, chosen, tables, PENALTY)
    fitting.report("shortlist", trials)
    return fitted


def without_fold(fold: int, fitted: dict[str, ByFold]) -> Genre:
    return replace(FICTION, weights={stage: by[fold] for stage, by in fitted.items()})


def fit_support(cases: Sequence[Case], rankings: Sequence[list[Ranked]]) -> ByFold:
    """A choice between the likeliest answer and a row of zeros, which is logistic regression."""
    choices = []
    for (trial, labelled), ranked in zip(cases, rankings):
        for text, backing in islice(proposals(ranked, FICTION), 1):
            features = {name: np.append(value, 0) for name, value in support_features(backing).items()}
            right = labelled.is_answered_by(text)
            choice = Choice(features, np.array([right, not right], float), trial.fold)
            choices += [choice] * (1 if labelled.answers else NO_ANSWER_REPEATS)
    return fitting.fit_by_folds(choices, PENALTY)


def fit_all(cases: Sequence[Case], models: Models) -> dict[str, ByFold]:
    """Also prints how the whole of `ask` does on each novel with the weights that were fitted without it."""
    fitted = fit_ranking([(trial, labelled) for trial, labelled in cases if labelled.answers])
    rankings = [
        ranking.rank(trial.candidates, without_fold(trial.fold, fitted), models, PASSAGES)[1]
        for trial, _ in cases
    ]
    fitted["support"] = fit_support(cases, rankings)
    counts = Counter[str]()
    for (trial, labelled), ranked in zip(cases, rankings):
        answer = conclude(ranked, without_fold(trial.fold, fitted), models)
        passages = [each.weighed.match.sentence.passage().text for each in source_first(ranked, answer)]
        counts += labelled.outcome(answer.text if answer else None, passages[:PASSAGES])
    print(summary(counts))
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds pdnc, books and relations")
    parser.add_argument("libraries", type=Path, help="a folder; missing libraries are built there")
    options = parser.parse_args()
    models, cases = load_models(FICTION), []
    if models.warnings:
        parser.error(models.warnings[0])
    for number, (text, rows) in enumerate(questions_by_text("development").items()):
        catalogue = Catalogue(library_of(options.data / text, options.libraries))
        cases += [make_case(catalogue, models, row, number % fitting.FOLDS) for row in rows]
    fitting.save_weights(FICTION, fit_all(cases, models))


if __name__ == "__main__":
    main()
