"""Fit the scorers of names.

Each scorer learns from what the earlier ones find. Those rows are gathered once, with scorers fitted on all
the texts; a fit that leaves out a fold then uses the rows of the other folds alone.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from talegraph.cast.aliases.clustering import compare, find_mentions
from talegraph.cast.aliases.grouping import group_names
from talegraph.cast.names.usage import NamedBook, tabulate_names
from talegraph.models.scorers import Scorer
from training.books import Shelf
from training.cast.names import examples
from training.cast.names.examples import Rows
from training.cast.names.families import recast
from training.cast.names.labels import Text, read_texts
from training.cast.names.variants import with_namesakes, with_pet_names
from training.fitting import Settings, fit_choice, fit_classes

SETTINGS = {
    "name-words": Settings(hidden=(24,), steps=1500),
    "name-joins": Settings(hidden=(24,), steps=1000, decay=0.3),
    "people": Settings(hidden=(16,), steps=1000, decay=0.3),
    "genders": Settings(hidden=(24,), steps=1200, decay=0.3, dropout=0.02),
    "aliases": Settings(hidden=(40,), steps=2000, batch=256, rate=0.008, decay=0.8, dropout=0.18),
    "bearers": Settings(hidden=(16,), steps=2000, batch=512, decay=0.5, dropout=0.02),
    "writers": Settings(hidden=(16,), steps=800, batch=128, rate=0.01),
    "voices": Settings(hidden=(12,), steps=600, batch=128, rate=0.01, decay=0.3),
    "voice-names": Settings(hidden=(12,), steps=800, batch=128, rate=0.01),
}
# Networks from several seeds, since these have few and noisy labels.
_AVERAGED = {"people": 3, "aliases": 3, "bearers": 3}

RowsByFold = dict[int, list[Rows]]


def fit_names(shelf: Shelf, left_out_fold: int | None) -> dict[str, Scorer]:
    """The scorers by name. Texts that are held back (fold -1) are never used."""
    rows, fitted = _gathered(shelf)
    if left_out_fold is None:
        return fitted
    return {name: fit_rows(name, rows[name], left_out_fold) for name in rows}


def _gathered(shelf: Shelf) -> tuple[dict[str, RowsByFold], dict[str, Scorer]]:
    texts = [text for text in read_texts(shelf) if text.fold >= 0]
    rows: dict[str, RowsByFold] = {}
    fitted: dict[str, Scorer] = {}
    scorers = fitted.__getitem__

    def fit(name: str, found: Iterable[tuple[Text, Iterable[Rows]]], *, afresh: bool = True) -> None:
        if afresh:
            rows[name] = defaultdict(list)
        for text, each in found:
            rows[name][text.fold] += each
        fitted[name] = fit_rows(name, rows[name], None)

    fit("name-words", ((text, examples.word_rows(text)) for text in texts))
    fit("name-joins", ((text, examples.join_rows(text, scorers)) for text in texts))
    books = [(text, NamedBook(text.prose, find_mentions(text.prose, scorers))) for text in texts]
    tabled = [(text, book, tabulate_names([book])) for text, book in books]
    fit("people", ((each[0], examples.people_rows(*each)) for each in tabled))
    fit("genders", ((each[0], examples.gender_rows(*each)) for each in tabled))
    pets = [(text, with_pet_names(book, text.name)) for text, book in books if text.corpus == "stories"]
    renamed = [each for text, book in books if not text.is_story for each in recast(text, book)]
    compared = [(text, book, compare([book], scorers)) for text, book in books + pets + renamed]
    originals = [each for each in compared if each[0].corpus != "variants" and not each[0].recast]
    fit("aliases", ((each[0], examples.first_alias_rows(*each, scorers)) for each in originals))
    fit("aliases", ((each[0], examples.alias_rows(*each, scorers)) for each in compared))
    novels = (each for each in compared if not each[0].is_story)  # again, for the errors of the last fit
    fit("aliases", ((each[0], examples.alias_rows(*each, scorers)) for each in novels), afresh=False)
    grouped = [
        (text, book, group_names(comparison, scorers)) for text, book, comparison in compared[: len(books)]
    ]
    stories = [(text, book) for text, book in books if text.is_story]
    shared = [(text, other) for text, book in stories if (other := with_namesakes(book, text.name))]
    twins = [(text, book, group_names(compare([book], scorers), scorers)) for text, book in shared]
    sources = (examples.bearer_rows, grouped), (examples.namesake_rows, twins)
    fit("bearers", ((each[0], rows_of(*each, scorers)) for rows_of, some in sources for each in some))
    narration = [(each[0], *found) for each in grouped for found in examples.narrator_rows(*each)]
    for name in "writers", "voices", "voice-names":
        fit(name, ((text, [found]) for text, of, found in narration if of == name))
    return rows, fitted


def fit_rows(name: str, rows: Mapping[int, Sequence[Rows]], left_out_fold: int | None) -> Scorer:
    names, *columns = zip(
        *(each for fold in rows if fold != left_out_fold for each in rows[fold] if len(each.table))
    )
    table, labels, weights, offered = map(np.concatenate, columns)
    settings = [SETTINGS[name]._replace(seed=seed) for seed in range(_AVERAGED.get(name, 1))]
    if labels.ndim > 1:
        return _averaged([fit_choice(names[0], table, offered, labels, weights, each) for each in settings])
    return _averaged([fit_classes(names[0], table, labels, weights, each) for each in settings])


def _averaged(scorers: Sequence[Scorer]) -> Scorer:
    """Networks of one hidden layer, side by side in a wider one."""
    (weights, biases), (later_weights, later_biases) = (
        zip(*layer) for layer in zip(*(s.layers for s in scorers))
    )
    last = np.vstack(later_weights) / len(scorers), np.mean(later_biases, 0)
    return Scorer(scorers[0].names, ((np.hstack(weights), np.hstack(biases)), last))
