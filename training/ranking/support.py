"""Fit the chance that a short answer about a novel is right, and show what each threshold would give.

python -m training.ranking.support ../shared/data /tmp/libraries

Fit the weights for fiction first.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.novel_answers import Labelled, folder_options, library_of, questions_by_text
from talegraph.questions.answering.conclusion import proposals
from talegraph.questions.answering.support import is_beside_the_point, support_features
from talegraph.questions.genres import FICTION
from talegraph.questions.models import Models
from talegraph.questions.retrieval.candidates import gather
from talegraph.questions.retrieval.first_pass import Features
from talegraph.questions.retrieval.query import read_question
from talegraph.questions.retrieval.ranking import rank, weigh
from talegraph.search.index.catalogue import Catalogue
from training.ranking import fitting

PENALTY = 3e-3
THRESHOLDS = (0.5, 0.6, 0.65, 0.7, 0.8)


class Example(NamedTuple):
    """One of a question's likeliest answers."""

    question: Labelled
    features: Features
    right: bool
    fold: int


def examples_of(catalogue: Catalogue, rows: Sequence[Labelled], fold: int) -> Iterator[Example]:
    for row in rows:
        candidates = gather(catalogue, read_question(row.question), None, "adam")
        ranked = rank(candidates, FICTION, Models(), limit=1)[1] if candidates else []
        for backing in proposals(ranked, FICTION):
            if not is_beside_the_point(backing):
                yield Example(row, support_features(backing), row.is_answered_by(backing.text), fold)


def fit_support(examples: Sequence[Example]) -> fitting.ByFold:
    """A choice between the answer and a row of zeros, which is logistic regression."""
    choices = [
        fitting.Choice(
            {name: np.append(value, 0) for name, value in features.items()},
            np.array([right, not right], float),
            fold,
        )
        for _, features, right, fold in examples
    ]
    return fitting.fit_by_folds(choices, PENALTY)


def report(examples: Sequence[Example], weights: fitting.ByFold) -> None:
    """Each novel is judged with the weights that were fitted without it."""
    odds = np.concatenate([weigh(each.features, weights[each.fold]) for each in examples])
    best = list({examples[row].question: row for row in np.argsort(odds)}.values())
    odds, right = odds[best], np.array([examples[row].right for row in best])
    for threshold in THRESHOLDS:
        given = 1 / (1 + np.exp(-odds)) >= threshold
        print(f"from {threshold:.2f}: {right[given].sum()} of {given.sum()} answers are right")


def main() -> None:
    options, examples = folder_options(__doc__).parse_args(), []
    for number, (text, rows) in enumerate(questions_by_text("development").items()):
        catalogue = Catalogue(library_of(options.data / text, options.libraries))
        examples += examples_of(catalogue, rows, number % fitting.FOLDS)
    weights = fit_support(examples)
    report(examples, weights)
    fitting.save_weights(FICTION, {"support": weights})


if __name__ == "__main__":
    main()
