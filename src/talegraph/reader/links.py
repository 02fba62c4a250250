"""Score each quotation's speakers, then each mention's antecedents, across the whole text."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np

from talegraph.reader.candidates import AntecedentPairs, Layout, Spans, likeliest_speakers, speaker_pairs
from talegraph.reader.network import Network
from talegraph.reader.passages import Entities
from talegraph.records.reading import Mentions, Quotations

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]

_ROWS_A_CALL = 64  # keeps the pairs' hidden layer in the processor's cache
_ROWS_A_TASK = 512
_NOTHING = -1e4


def link(
    network: Network, spans: Spans, entities: Entities, layout: Layout, continues: np.ndarray, map_: Map
) -> tuple[Mentions, Quotations]:
    count = len(spans.start)
    candidates, features = speaker_pairs(spans, entities.type == 0, layout)
    offered = np.concatenate([entities.vectors, entities.quotation_vectors])

    def score_speakers(rows: np.ndarray) -> np.ndarray:
        left = entities.quotation_vectors[rows]
        return _score(network, "speakers", left, offered, candidates[rows], features[rows])

    scores = np.concatenate(list(map_(score_speakers, _tasks(len(candidates)))))
    shares = np.exp(scores - scores.max(1, keepdims=True))
    shares /= shares.sum(1, keepdims=True)
    quotations = Quotations(
        layout.quoted.start,
        layout.quoted.end,
        continues,
        *_best(np.where(candidates < count, candidates, -1), shares, 8, 0),
        *_best(np.maximum(candidates - count, -1), shares, 4, 0),
    )
    pairs = AntecedentPairs(spans, layout, likeliest_speakers(candidates, scores, count))
    found = map_(partial(_antecedents, network, pairs, entities.vectors), _tasks(count))
    antecedents, odds = map(np.concatenate, zip(*found))
    start, end, head = (column.astype(np.int32) for column in (spans.start, spans.end, entities.head_token))
    kinds = entities.type.astype(np.uint8), entities.form.astype(np.uint8)
    return Mentions(start, end, head, *kinds, antecedents, odds), quotations


def _tasks(count: int) -> list[np.ndarray]:
    return np.split(np.arange(count), range(_ROWS_A_TASK, count, _ROWS_A_TASK))


def _antecedents(
    network: Network, pairs: AntecedentPairs, vectors: np.ndarray, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    candidates, features = pairs(rows)
    scores = _score(network, "antecedents", vectors[rows], vectors, candidates, features)
    return _best(candidates, scores, 8, _NOTHING)


def _score(
    network: Network,
    graph: str,
    left: np.ndarray,
    right: np.ndarray,
    candidates: np.ndarray,
    features: np.ndarray,
) -> np.ndarray:
    """The network is handed only the rows of `right` that a call's candidates name."""
    scores = np.empty(candidates.shape, dtype=np.float32)
    for start in range(0, len(left), _ROWS_A_CALL):
        rows = slice(start, start + _ROWS_A_CALL)
        named, local = np.unique(candidates[rows], return_inverse=True)
        local[candidates[rows] < 0] = -1
        scores[rows] = network.run(graph, left[rows], right[named], local, features[rows])[0]
    return scores


def _best(
    candidates: np.ndarray, scores: np.ndarray, keep: int, filler: float
) -> tuple[np.ndarray, np.ndarray]:
    order = np.argsort(np.where(candidates < 0, np.inf, -scores), axis=1, kind="stable")[:, :keep]
    best = np.take_along_axis(candidates, order, 1)
    return best.astype(np.int32), np.where(best < 0, filler, np.take_along_axis(scores, order, 1)).astype(
        np.float16
    )
