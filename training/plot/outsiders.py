"""Refit the scorer of outsiders, and report by folds of authors.

python -m training.plot.outsiders DATA [--cache READINGS]
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Features, Scorer, sigmoid
from talegraph.story.lookup import Lookup
from talegraph.story.outsiders import LEAST_CHANCE, SCORER, describe_characters
from training.books import LABELS, Shelf, shelf_options
from training.cast.corpora import fold_of
from training.fitting import Settings, save_scorer
from training.plot.examples import analyse
from training.plot.refitting import by_folds, joined

OUTSIDERS = LABELS / "plot" / "outsiders.txt"
SETTINGS, MEMBERS = Settings(hidden=(16,), steps=500, rate=8e-3, decay=0.5, dropout=0.2), 2
BELONGS, OUTSIDE, UNSURE = 0, 1, -1


class Text(NamedTuple):
    fold: int
    features: Features
    labels: np.ndarray  # of each character


def read_texts(shelf: Shelf) -> Iterator[Text]:
    for entry in OUTSIDERS.read_text("utf-8").split("%book ")[1:]:
        heading, *lines = entry.splitlines()
        path, _, least = heading.partition(" ")
        listed = {
            name: OUTSIDE if kind == "outside" else UNSURE
            for kind, names in (line.split(" | ") for line in lines)
            for name in names.split("; ")
        }
        analysis = analyse(shelf.book(path))
        features = describe_characters(Lookup(analysis))
        labels = [listed.get(character.name, BELONGS) for character in analysis.cast.characters]
        is_judged = features["mentions: all"] >= np.log1p(int(least or 0))
        yield Text(max(fold_of(path), 0), features, np.where(is_judged, labels, UNSURE))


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
    mentions = np.expm1(np.concatenate([text.features["mentions: all"] for text in texts])).round()
    for name, rows in {
        "outsiders": labels == OUTSIDE,
        "of those, with over 5 mentions": (labels == OUTSIDE) & (mentions > 5),
        "people of the story": labels == BELONGS,
        "of those, with over 20 mentions": (labels == BELONGS) & (mentions > 20),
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
