"""Run the reader over a document, a passage to a thread. The result does not depend on the threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import numpy as np

from talegraph.lexicon.lemmas import lemmatise
from talegraph.reader.candidates import Layout
from talegraph.reader.links import Map, link
from talegraph.reader.network import Network, load_network
from talegraph.reader.passages import Given, Passage, Tagged, join_passages, read_passage
from talegraph.reader.pieces import split_pieces
from talegraph.reader.quotations import Quoted, continuing, find_quotations
from talegraph.reader.windows import cut_passages
from talegraph.reader.words import Words, split_words
from talegraph.records.document import Document
from talegraph.records.reading import Mentions, Quotations, Reading, Tokens
from talegraph.records.tagsets import PENN_TAGS, VERB_SUPERSENSES

Progress = Callable[[float], None]


def read(
    document: Document, *, workers: int = 1, progress: Progress | None = None, network: Network | None = None
) -> Reading:
    words = split_words(document.text, document.paragraphs)
    if not len(words):
        return _empty_reading()
    network, quoted = network or load_network(), find_quotations(words, document.speeches)
    with _threads(workers) as map_:
        return link_passage(
            network, words, quoted, read_words(network, words, quoted, Given(), map_, progress), map_
        )


@contextmanager
def _threads(workers: int) -> Iterator[Map]:
    if workers == 1:
        yield map
        return
    pool = ThreadPoolExecutor(workers)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def read_words(
    network: Network,
    words: Words,
    quoted: Quoted,
    given: Given,
    map_: Map = map,
    progress: Progress | None = None,
) -> Passage:
    pieces, passages = split_pieces(words, network.vocabulary), []
    cuts = cut_passages(words, pieces)
    for passage in map_(partial(read_passage, network, words, pieces, quoted, given), cuts):
        passages.append(passage)
        if progress:
            progress(len(passages) / len(cuts))
    return join_passages(passages)


def link_passage(
    network: Network, words: Words, quoted: Quoted, passage: Passage, map_: Map = map
) -> Reading:
    tagged, spans, entities = passage
    layout = Layout(tagged.sentence_starts, words.paragraph_starts, quoted)
    mentions, quotations = link(network, spans, entities, layout, continuing(words, quoted), map_)
    return Reading(_tokens(words, tagged), mentions, quotations)


def _tokens(words: Words, tagged: Tagged) -> Tokens:
    strings = {string: number for number, string in enumerate(words.strings)}
    pairs, pair_of_token = np.unique(
        words.word.astype(np.int64) * len(PENN_TAGS) + tagged.tag, return_inverse=True
    )
    lemmas = [
        strings.setdefault(lemmatise(words.strings[word], PENN_TAGS[tag]), len(strings))
        for word, tag in zip(*(part.tolist() for part in np.divmod(pairs, len(PENN_TAGS))))
    ]
    return Tokens(
        strings=tuple(strings),
        start=words.start,
        end=words.end,
        word=words.word,
        lemma=np.array(lemmas, dtype=np.int32)[pair_of_token],
        upos=tagged.upos,
        tag=tagged.tag,
        head=tagged.head.astype(np.int32),
        deprel=tagged.deprel,
        supersense=(tagged.sense + 1) // 2,
        verb_scores=tagged.verb_scores,
        realis=tagged.realis,
        sentence_starts=tagged.sentence_starts.astype(np.int32),
        paragraph_starts=words.paragraph_starts,
    )


def _empty_reading() -> Reading:
    number, code = np.zeros(0, np.int32), np.zeros(0, np.uint8)
    links, scores = np.zeros((0, 8), np.int32), np.zeros((0, 8), np.float16)
    verb_scores = np.zeros((0, len(VERB_SUPERSENSES)), np.uint8)
    return Reading(
        Tokens(
            (),
            number,
            number,
            number,
            number,
            code,
            code,
            number,
            code,
            code,
            verb_scores,
            code,
            number,
            number,
        ),
        Mentions(number, number, number, code, code, links, scores),
        Quotations(number, number, np.zeros(0, bool), links, scores, links[:, :4], scores[:, :4]),
    )
