"""Turn the network's scores into sentences, trees and nested spans."""

from collections.abc import Iterator

import numpy as np

LONGEST_SENTENCE = 200
SPAN_THRESHOLD = 0.4
_BATCH_WIDTHS = np.array([12, 24, 40, 64, 110, LONGEST_SENTENCE])


def sentence_starts(odds: np.ndarray, certain: np.ndarray) -> np.ndarray:
    """Words that likely or certainly start a sentence. An overlong sentence is cut at its best place."""
    starting = odds > 0
    starting[certain] = starting[0] = True
    starts = np.flatnonzero(starting)
    ends = np.append(starts[1:], [len(odds)])
    margin = LONGEST_SENTENCE // 5
    overlong = ends - starts > LONGEST_SENTENCE
    for start, end in zip(starts[overlong].tolist(), ends[overlong].tolist()):
        while end - start > LONGEST_SENTENCE:
            start += margin + int(odds[start + margin : min(start + LONGEST_SENTENCE, end - margin)].argmax())
            starting[start] = True
    return np.flatnonzero(starting)


def sentence_batches(starts: np.ndarray, size: int) -> Iterator[np.ndarray]:
    """Sentences of like length as rows of token numbers, padded with -1."""
    lengths = np.diff(starts, append=size)
    batch_of = np.searchsorted(_BATCH_WIDTHS, lengths)
    for batch in np.unique(batch_of):
        chosen = batch_of == batch
        places = np.arange(lengths[chosen].max())
        yield np.where(places < lengths[chosen, None], starts[chosen, None] + places, -1)


def best_trees(scores: np.ndarray, real: np.ndarray) -> np.ndarray:
    """Heads (sentences, words) from log probabilities (sentences, dependant, head), whose diagonal is "root".

    Each word takes its best head under one root. The few sentences that then have a cycle are mended.
    """
    rows, places = np.arange(len(scores))[:, None], np.arange(scores.shape[1])
    roots = np.where(real, scores[:, places, places], -np.inf).argmax(1)[:, None]
    scores[:, places, places] = -np.inf
    heads = np.where(real & (places != roots), scores.argmax(2), roots)
    for sentence in np.flatnonzero((_ancestors(heads, rows) != roots).any(1)):
        length = real[sentence].sum()
        _break_cycles(heads[sentence, :length], scores[sentence, :length, :length], roots[sentence, 0])
    return heads


def _ancestors(heads: np.ndarray, rows: np.ndarray | int) -> np.ndarray:
    """The root of each word, or a word of the cycle that it hangs from."""
    for _ in range(heads.shape[1].bit_length()):
        heads = heads[rows, heads]
    return heads


def _break_cycles(heads: np.ndarray, scores: np.ndarray, root: int) -> None:
    while not (attached := (tops := _ancestors(heads[None], 0)[0]) == root).all():
        cycles, targets = np.unique(tops[~attached]), np.flatnonzero(attached)
        gains = scores[cycles[:, None], targets] - scores[cycles, heads[cycles]][:, None]
        word, target = divmod(int(gains.argmax()), len(targets))
        heads[cycles[word]] = targets[target]


def likely_spans(odds: np.ndarray, tokens: np.ndarray) -> list[tuple[float, int, int]]:
    """(log odds, start, end) for the spans over the threshold, from odds (sentences, first, last)."""
    sentence, first, last = np.nonzero(odds > np.log(SPAN_THRESHOLD / (1 - SPAN_THRESHOLD)))
    found = odds[sentence, first, last], tokens[sentence, first], tokens[sentence, last] + 1
    return list(zip(*(column.tolist() for column in found)))


def nested_spans(spans: list[tuple[float, int, int]]) -> np.ndarray:
    """Keep the likelier of two spans that cross. Rows of start and end, by start and the longer first.

    >>> nested_spans([(1.0, 0, 3), (2.0, 2, 5), (0.5, 2, 4)]).tolist()
    [[2, 5], [2, 4]]
    """
    kept = []
    over: dict[int, list[tuple[int, int]]] = {}  # the spans that each gap between two words lies inside
    for _, start, end in sorted(spans, reverse=True):
        if end - start > 1:
            if any(e < end for _, e in over.get(start, ())) or any(s > start for s, _ in over.get(end, ())):
                continue
            for gap in range(start + 1, end):
                over.setdefault(gap, []).append((start, end))
        kept.append((start, end))
    return np.array(sorted(kept, key=lambda span: (span[0], -span[1])), dtype=np.int64).reshape(-1, 2)


def span_heads(start: np.ndarray, end: np.ndarray, heads: np.ndarray, nominal: np.ndarray) -> np.ndarray:
    """Each span's first noun or pronoun whose head lies outside it, else any such word."""
    found = start.copy()
    head_list, nominal_list = heads.tolist(), nominal.tolist()
    for span in np.flatnonzero(end - start > 1).tolist():
        inside = range(start[span], end[span])
        tops = [token for token in inside if head_list[token] not in inside or head_list[token] == token]
        found[span] = next((token for token in tops if nominal_list[token]), tops[-1])
    return found
