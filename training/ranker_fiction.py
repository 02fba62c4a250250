"""Adapt the weights of `ask` to fiction, and cross-validate them by novel. Run training/ranker.py first.

python -m training.ranker_fiction ../shared/data /tmp/libraries

The questions are model-labelled: those of ranker_questions.tsv, and those on the benchmark's two development
novels. They give answers but not sentences, so what is maximised is the probability of all the phrases, in
any candidate sentence, that give the answer. A penalty holds each weight near its value for articles.
"""

import argparse
import csv
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import talegraph
from benchmarks.novel_answers import QUESTIONS, holds_any
from talegraph.mining.gru import log_softmax
from talegraph.questions import ranking
from talegraph.questions.answers import answer_features
from talegraph.questions.asking import Models, gather, load_models
from talegraph.questions.conclusion import answer_of
from talegraph.questions.indexes import Indexes
from talegraph.questions.keywords import search_terms
from talegraph.questions.matching import Match
from talegraph.questions.query import read_question
from talegraph.questions.retrieval import Features
from talegraph.questions.routing import class_probabilities
from talegraph.store import Store
from training.ranker import Choice, fit, save_weights

DEVELOPMENT = ("PrideAndPrejudice", "AnneOfGreenGables")
# SQuAD never answers by a pronoun, and its articles are about one person throughout.
UNLIKE_ARTICLES = {
    "phrases/pronoun": 0.0,
    "phrases/one_word": 0.0,
    "phrases/only_speaks": -1.5,
    "candidates/people": 2.0,
    "candidates/every_word": 0.0,
    "shortlist/about_others": -2.5,
}
PENALTY = 0.06
LONGEST_ANSWER = 6  # words


class Case(NamedTuple):
    """A question. Each phrase of each candidate sentence is a row, with the features of both."""

    choice: Choice
    keys: list[object]  # the same for the same answer
    sentence: np.ndarray  # of each row, into `matches`
    matches: list[Match]


def questions_by_text() -> dict[str, list[dict[str, str]]]:
    files = {f"pdnc/{novel}/novel_text.txt": QUESTIONS / f"{novel}.tsv" for novel in DEVELOPMENT}
    found: dict[str, list[dict[str, str]]] = {}
    for text, path in [*files.items(), ("", Path(__file__).with_name("ranker_questions.tsv"))]:
        for row in csv.DictReader(
            path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE
        ):
            found.setdefault(text or row["text"], []).append(row)
    return found


def library_of(text: Path, libraries: Path) -> Store:
    path = (
        libraries / f"{text.parent.name if text.stem == 'novel_text' else text.name.partition('.')[0]}.tale"
    )
    return Store(path) if path.exists() else talegraph.build(text, path).store


def make_case(indexes: Indexes, models: Models, row: dict[str, str], fold: int) -> Case:
    question = read_question(row["question"])
    terms = search_terms(question, indexes.terms)
    routed = class_probabilities(indexes.router("adam"), indexes.objects("classes"), question)
    found, features = gather(indexes, question, terms, models.embedder, routed)
    matches = [Match(question, terms, indexes.sentence(number)) for number in found.tolist()]
    phrases, columns = zip(*map(answer_features, matches))
    sentence = np.repeat(np.arange(len(matches)), list(map(len, phrases)))
    passes = {"candidates": features, "shortlist": ranking.event_features(matches)}
    rows = {f"{stage}/{name}": column[sentence] for stage in passes for name, column in passes[stage].items()}
    filled = list(filter(None, columns))
    rows |= {f"phrases/{name}": np.concatenate([each[name] for each in filled]) for name in filled[0]}
    keys, texts = zip(*(answer_of(match, phrase) for match, own in zip(matches, phrases) for phrase in own))
    right = [len(text.split()) <= LONGEST_ANSWER and holds_any(text, row["answers"]) for text in texts]
    # A sentence that names the right person without the question's words is right only by chance.
    support = (0.02 + rows["candidates/common_words"] ** 2) * (0.1 + rows["candidates/people_nearby"])
    return Case(Choice(rows, right * support, fold), list(keys), sentence, matches)


def starting_weights(names: Sequence[str]) -> dict[str, float]:
    articles = {
        f"{stage}/{name}": weight
        for stage, own in ranking.weights("articles").items()
        for name, weight in own.items()
    }
    return {name: UNLIKE_ARTICLES.get(name, articles[name]) for name in names}


def fit_cases(cases: Sequence[Case], without: str | None = None) -> dict[str, float]:
    names = [name for name in cases[0].choice.features if not (without and without in name)]
    choices = [case.choice._replace(features={n: case.choice.features[n] for n in names}) for case in cases]
    return fit(choices, PENALTY, starting_weights(names))


def is_right(case: Case, scores: np.ndarray) -> bool:
    votes: dict[object, float] = {}
    for key, weight in zip(case.keys, np.exp(log_softmax(scores))):
        votes[key] = votes.get(key, 0) + weight
    winner = max(votes, key=votes.__getitem__)
    return any(gain for key, gain in zip(case.keys, case.choice.gains) if key == winner)


def with_relevance(case: Case, scores: np.ndarray, models: Models) -> Case:
    """The rows of the leading sentences, with what the cross-encoder makes of each."""
    by_sentence = np.log(np.bincount(case.sentence, np.exp(log_softmax(scores))) + 1e-30)
    leaders = ranking.contenders(by_sentence, "fiction")
    texts = [ranking.resolved_text(case.matches[leader].sentence) for leader in leaders]
    relevance = np.zeros(len(by_sentence))
    relevance[leaders] = models.reranker.scores(case.matches[0].question.text, texts)
    rows = np.flatnonzero(np.isin(case.sentence, leaders))
    sentence = case.sentence[rows]
    features: Features = {
        "earlier": by_sentence[sentence],
        "cross_encoder": relevance[sentence],
        "within": log_softmax(scores)[rows] - by_sentence[sentence],
    }
    choice = Choice(features, case.choice.gains[rows], case.choice.fold)
    return Case(choice, [case.keys[row] for row in rows], sentence, case.matches)


def by_pass(weights: dict[str, float], stage: str) -> dict[str, float]:
    return {name.split("/")[1]: weight for name, weight in weights.items() if name.startswith(f"{stage}/")}


def report(what: str, cases: Sequence[Case], weights: Sequence[dict[str, float]]) -> list[np.ndarray]:
    scores = [ranking.weigh(case.choice.features, weights[case.choice.fold]) for case in cases]
    print(f"{what:42} {sum(map(is_right, cases, scores))} of {len(cases)} right", flush=True)
    return scores


def fit_all(cases: Sequence[Case], models: Models) -> dict[str, dict[str, float]]:
    folds = range(cases[-1].choice.fold + 2)  # the last leaves out no novel
    report(
        "with the weights for articles",
        cases,
        [starting_weights(list(cases[0].choice.features))] * len(folds),
    )
    joint = [fit_cases([case for case in cases if case.choice.fold != fold]) for fold in folds]
    scores = report("adapted on the other novels", cases, joint)
    leading = [with_relevance(case, each, models) for case, each in zip(cases, scores)]
    start = {"earlier": 1.0, "cross_encoder": 0.0, "within": 1.0}
    last = [
        fit([case.choice for case in leading if case.choice.fold != fold], PENALTY, start) for fold in folds
    ]
    report("and with the cross-encoder", leading, last)
    return {
        "candidates_without_vectors": by_pass(fit_cases(cases, without="cosine"), "candidates"),
        "candidates": by_pass(joint[-1], "candidates"),
        "phrases": by_pass(joint[-1], "phrases"),
        "shortlist": {"earlier": 1.0, "best_phrase": 1.0} | by_pass(joint[-1], "shortlist"),
        "contenders": {name: last[-1][name] for name in ("earlier", "cross_encoder")},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds pdnc and books")
    parser.add_argument("libraries", type=Path, help="a folder; missing libraries are built there")
    options = parser.parse_args()
    options.libraries.mkdir(exist_ok=True)
    models, cases = load_models(), []
    for fold, (text, rows) in enumerate(questions_by_text().items()):
        indexes = Indexes(library_of(options.data / text, options.libraries))
        cases += [make_case(indexes, models, row, fold) for row in rows]
    print(
        f"{sum(case.choice.gains.any() for case in cases)} of {len(cases)} have their answer in a candidate"
    )
    save_weights("fiction", fit_all(cases, models))


if __name__ == "__main__":
    main()
