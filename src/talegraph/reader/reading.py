"""Run the reader over a document, a passage to a thread. The result does not depend on the threads.

Python runs on one core at a time, but the network does not need it. So Python work costs no time of its own
if it is done while other threads are in the network, and `read` offers its caller two such chances.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import numpy as np

from talegraph.english.wordnet.lemmas import lemmatise
from talegraph.reader.blank import blank_reading
from talegraph.reader.candidates import Layout
from talegraph.reader.drafts import Draft, Reranker
from talegraph.reader.links import Map, Ranker, link_mentions, link_quotations
from talegraph.reader.network import GRAPHS, Network, load_network
from talegraph.reader.passages import Given, Passage, Tagged, join_passages, read_passage
from talegraph.reader.quotations import Quoted, continuing, find_quotations
from talegraph.reader.tokenising.odd_verbs import respell_verbs
from talegraph.reader.tokenising.pieces import split_pieces
from talegraph.reader.tokenising.windows import cut_passages
from talegraph.reader.tokenising.words import Words, split_words
from talegraph.records.document import Document
from talegraph.records.reading import Reading, Tokens
from talegraph.records.tagsets import PENN_TAGS

Progress = Callable[[float], None]


def read(
    document: Document,
    *,
    workers: int = 1,
    progress: Progress | None = None,
    network: Network | None = None,
    earlier: tuple[Document, Reading] | None = None,
    while_encoding: Callable[[], None] | None = None,
    while_linking: Callable[[Tokens], None] | None = None,
) -> Reading:
    """`earlier` is another draft, as the same network read it. It saves time, and changes no result.

    The last two are called once each, unless the text has no words; the last perhaps on another thread.
    """
    network = network or load_network()
    with _threads(workers) as map_:
        map_(network.session, GRAPHS)  # a head start, if there are threads: they load while words are split
        words = respell_verbs(split_words(document.text, document.paragraphs))
        if not len(words):
            return blank_reading()
        quoted = find_quotations(words, document.speeches if document.is_play else ())
        draft = Draft(network, *earlier) if earlier and len(earlier[1].tokens) else None
        passage = read_words(network, words, quoted, Given(), map_, progress, while_encoding, draft)
        return link_passage(network, words, quoted, passage, map_, while_linking, draft)


def parse(line: str) -> Tokens:
    """The tokens of one paragraph, for a caller who needs neither its speakers nor its antecedents."""
    words = respell_verbs(split_words(line, ((0, len(line)),) if line else ()))
    if not len(words):
        return blank_reading().tokens
    return _tokens(words, read_words(load_network(), words, find_quotations(words, ()), Given()).tagged)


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
    meanwhile: Callable[[], None] | None = None,
    draft: Draft | None = None,
) -> Passage:
    """Tags, trees and mentions, for the whole text as one passage."""
    pieces = split_pieces(words, network.vocabulary)
    cuts = cut_passages(words, pieces)
    read_one = partial(read_passage, network, words, pieces, quoted, given)
    under_way = map_(draft.sparing(read_one, words, quoted, cuts) if draft else read_one, cuts)
    if meanwhile:
        meanwhile()

    def reported() -> Iterator[Passage]:
        for done, passage in enumerate(under_way, 1):
            if progress:
                progress(done / len(cuts))
            yield passage

    return join_passages(reported())


def link_passage(
    network: Network,
    words: Words,
    quoted: Quoted,
    passage: Passage,
    map_: Map = map,
    meanwhile: Callable[[Tokens], None] | None = None,
    draft: Draft | None = None,
) -> Reading:
    """Complete the reading with speakers, antecedents and lemmas."""

    def finish_tokens(tagged: Tagged) -> Tokens:
        tokens = _tokens(words, tagged)
        if meanwhile:
            meanwhile(tokens)
        return tokens

    under_way = map_(finish_tokens, [passage.tagged])  # one thread does this while the others link
    layout = Layout(passage.tagged.sentence_starts, words.paragraph_starts, quoted)
    ranker = Reranker(draft, passage, quoted, map_) if draft else Ranker(network, passage.entities, map_)
    quotations = link_quotations(ranker, passage.spans, layout, continuing(words, quoted))
    mentions = link_mentions(ranker, passage.spans, layout, quotations)
    (tokens,) = under_way
    return Reading(tokens, mentions, quotations)


def _tokens(words: Words, tagged: Tagged) -> Tokens:
    strings, lemma = _lemmas(words, tagged.tag)
    return Tokens(
        strings=strings,
        start=words.start,
        end=words.end,
        word=words.word,
        lemma=lemma,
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


def _lemmas(words: Words, tags: np.ndarray) -> tuple[tuple[str, ...], np.ndarray]:
    """The words' strings followed by the lemmas that are new, and each token's lemma among them."""
    numbers = {string: number for number, string in enumerate(words.strings)}
    pairs, pair_of_token = np.unique(words.word.astype(np.int64) * len(PENN_TAGS) + tags, return_inverse=True)
    lemmas = []
    for pair in pairs.tolist():
        word, tag = divmod(pair, len(PENN_TAGS))
        lemmas.append(numbers.setdefault(lemmatise(words.strings[word], PENN_TAGS[tag]), len(numbers)))
    return tuple(numbers), np.array(lemmas, dtype=np.int32)[pair_of_token]
