"""Refit the scorer of outsiders, and report by folds of authors.

python -m training.plot.outsiders DATA [--cache READINGS]
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Features, Scorer, sigmoid
from talegraph.records.analysis import Analysis
from talegraph.story.lookup import Lookup
from talegraph.story.outsiders import LEAST_CHANCE, SCORER, describe_characters
from training.books import LABELS, Shelf, shelf_options
from training.cast.corpora import fold_of, story_fold
from training.cast.markup import read_stories
from training.fitting import Settings, save_scorer
from training.plot.examples import analyse
from training.plot.labels import TALES
from training.plot.refitting import by_folds, joined
from training.ties.statements import statements

OUTSIDERS = LABELS / "plot" / "outsiders.txt"
SETTINGS, MEMBERS = Settings(hidden=(16,), steps=500, rate=8e-3, decay=0.5, dropout=0.2), 2
BELONGS, OUTSIDE, UNSURE = 0, 1, -1


class Text(NamedTuple):
    is_novel: bool
    fold: int
    features: Features
    labels: np.ndarray  # of each character


def read_texts(shelf: Shelf) -> Iterator[Text]:
    """Everyone belongs in our own short texts, however briefly they are mentioned."""
    for entry in OUTSIDERS.read_text("utf-8").split("%book ")[1:]:
        heading, *lines = entry.splitlines()
        path, _, least = heading.partition(" ")
        listed = {
            name: OUTSIDE if kind == "outside" else UNSURE
            for kind, names in (line.split(" | ") for line in lines)
            for name in names.split("; ")
        }
        yield _text(True, fold_of(path), analyse(shelf.book(path)), listed, int(least or 0))
    for story in (*read_stories(TALES), *islice(statements(), 0, None, 8)):
        if (analysis := analyse(shelf.story(story.id, story.text))).cast.characters:
            yield _text(False, story_fold(story), analysis, {})


def _text(is_novel: bool, fold: int, analysis: Analysis, listed: dict[str, int], least: int = 0) -> Text:
    """Those with fewer mentions than `least` were not judged."""
    features = describe_characters(Lookup(analysis))
    labels = [listed.get(character.name, BELONGS) for character in analysis.cast.characters]
    return Text(
        is_novel,
        max(fold, 0),
        features,
        np.where(features["mentions: all"] < np.log1p(least), UNSURE, labels),
    )


def refit(texts: list[Text]) -> tuple[Scorer, np.ndarray]:
    """With each character's chance of being an outsider when their fold is left out."""
    labels = np.concatenate([text.labels for text in texts])
    folds = np.repeat([text.fold for text in texts], [len(text.labels) for text in texts])
    features = joined([text.features for text in texts])
    # An outsider who is much mentioned is rare, and the likeliest to be given an event or a tie.
    weights = np.select([labels == OUTSIDE, labels == BELONGS], [np.maximum(features["mentions: all"], 1), 1])
    scorer, odds = by_folds(features, labels == OUTSIDE, weights, folds, SETTINGS, MEMBERS)
    return scorer, sigmoid(odds[:, 0])


def report(texts: list[Text], chances: np.ndarray) -> Iterator[str]:
    labels = np.concatenate([text.labels for text in texts])
    in_novel = np.repeat([text.is_novel for text in texts], [len(text.labels) for text in texts])
    mentions = np.expm1(np.concatenate([text.features["mentions: all"] for text in texts])).round()
    for name, rows in {
        "outsiders of novels": labels == OUTSIDE,
        "of those, with over 5 mentions": (labels == OUTSIDE) & (mentions > 5),
        "people of novels": in_novel & (labels == BELONGS),
        "of those, with over 20 mentions": in_novel & (labels == BELONGS) & (mentions > 20),
        "people of short texts": ~in_novel,
    }.items():
        yield f"{name}: {(chances[rows] >= LEAST_CHANCE).sum()} of {rows.sum()} are taken for outsiders"


def main() -> None:
    options = shelf_options(__doc__).parse_args()
    texts = list(read_texts(Shelf(options.data, options.cache)))
    scorer, chances = refit(texts)
    print(*report(texts, chances), sep="\n")
    save_scorer(scorer, SCORER)


if __name__ == "__main__":
    main()
