"""Read a new draft with the help of the last one's reading, to the same result as reading it afresh.

A passage whose words are unchanged keeps its tags, trees and mentions. A mention or a quotation keeps its
links if its candidates and their features are unchanged too. No vectors are stored, so the passages that the
other links touch are encoded again.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from talegraph.reader.candidates import Layout, describe_spans
from talegraph.reader.links import Map, Pairs, Ranked, Ranker, pairs_of_mentions, pairs_of_quotations
from talegraph.reader.network import Network
from talegraph.reader.passages import Entities, Passage, Tagged
from talegraph.reader.quotations import Quoted
from talegraph.reader.tokenising.pieces import split_pieces
from talegraph.reader.tokenising.windows import Window, cut_passages
from talegraph.reader.tokenising.words import Words, words_of
from talegraph.records.document import Document
from talegraph.records.reading import Reading

ReadPassage = Callable[[Sequence[Window]], Passage]

_NEW = -2  # in place of the number that a row had in the last draft


class Kept(NamedTuple):
    """A passage that both drafts have."""

    first: int  # token, in the new draft
    stop: int
    shift: int  # how many tokens further on it stood
    read: Callable[[], Passage]


class Draft:
    """The last draft."""

    def __init__(self, network: Network, document: Document, reading: Reading) -> None:
        self.network, self.reading = network, reading
        self.kept: dict[int, Kept] = {}  # by first token
        words, mentions = words_of(document.text, reading.tokens), reading.mentions
        quoted = Quoted(reading.quotations.start_token, reading.quotations.end_token)
        self.spans = describe_spans(words, mentions.start_token, mentions.end_token, quoted)
        self.layout = Layout(reading.tokens.sentence_starts, words.paragraph_starts, quoted)
        self._firsts: dict[Hashable, list[int]] = defaultdict(list)
        for windows in cut_passages(words, split_pieces(words, network.vocabulary)):
            self._firsts[_contents(words, quoted, windows)].append(windows[0][0])

    def sparing(
        self, read: ReadPassage, words: Words, quoted: Quoted, cuts: Sequence[Sequence[Window]]
    ) -> ReadPassage:
        """`read` for the new draft, but the passages that are kept come with zeros for vectors."""
        for windows in cuts:
            if firsts := self._firsts.get(_contents(words, quoted, windows)):
                first, stop = windows[0][0], windows[-1][1]
                self.kept[first] = Kept(first, stop, firsts.pop(0) - first, partial(read, windows))

        def recall_or_read(windows: Sequence[Window]) -> Passage:
            kept = self.kept.get(windows[0][0])
            return self._recall(kept, words, quoted) if kept else read(windows)

        return recall_or_read

    def _recall(self, kept: Kept, words: Words, quoted: Quoted) -> Passage:
        tokens, mentions = self.reading.tokens, self.reading.mentions
        first, stop = kept.first + kept.shift, kept.stop + kept.shift
        own, rows = slice(first, stop), _between(mentions.start_token, first, stop)

        def moved(places: np.ndarray) -> np.ndarray:
            return places.astype(np.int64) - kept.shift

        def zeros(count: int) -> np.ndarray:
            return np.zeros((count, self.network.entity_width), np.float32)

        tagged = Tagged(
            upos=tokens.upos[own],
            tag=tokens.tag[own],
            sense=2 * tokens.supersense[own],
            verb_scores=tokens.verb_scores[own],
            realis=tokens.realis[own],
            head=moved(tokens.head[own]),
            deprel=tokens.deprel[own],
            sentence_starts=moved(tokens.sentence_starts[_between(tokens.sentence_starts, first, stop)]),
        )
        entities = Entities(
            head_token=moved(mentions.head_token[rows]),
            type=mentions.type[rows].astype(np.int64),
            form=mentions.form[rows].astype(np.int64),
            vectors=zeros(len(rows)),
            quotation_vectors=zeros(len(_between(quoted.start, kept.first, kept.stop))),
        )
        start, end = moved(mentions.start_token[rows]), moved(mentions.end_token[rows])
        return Passage(tagged, describe_spans(words, start, end, quoted), entities)


class Reranker(Ranker):
    """Mentions and then quotations are numbered together here, as they are among a speaker's candidates."""

    def __init__(self, draft: Draft, passage: Passage, quoted: Quoted, map_: Map) -> None:
        super().__init__(draft.network, passage.entities, map_)
        self._draft, self._unread = draft, list(draft.kept.values())
        self._starts = passage.spans.start, quoted.start
        self._mentions, self._old_mentions = len(passage.spans.start), len(draft.spans.start)
        self._old_of = np.full(sum(map(len, self._starts)) + 1, _NEW)
        self._new_of = np.full(self._old_mentions + len(draft.layout.quoted.start) + 1, -1)
        self._old_of[-1] = -1  # no candidate
        for kept in self._unread:
            new = _numbers(*self._starts, kept.first, kept.stop)
            bounds = kept.first + kept.shift, kept.stop + kept.shift
            old = _numbers(draft.spans.start, draft.layout.quoted.start, *bounds)
            self._old_of[new], self._new_of[old] = old, new

    def speakers(self, pairs: Pairs, rows: np.ndarray) -> Ranked:
        draft, last = self._draft, self._draft.reading.quotations
        old_pairs = pairs_of_quotations(draft.spans, draft.reading.mentions.type, draft.layout)
        earlier = self._new_of[last.speaker_quotations + self._old_mentions] - self._mentions
        ranked = (
            self._new_of[last.speaker_mentions],
            last.mention_probabilities,
            np.where(last.speaker_quotations < 0, -1, earlier),
            last.quotation_probabilities,
        )
        old_rows = self._old_of[rows + self._mentions] - self._old_mentions
        stale = self._stale(pairs, old_pairs, old_rows)
        self._encode(stale + self._mentions, pairs(stale)[0])
        return _merged(super().speakers(pairs, stale), stale, ranked, old_rows)

    def antecedents(self, pairs: Pairs, rows: np.ndarray) -> Ranked:
        draft, last, old_rows = self._draft, self._draft.reading.mentions, self._old_of[rows]
        stale = self._stale(
            pairs, pairs_of_mentions(draft.spans, draft.reading.quotations, draft.layout), old_rows
        )
        self._encode(stale, *self.in_tasks(lambda rows: (np.unique(pairs(rows)[0]),), stale))
        ranked = self._new_of[last.antecedents], last.antecedent_odds
        return _merged(super().antecedents(pairs, stale), stale, ranked, old_rows)

    def _stale(self, pairs: Pairs, old_pairs: Pairs, old_rows: np.ndarray) -> np.ndarray:
        """The rows that are new, or for which the network would be given something new."""

        def changed(rows: np.ndarray) -> Ranked:
            (candidates, features), (old_candidates, old_features) = pairs(rows), old_pairs(old_rows[rows])
            differs = (features != old_features).any(2) & (candidates >= 0)
            return (rows[(differs | (self._old_of[candidates] != old_candidates)).any(1)],)

        return np.union1d(
            np.flatnonzero(old_rows < 0), *self.in_tasks(changed, np.flatnonzero(old_rows >= 0))
        )

    def _encode(self, rows: np.ndarray, candidates: np.ndarray) -> None:
        """Fill in the vectors of the kept passages that hold any of these."""
        wanted = np.sort(np.concatenate(self._starts)[np.union1d(rows, candidates[candidates >= 0])])
        needed = [kept for kept in self._unread if len(_between(wanted, kept.first, kept.stop))]
        self._unread = [kept for kept in self._unread if kept not in needed]
        for kept, passage in zip(needed, self.map(lambda kept: kept.read(), needed)):
            mentions, quotations = (_between(starts, kept.first, kept.stop) for starts in self._starts)
            self.entities.vectors[mentions] = passage.entities.vectors
            self.entities.quotation_vectors[quotations] = passage.entities.quotation_vectors


def _merged(fresh: Ranked, stale: np.ndarray, last: Ranked, old_rows: np.ndarray) -> Ranked:
    """Columns that have the fresh values in the stale rows, and the last draft's in the others."""
    columns = tuple(np.empty((len(old_rows), values.shape[1]), values.dtype) for values in fresh)
    for column, values, old_values in zip(columns, fresh, last):
        column[old_rows >= 0] = old_values[old_rows[old_rows >= 0]]
        column[stale] = values
    return columns


def _contents(words: Words, quoted: Quoted, windows: Sequence[Window]) -> Hashable:
    """All that the reading of a passage depends on, with tokens counted from its first."""
    first, stop = windows[0][0], windows[-1][1]
    inside = (quoted.end > first) & (quoted.start < stop)
    paragraphs = words.paragraph_starts[_between(words.paragraph_starts, first, stop)]
    places = np.ravel(windows), paragraphs, quoted.start[inside], quoted.end[inside]
    return (
        tuple(map(words.strings.__getitem__, words.word[first:stop].tolist())),
        words.opens[first:stop].tobytes(),
        *(tuple((each - first).tolist()) for each in places),
    )


def _between(starts: np.ndarray, first: int, stop: int) -> np.ndarray:
    """The rows that start in a run of tokens."""
    return np.arange(*np.searchsorted(starts, [first, stop]))


def _numbers(mentions: np.ndarray, quotations: np.ndarray, first: int, stop: int) -> np.ndarray:
    return np.append(_between(mentions, first, stop), len(mentions) + _between(quotations, first, stop))
