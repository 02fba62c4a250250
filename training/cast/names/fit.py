"""Fit the scorers of names, each on what the earlier ones find."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from talegraph.cast.aliases.clustering import compare, find_mentions
from talegraph.cast.aliases.grouping import group_names
from talegraph.cast.names.usage import NamedBook, tabulate_names
from talegraph.models.scorers import Scorer
from training.books import Shelf
from training.cast.names import examples
from training.cast.names.examples import Rows
from training.cast.names.labels import Text, read_texts
from training.fitting import Settings, fit_choice, fit_classes

SETTINGS = {
    "name-words": Settings(hidden=(24,), steps=1000),
    "name-joins": Settings(hidden=(24,), steps=1000, decay=0.3),
    "people": Settings(hidden=(32,), steps=1200, decay=0.3),
    "genders": Settings(hidden=(24,), steps=1200, decay=0.3, dropout=0.02),
    "aliases": Settings(hidden=(48,), steps=1500, batch=128, decay=0.5),
    "bearers": Settings(hidden=(16,), steps=800, decay=0.3, dropout=0.02),
    "writers": Settings(hidden=(16,), steps=600, batch=128, decay=0.5),
    "voices": Settings(hidden=(12,), steps=500, batch=128, decay=0.5),
    "voice-names": Settings(hidden=(12,), steps=500, batch=128, decay=0.5),
}

texts_of = cache(read_texts)


def fit_names(shelf: Shelf, left_out_fold: int | None) -> dict[str, Scorer]:
    """The scorers by name. The stories that are held back are never used."""
    return fit_on([text for text in texts_of(shelf) if text.fold not in (-1, left_out_fold)])


def fit_on(texts: Sequence[Text]) -> dict[str, Scorer]:
    fitted: dict[str, Scorer] = {}
    scorers = fitted.__getitem__

    def fit(name: str, rows: Iterable[Iterable[Rows]]) -> None:
        fitted[name] = fit_rows([each for of_text in rows for each in of_text], SETTINGS[name])

    fit("name-words", map(examples.word_rows, texts))
    fit("name-joins", (examples.join_rows(text, scorers) for text in texts))
    books = [NamedBook(text.prose, find_mentions(text.prose, scorers)) for text in texts]
    tables = [tabulate_names([book]) for book in books]
    fit("people", map(examples.people_rows, texts, books, tables))
    fit("genders", map(examples.gender_rows, texts, books, tables))
    compared = [(text, book, compare([book], scorers)) for text, book in zip(texts, books)]
    fit(
        "aliases",
        (examples.first_alias_rows(*each, scorers) for each in compared if each[0].corpus != "variants"),
    )
    fit("aliases", (examples.alias_rows(*each, scorers) for each in compared))
    grouped = [(text, book, group_names(comparison, scorers)) for text, book, comparison in compared]
    fit("bearers", (examples.bearer_rows(*each, scorers) for each in grouped))
    narration = defaultdict(list)
    for name, rows in (found for each in grouped for found in examples.narrator_rows(*each)):
        narration[name].append(rows)
    for name, found in narration.items():
        fit(name, [found])
    return fitted


def fit_rows(rows: Sequence[Rows], settings: Settings) -> Scorer:
    names, *columns = zip(*(each for each in rows if len(each.table)))
    table, labels, weights, offered = map(np.concatenate, columns)
    if labels.ndim > 1:
        return fit_choice(names[0], table, offered, labels, weights, settings)
    return fit_classes(names[0], table, labels, weights, settings)
