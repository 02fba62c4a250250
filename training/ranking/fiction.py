"""Fit the weights for fiction on the model-labelled development questions, and cross-validate them by novel.

python -m training.ranking.fiction ../shared/data /tmp/libraries

Fit those for articles first. There are few questions, so a penalty holds the weights of phrases near them.
Fit the support afterwards.
"""

from collections.abc import Sequence

import numpy as np

from benchmarks.novel_answers import Labelled, folder_options, library_of, questions_by_text
from talegraph.questions.answering.conclusion import answer_of
from talegraph.questions.genres import ARTICLES, FICTION
from talegraph.questions.retrieval import ranking
from talegraph.questions.retrieval.candidates import gather
from talegraph.questions.retrieval.query import read_question
from talegraph.search.index.catalogue import Catalogue
from training.ranking import fitting
from training.ranking.fitting import ByFold, Choice, Trial

PENALTY, PHRASE_PENALTY = 3e-3, 0.03
BY_CHANCE = 0.2  # the gain of the right answer in a sentence that is not listed as evidence
# SQuAD never answers by a pronoun, and has no speech tags.
UNLIKE_ARTICLES = {"pronoun": 0.0, "one_word": 0.0, "only_speaks": -1.5, "holds_tie": 3.0}

Case = tuple[Trial, Labelled]


def make_case(catalogue: Catalogue, labelled: Labelled, fold: int) -> Case:
    candidates = gather(catalogue, read_question(labelled.question), None, "adam")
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


def main() -> None:
    options, cases = folder_options(__doc__).parse_args(), []
    for number, (text, rows) in enumerate(questions_by_text("development").items()):
        catalogue = Catalogue(library_of(options.data / text, options.libraries))
        cases += [make_case(catalogue, row, number % fitting.FOLDS) for row in rows if row.answers]
    fitting.save_weights(FICTION, fit_ranking(cases))


if __name__ == "__main__":
    main()
