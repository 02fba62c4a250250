"""Score each quotation's speakers, then each mention's antecedents, across the whole text."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from talegraph.models.scorers import softmax
from talegraph.reader.candidates import AntecedentPairs, Layout, Spans, likeliest_speakers, speaker_pairs
from talegraph.reader.network import Network
from talegraph.reader.passages import Entities
from talegraph.records.reading import Mentions, Quotations
from talegraph.records.tagsets import MENTION_TYPES

# The built-in `map`, or an executor's, which starts on its work at once.
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
Pairs = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]  # from rows to their candidates and features
Ranked = tuple[np.ndarray, ...]  # each row's best candidates, and their scores

MENTIONS_KEPT = 8  # of a row's candidates
QUOTATIONS_KEPT = 4

_ROWS_A_CALL = 64  # keeps the pairs' hidden layer in the processor's cache
_ROWS_A_TASK = 1024
_NO_ODDS = -1e4


class Ranker:
    """The best candidates of some rows, as the columns of `Quotations` and of `Mentions` hold them."""

    def __init__(self, network: Network, entities: Entities, map_: Map) -> None:
        self.network, self.entities, self.map = network, entities, map_

    def speakers(self, pairs: Pairs, rows: np.ndarray) -> Ranked:
        own, mentions = self.entities.quotation_vectors, len(self.entities.vectors)

        def offered(named: np.ndarray) -> np.ndarray:
            early, late = np.split(named, [named.searchsorted(mentions)])
            return np.concatenate([self.entities.vectors[early], own[late - mentions]])

        def rank(rows: np.ndarray) -> Ranked:
            candidates, features = pairs(rows)
            shares = softmax(_score(self.network, "speakers", own[rows], offered, candidates, features))
            return (
                *_best(np.where(candidates < mentions, candidates, -1), shares, MENTIONS_KEPT, 0),
                *_best(np.maximum(candidates - mentions, -1), shares, QUOTATIONS_KEPT, 0),
            )

        return self.in_tasks(rank, rows)

    def antecedents(self, pairs: Pairs, rows: np.ndarray) -> Ranked:
        vectors = self.entities.vectors

        def rank(rows: np.ndarray) -> Ranked:
            candidates, features = pairs(rows)
            scores = _score(
                self.network, "antecedents", vectors[rows], vectors.__getitem__, candidates, features
            )
            return _best(candidates, scores, MENTIONS_KEPT, _NO_ODDS)

        return self.in_tasks(rank, rows)

    def in_tasks(self, work: Callable[[np.ndarray], Ranked], rows: np.ndarray) -> Ranked:
        tasks = np.split(rows, range(_ROWS_A_TASK, len(rows), _ROWS_A_TASK))
        return tuple(map(np.concatenate, zip(*self.map(work, tasks))))


def link_quotations(ranker: Ranker, spans: Spans, layout: Layout, continues: np.ndarray) -> Quotations:
    pairs = pairs_of_quotations(spans, ranker.entities.type, layout)
    ranked = ranker.speakers(pairs, np.arange(len(continues)))
    return Quotations(layout.quoted.start, layout.quoted.end, continues, *ranked)


def link_mentions(ranker: Ranker, spans: Spans, layout: Layout, quotations: Quotations) -> Mentions:
    pairs, entities = pairs_of_mentions(spans, quotations, layout), ranker.entities
    antecedents, odds = ranker.antecedents(pairs, np.arange(len(spans.start)))
    return Mentions(
        start_token=spans.start.astype(np.int32),
        end_token=spans.end.astype(np.int32),
        head_token=entities.head_token.astype(np.int32),
        type=entities.type.astype(np.uint8),
        form=entities.form.astype(np.uint8),
        antecedents=antecedents,
        antecedent_odds=odds,
    )


def pairs_of_quotations(spans: Spans, types: np.ndarray, layout: Layout) -> Pairs:
    candidates, features = speaker_pairs(spans, types == MENTION_TYPES.index("PER"), layout)
    return lambda rows: (candidates[rows], features[rows])


def pairs_of_mentions(spans: Spans, quotations: Quotations, layout: Layout) -> Pairs:
    """Their features depend on who speaks each quotation."""
    mentions, earlier = len(spans.start), quotations.speaker_quotations
    candidates = np.hstack([quotations.speaker_mentions, np.where(earlier < 0, -1, earlier + mentions)])
    shares = np.hstack([quotations.mention_probabilities, quotations.quotation_probabilities])
    return AntecedentPairs(spans, layout, likeliest_speakers(candidates, shares, mentions))


def _score(
    network: Network,
    graph: str,
    left: np.ndarray,
    right: Callable[[np.ndarray], np.ndarray],
    candidates: np.ndarray,
    features: np.ndarray,
) -> np.ndarray:
    """The network is handed only the vectors that a call's candidates name, which `right` gives."""
    scores = np.empty(candidates.shape, dtype=np.float32)
    for start in range(0, len(left), _ROWS_A_CALL):
        rows = slice(start, start + _ROWS_A_CALL)
        named, local = np.unique(candidates[rows], return_inverse=True)
        local[candidates[rows] < 0] = -1
        scores[rows] = network.run(graph, left[rows], right(named.clip(0)), local, features[rows])[0]
    return scores


def _best(candidates: np.ndarray, scores: np.ndarray, keep: int, filler: float) -> Ranked:
    """Where a row has too few candidates, it is padded with -1, whose score is `filler`."""
    order = np.argsort(np.where(candidates < 0, np.inf, -scores), axis=1, kind="stable")[:, :keep]
    best = np.take_along_axis(candidates, order, 1)
    best_scores = np.where(best < 0, filler, np.take_along_axis(scores, order, 1))
    return best.astype(np.int32), best_scores.astype(np.float16)
