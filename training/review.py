"""Refit the scorer of the stretches that a review shows, and report by folds of authors.

    python -m training.review DATA [--cache READINGS]

A stretch is wanted if a labelled passage in it tells a main event. An event's tellings share one weight, so
that a death which is spoken of forty times counts no more than a deed that is told once.
"""

from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Scorer, stack
from talegraph.review.stretches import SCORER, describe_stretches, find_stretches
from talegraph.story.lookup import Lookup
from training.books import Shelf, shelf_options
from training.cast.corpora import fold_of
from training.fitting import Settings, fit_classes, save_scorer
from training.plot.examples import analyse
from training.plot.labels import EVENTS, MAIN, SCENE, TOLD, novel_labels, read_table

SHOWN = 0.05  # the share of a book that the report takes to be read
_WANTED = 20  # times that a wanted stretch is drawn more often, which the bias then takes back
_SETTINGS = Settings(hidden=(16,), steps=1500, decay=1, dropout=0.1)


class Novel(NamedTuple):
    fold: int
    names: tuple[str, ...]
    table: np.ndarray
    events: list[list[int]]  # the stretches that tell each main event


def novel_of(shelf: Shelf, path: str) -> Novel:
    lookup = Lookup(analyse(shelf.book(path)))
    bounds, labels, events = find_stretches(lookup), novel_labels(path, lookup.analysis), []
    starts = lookup.tokens.start[bounds[:-1]]
    for claims in (claims for standing, claims in labels.listed if standing == MAIN):
        told = [
            at for claim in claims for at, _, verdict in labels.verdicts[claim] if verdict in (SCENE, TOLD)
        ]
        events += [sorted(set((starts.searchsorted(told, "right") - 1).tolist()))] if told else []
    features = describe_stretches(lookup, bounds)
    return Novel(fold_of(path), tuple(features), stack(features, tuple(features)), events)


def fit(novels: list[Novel]) -> Scorer:
    shares = [np.zeros(len(novel.table)) for novel in novels]
    for share, novel in zip(shares, novels):
        for stretches in novel.events:
            share[stretches] += 1 / len(stretches)
    share, table = np.concatenate(shares), np.concatenate([novel.table for novel in novels])
    scorer = fit_classes(
        novels[0].names, table, share > 0, np.where(share > 0, share * _WANTED, 1), _SETTINGS
    )
    *earlier, (weights, biases) = scorer.layers
    return Scorer(scorer.names, (*earlier, (weights, biases - np.log(_WANTED))))


def reached(novels: list[Novel]) -> list[bool]:
    """For each event, whether a scorer that lacked its fold puts a telling among the likeliest."""
    found = []
    for fold in sorted({novel.fold for novel in novels}):
        scorer = fit([novel for novel in novels if novel.fold != fold])
        for novel in (novel for novel in novels if novel.fold == fold):
            shown = np.argsort(-scorer.apply(novel.table)[:, 0])[: round(SHOWN * len(novel.table))]
            found += [bool(np.isin(stretches, shown).any()) for stretches in novel.events]
    return found


if __name__ == "__main__":
    options = shelf_options(__doc__).parse_args()
    labelled = [novel_of(Shelf(options.data, options.cache), path) for path in read_table(EVENTS)]
    events = reached(labelled)
    print(f"{sum(events)} of {len(events)} main events are told in the likeliest {SHOWN:.0%} of their novel")
    save_scorer(fit(labelled), SCORER)
