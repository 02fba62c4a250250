"""Fit all that `ask` needs for fiction on the model-labelled questions, and cross-validate it by book.

python -m training.ranking.fiction ../shared/data /tmp/libraries

Each stage learns from what the stage before it gives for books that it has not seen.
"""

from collections.abc import Sequence

import numpy as np

from benchmarks.novel_answers import folder_options
from talegraph.questions.aggregation import choosing
from talegraph.questions.aggregation.answers import is_news
from talegraph.questions.aggregation.choosing import Choice, Scorers
from talegraph.questions.genres import FICTION
from training.fitting import save_scorer
from training.ranking import fitting
from training.ranking.fitting import FOLDS, ByFold, Trial
from training.ranking.novels import PARTS, TALE, Example, asked_in, example_of, supports
from training.ranking.pooling import fit_pooled

PENALTY = 3e-3
BY_CHANCE = 0.2  # the gain of the right answer in a sentence that is not among those listed as evidence
THRESHOLDS = (0.5, 0.55, 0.6, 0.65, 0.7, 0.8)


def gains(example: Example) -> np.ndarray:
    listed = example.supports[example.tables.candidate]
    return example.right * (np.maximum(listed, BY_CHANCE) if (listed & example.right).any() else 1.0)


def fit_scorers(examples: Sequence[Example]) -> Scorers:
    return fit_pooled([each.tables for each in examples], [*map(gains, examples)])


def fit_passages(examples: Sequence[Example], choices: Sequence[Choice]) -> ByFold:
    cases = [(each, choice) for each, choice in zip(examples, choices) if each.labelled.evidence]
    tables = [choosing.sentence_features(choice, each.read) for each, choice in cases]
    trials = [Trial({}, each.supports, each.fold, each.scores) for each, _ in cases]
    weights = fitting.fit_later_pass(trials, [each.read for each, _ in cases], tables, PENALTY)
    fitting.report("answers", trials)
    return weights


def report(examples: Sequence[Example], choices: Sequence[Choice]) -> None:
    """What `ask` would answer about the novels, at each least confidence."""
    rows = []
    for each, choice in zip(examples, choices):
        text = each.wordings[choice.best]
        confidence = 1 if each.told else choice.confidence * is_news(text, each.labelled.question)
        if not each.text.startswith(TALE):
            rows.append(
                (confidence, each.labelled.is_answered_by(each.told or text), bool(each.labelled.answers))
            )
    confidences, right, has_answer = map(np.array, zip(*rows))
    print(f"{has_answer.sum()} questions with an answer, whose likeliest is right for {right.sum()}")
    for threshold in THRESHOLDS:
        given = confidences >= threshold
        print(
            f"from {threshold:.2f}: {right[given].sum()} of {(given & has_answer).sum()} answers are right; "
            f"{(given & ~has_answer).sum()} of {(~has_answer).sum()} questions without an answer get one"
        )


def fit_answers(examples: Sequence[Example], first_pass: dict[str, ByFold]) -> None:
    by_fold = [fit_scorers([each for each in examples if each.fold != fold]) for fold in range(FOLDS + 1)]
    choices = [choosing.choose(each.tables, by_fold[each.fold]) for each in examples]
    report(examples, choices)
    fitting.save_weights(FICTION, first_pass | {"answers": fit_passages(examples, choices)})
    for scorer, path in zip(by_fold[-1], choosing.SCORER_FILES):
        save_scorer(scorer, path)


def main() -> None:
    options = folder_options(__doc__).parse_args()
    with_evidence = (a for a in asked_in(PARTS[:1], options.data, options.libraries) if a.labelled.evidence)
    trials = [Trial(asked.candidates.features, supports(asked), asked.fold) for asked in with_evidence]
    first_pass = fitting.fit_first_pass(trials, PENALTY)
    everything = asked_in(PARTS, options.data, options.libraries)
    examples = (example_of(asked, first_pass["without_vectors"][asked.fold]) for asked in everything)
    fit_answers([*filter(None, examples)], first_pass)


if __name__ == "__main__":
    main()
