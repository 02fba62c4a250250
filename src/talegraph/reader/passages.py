"""Read one passage: everything that needs the word vectors, which are then dropped."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from talegraph.reader import decoding
from talegraph.reader.candidates import Spans, describe_spans
from talegraph.reader.network import Network
from talegraph.reader.quotations import Quoted
from talegraph.reader.tokenising.pieces import Pieces
from talegraph.reader.tokenising.windows import Window
from talegraph.reader.tokenising.words import Words
from talegraph.records.tagsets import DEPRELS, UPOS, VERB_SUPERSENSES

_ROOT = DEPRELS.index("root")
_VERBAL = np.isin(UPOS, ["VERB", "AUX"])
_NOMINAL = np.isin(UPOS, ["NOUN", "PROPN", "PRON"])


@dataclass(frozen=True, eq=False)
class Tagged:
    """Token columns. `sense` is 0, or twice a supersense's number less one where its words begin."""

    upos: np.ndarray
    tag: np.ndarray
    sense: np.ndarray
    verb_scores: np.ndarray
    realis: np.ndarray
    head: np.ndarray
    deprel: np.ndarray
    sentence_starts: np.ndarray


@dataclass(frozen=True, eq=False)
class Entities:
    """The mentions' columns, with the vectors that link mentions and quotations to each other."""

    head_token: np.ndarray
    type: np.ndarray
    form: np.ndarray
    vectors: np.ndarray
    quotation_vectors: np.ndarray


@dataclass(frozen=True, eq=False)
class Given:
    """Sentences or mentions (rows of start and end) to use in place of our own, for measuring later steps."""

    sentence_starts: np.ndarray | None = None
    spans: np.ndarray | None = None


class Passage(NamedTuple):
    tagged: Tagged
    spans: Spans
    entities: Entities


def read_passage(
    network: Network, words: Words, pieces: Pieces, quoted: Quoted, given: Given, windows: Sequence[Window]
) -> Passage:
    """Inside, tokens are counted from the passage's first. In the result they are counted from the text's."""
    first, stop = windows[0][0], windows[-1][1]
    vectors = network.encode(pieces, windows)
    upos, tag, sense, verb_scores, realis, start_odds, arcs, ends, labels = network.run("tokens", vectors)
    verb_scores[~_VERBAL[upos] & ((sense == 0) | (sense > 2 * len(VERB_SUPERSENSES)))] = 0  # zeros compress
    starts = _sentence_starts(words, given, start_odds, first)
    heads, found = _parse(network, starts, arcs, ends)
    deprel = _relations(network, labels, heads)
    tagged = Tagged(upos, tag, sense, verb_scores, realis, heads + first, deprel, starts + first)

    if given.spans is not None:
        found = given.spans[(first <= given.spans[:, 0]) & (given.spans[:, 1] <= stop)] - first
    start, end = np.ascontiguousarray(found.T)
    spans = describe_spans(words, start + first, end + first, quoted)
    in_quotation = (spans.quotation >= 0).astype(np.int64)
    mention_vectors, types, forms = network.run("mentions", vectors, start, end, spans.kind, in_quotation)
    head_token = decoding.span_heads(start, end, heads, _NOMINAL[upos]) + first

    own = slice(*np.searchsorted(quoted.start, [first, stop]))
    edges = (edge[own].astype(np.int64) - first for edge in (quoted.start, quoted.end))
    (quotation_vectors,) = network.run("quotations", vectors, *edges)
    entities = Entities(head_token, types.argmax(1), forms.argmax(1), mention_vectors, quotation_vectors)
    return Passage(tagged, spans, entities)


def _sentence_starts(words: Words, given: Given, odds: np.ndarray, first: int) -> np.ndarray:
    stop = first + len(odds)
    odds[1:][words.introducing[first : stop - 1]] = -np.inf
    if given.sentence_starts is not None:
        odds = np.where(np.isin(np.arange(first, stop), given.sentence_starts), 1, -1)
    paragraphs = slice(*np.searchsorted(words.paragraph_starts, [first, stop]))
    return decoding.sentence_starts(odds, words.paragraph_starts[paragraphs] - first)


def _relations(network: Network, labels: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """Each word's relation to its head. A word is "root" exactly when it is its own head."""
    (scores,) = network.run("labels", labels, heads)
    scores[:, _ROOT] = np.where(heads == np.arange(len(heads)), np.inf, -np.inf)
    return scores.argmax(1).astype(np.uint8)


def _parse(
    network: Network, starts: np.ndarray, arcs: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each word's head, and the mentions' spans."""
    heads, spans = np.empty(len(arcs), dtype=np.int64), []
    for tokens in decoding.sentence_batches(starts, len(arcs)):
        arc_scores, span_odds = network.run("sentences", arcs, ends, tokens)
        real = tokens >= 0
        heads[tokens[real]] = (decoding.best_trees(arc_scores, real) + tokens[:, :1])[real]
        spans += decoding.likely_spans(span_odds, tokens)
    return heads, decoding.nested_spans(spans)


def join_passages(passages: Iterable[Passage]) -> Passage:
    """Each is copied as it comes: ONNX Runtime never gives back the memory of outputs that are kept long."""
    joined: dict[tuple[type, str], bytearray] = defaultdict(bytearray)
    for passage in passages:
        for table in passage:
            for name, column in vars(table).items():
                joined[type(table), name] += column.tobytes()

    def whole(last: Any) -> Any:
        columns = (
            np.frombuffer(joined[type(last), name], column.dtype).reshape(-1, *column.shape[1:])
            for name, column in vars(last).items()
        )
        return type(last)(*columns)

    return Passage(*map(whole, passage))
