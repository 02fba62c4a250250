"""Refit an edge's confidence, hearer and significance, and print how they do on books that were left out.

    python -m training.edges.fitting DATA

training/data/README.md describes the labels.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from talegraph.cast import find_cast
from talegraph.english.verbs.retellings import retellings
from talegraph.events import find_events
from talegraph.labels import confidence, hearers, significance
from talegraph.labels.default import label_in_context
from talegraph.labels.triples import candidate_triples
from talegraph.labels.triples.referents import quote_at, referents_of
from talegraph.labels.weighing import SparseFeatures
from talegraph.models.scorers import Scorer, sigmoid
from training.books import LABELS, Shelf, read_rows, shelf_options
from training.cast import corpora
from training.edges.hearers import judged_hearers
from training.fitting import save_scorer

CHANCE_OF_GRADE = 0.01, 0.05, 0.2, 0.5, 0.85  # that a retelling mentions it
PHRASE_WEIGHT = 25  # a graded phrase counts as so many graded edges
CORPUS_WEIGHT = 1250  # and a corpus of speeches as so many speeches
CONFIDENCE_FREEDOM, HEARER_FREEDOM, SIGNIFICANCE_FREEDOM = 0.7, 0.2, 0.5  # scikit-learn's C
SHORTEST_STORY = 3000  # characters; a sketch has too few speeches to tell who its speakers are
FOLDS = 7


class Example(NamedTuple):
    features: SparseFeatures
    chance: float
    book: str = ""
    weight: float = 1
    at_random: bool = False


def judged_edges(shelf: Shelf) -> tuple[list[Example], list[Example]]:
    """Examples for each scorer, from those of the judged edges that are still found."""
    readings, grades = [], []
    for book, rows in groupby(read_rows(LABELS / "edges/judged.tsv"), itemgetter("book")):
        judged = {(int(row["verb"]), int(row["source"]), int(row["target"])): row for row in rows}
        document, reading = shelf.book(book)
        tokens, cast = reading.tokens, find_cast(document, reading)
        triples = candidate_triples(tokens, cast, referents_of(tokens, cast), enumerate(find_events(tokens)))
        for triple, label in zip(triples, label_in_context(tokens, [each.use for each in triples])):
            event = triple.use.event
            verb, source, target = tokens.start[[event.token, triple.agent.token, triple.patient.token]]
            if event.status != "asserted" or not (row := judged.pop((verb, source, target), None)):
                continue
            features = confidence.reading_features(tokens, cast, triple)
            readings.append(Example(features, row["right"] == "yes", book, 1, row["drawn"] == "random"))
            if row["grade"]:
                spoken = quote_at(cast.quotes, event.token) is not None
                features = significance.edge_features(tokens, triple, label.word, spoken=spoken)
                grades.append(Example(features, CHANCE_OF_GRADE[int(row["grade"])], book))
    return readings, grades


def heard_speeches(shelf: Shelf) -> list[Example]:
    """Together, the stories' crowded scenes weigh as much as the novels', which are more and easier."""
    stories = (story for story in corpora.all_stories() if len(story.text) > SHORTEST_STORY)
    examples = []
    for texts in corpora.read_pdnc(shelf), (corpora.label_story(shelf, story) for story in stories):
        judged = [
            Example(features, is_right, text.name)
            for text in texts
            for features, is_right in judged_hearers(text.book[1].tokens, find_cast(*text.book), text.labels)
        ]
        examples += [each._replace(weight=CORPUS_WEIGHT / len(judged)) for each in judged]
    return examples


def graded_phrases() -> Iterator[Example]:
    for row in read_rows(LABELS / "edges/phrases.tsv"):
        label, _ = retellings().get(row["phrase"], (row["phrase"], ""))
        features = significance.phrase_features(row["phrase"], label)
        yield Example(features, CHANCE_OF_GRADE[int(row["grade"])], weight=PHRASE_WEIGHT)


def fit(examples: Sequence[Example], freedom: float) -> Scorer:
    """A logistic regression, in which each example is a yes and a no, weighted by its chance."""
    support: Counter[str] = Counter()
    for each in examples:
        support.update({name: ceil(each.weight) for name, value in each.features.items() if value})
    columns = DictVectorizer()
    kept = [{name: value for name, value in each.features.items() if support[name] > 2} for each in examples]
    weights = [each.weight * each.chance for each in examples]
    weights += [each.weight * (1 - each.chance) for each in examples]
    model = LogisticRegression(C=freedom, max_iter=2000)
    model.fit(columns.fit_transform(kept * 2), np.repeat([1, 0], len(kept)), sample_weight=weights)
    return Scorer(tuple(columns.feature_names_), ((model.coef_.T, model.intercept_),))


def by_folds(examples: Sequence[Example], always: Sequence[Example], freedom: float) -> np.ndarray:
    """Each example's probability, by a scorer that was fitted without its book."""
    books = sorted({each.book for each in examples})
    folds = np.array([books.index(each.book) % FOLDS for each in examples])
    found = np.zeros(len(examples))
    for fold in range(FOLDS):
        scorer = fit([*always, *(each for each, own in zip(examples, folds) if own != fold)], freedom)
        for row in np.flatnonzero(folds == fold):
            values = np.array([examples[row].features.get(name, 0) for name in scorer.names], float)
            found[row] = sigmoid(scorer.apply(values))[0]
    return found


def main() -> None:
    options = shelf_options(__doc__).parse_args()
    shelf = Shelf(options.data, options.cache)
    (readings, grades), speeches, phrases = judged_edges(shelf), heard_speeches(shelf), list(graded_phrases())

    chances = by_folds(readings, [], CONFIDENCE_FREEDOM)
    right, at_random = np.array([(each.chance, each.at_random) for each in readings], bool).T
    print(
        f"confidence: {len(right)} edges, {(~right).sum()} misread, AUC {roc_auc_score(right, chances):.2f}"
    )
    print(f"  of those drawn at random {right[at_random].mean():.3f} are right,", end=" ")
    print(f"and {chances[at_random].mean():.3f} were expected to be")
    area = roc_auc_score([each.chance for each in speeches], by_folds(speeches, [], HEARER_FREEDOM))
    print(f"hearers: {len(speeches)} tags, {sum(not each.chance for each in speeches)} wrong, AUC {area:.2f}")
    major = [each.chance == CHANCE_OF_GRADE[-1] for each in grades]
    area = roc_auc_score(major, by_folds(grades, phrases, SIGNIFICANCE_FREEDOM))
    print(f"significance: {len(major)} edges, {sum(major)} of the top grade, AUC {area:.2f}")

    save_scorer(fit(readings, CONFIDENCE_FREEDOM), confidence.SCORER)
    save_scorer(fit(speeches, HEARER_FREEDOM), hearers.SCORER)
    save_scorer(fit(grades + phrases, SIGNIFICANCE_FREEDOM), significance.SCORER)


if __name__ == "__main__":
    main()
