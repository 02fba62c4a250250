"""Score each quotation's speakers, then each mention's antecedents, across the whole text."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from talegraph.reader.candidates import AntecedentPairs, Layout, likeliest_speakers, speaker_pairs
from talegraph.reader.network import Network
from talegraph.reader.passages import Passage
from talegraph.records.reading import Mentions, Quotations
from talegraph.records.tagsets import MENTION_TYPES

# The built-in `map`, or an executor's, which starts on its work at once.
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
Ranked = tuple[np.ndarray, np.ndarray]  # each row's best candidates, and their scores

MENTIONS_KEPT = 8  # of a row's candidates
QUOTATIONS_KEPT = 4

_ROWS_A_CALL = 64  # keeps the pairs' hidden layer in the processor's cache
_ROWS_A_TASK = 1024
_NO_ODDS = -1e4


def link_quotations(
    network: Network, passage: Passage, layout: Layout, continues: np.ndarray, map_: Map
) -> tuple[Quotations, np.ndarray]:
    """The quotations with their likely speakers, and the mention that best names the speaker of each."""
    entities, mentions = passage.entities, len(passage.spans.start)
    candidates, features = speaker_pairs(passage.spans, entities.type == MENTION_TYPES.index("PER"), layout)
    offered = np.concatenate([entities.vectors, entities.quotation_vectors])

    def score_speakers(rows: np.ndarray) -> np.ndarray:
        left = entities.quotation_vectors[rows]
        return _score(network, "speakers", left, offered, candidates[rows], features[rows])

    scores = np.concatenate(list(map_(score_speakers, _tasks(len(candidates)))))
    shares = np.exp(scores - scores.max(1, keepdims=True))
    shares /= shares.sum(1, keepdims=True)
    by_mention = _best(np.where(candidates < mentions, candidates, -1), shares, MENTIONS_KEPT, 0)
    by_quotation = _best(np.maximum(candidates - mentions, -1), shares, QUOTATIONS_KEPT, 0)
    quotations = Quotations(layout.quoted.start, layout.quoted.end, continues, *by_mention, *by_quotation)
    return quotations, likeliest_speakers(candidates, scores, mentions)


def link_mentions(
    network: Network, passage: Passage, layout: Layout, speakers: np.ndarray, map_: Map
) -> Mentions:
    """The mentions with their likely antecedents."""
    pairs, vectors = AntecedentPairs(passage.spans, layout, speakers), passage.entities.vectors

    def rank(rows: np.ndarray) -> Ranked:
        candidates, features = pairs(rows)
        scores = _score(network, "antecedents", vectors[rows], vectors, candidates, features)
        return _best(candidates, scores, MENTIONS_KEPT, _NO_ODDS)

    antecedents, odds = map(np.concatenate, zip(*map_(rank, _tasks(len(vectors)))))
    return Mentions(
        start_token=passage.spans.start.astype(np.int32),
        end_token=passage.spans.end.astype(np.int32),
        head_token=passage.entities.head_token.astype(np.int32),
        type=passage.entities.type.astype(np.uint8),
        form=passage.entities.form.astype(np.uint8),
        antecedents=antecedents,
        antecedent_odds=odds,
    )


def _tasks(count: int) -> list[np.ndarray]:
    return np.split(np.arange(count), range(_ROWS_A_TASK, count, _ROWS_A_TASK))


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


def _best(candidates: np.ndarray, scores: np.ndarray, keep: int, filler: float) -> Ranked:
    """Where a row has too few candidates, it is padded with -1, whose score is `filler`."""
    order = np.argsort(np.where(candidates < 0, np.inf, -scores), axis=1, kind="stable")[:, :keep]
    best = np.take_along_axis(candidates, order, 1)
    best_scores = np.where(best < 0, filler, np.take_along_axis(scores, order, 1))
    return best.astype(np.int32), best_scores.astype(np.float16)
