"""One pass over an analysis, for all that relationships and measures are made from."""

import numpy as np

from talegraph.records.analysis import Analysis
from talegraph.records.reading import Tokens
from talegraph.story.columns import NOBODY, pairs_within
from talegraph.story.interactions import Contact, Interactions, Presence
from talegraph.story.lookup import Lookup
from talegraph.story.tone.feelings import find_feelings

_SENTENCES_A_BLOCK = 12  # a longer paragraph counts as several
_CROWD = 12  # more people than this in a block are a list of names


def observe(analysis: Analysis, lookup: Lookup | None = None) -> Interactions:
    """A caller who has the analysis's lookup already saves making it again."""
    if not analysis.cast.characters:
        return Interactions(analysis.document, analysis.relations, analysis.ties, (), (), (), (), ())
    lookup = lookup or Lookup(analysis)
    return Interactions(
        document=analysis.document,
        relations=analysis.relations,
        ties=analysis.ties,
        characters=analysis.cast.characters,
        presence=_presence(lookup),
        meetings=find_meetings(lookup),
        speeches=find_speeches(lookup),
        feelings=tuple(find_feelings(lookup)),
    )


def find_meetings(lookup: Lookup) -> tuple[Contact, ...]:
    """To be in a scene is to be in the narration, to speak or to be spoken to; not to be talked about."""
    cast = lookup.columns
    quotes = np.append(np.arange(len(cast.speech)), cast.heard)
    order, told = quotes.argsort(kind="stable"), ~cast.quoted[cast.head]
    who = np.append(np.append(cast.speaker, cast.hearer)[order], cast.who[told])
    token = np.append(cast.speech[quotes[order]], cast.head[told])
    who, token = who[who != NOBODY], token[who != NOBODY]
    block = _block_of(lookup.tokens, token)
    _, firsts = np.unique(block * len(cast.ids) + cast.rank[who], return_index=True)
    one, other = (firsts[rows] for rows in pairs_within(block[firsts], _CROWD))
    return _by_chapter(lookup, who[one], who[other], np.maximum(token[one], token[other]))


def find_speeches(lookup: Lookup) -> tuple[Contact, ...]:
    cast = lookup.columns
    speaker = cast.speaker[cast.heard]
    rows = (speaker != NOBODY) & (speaker != cast.hearer)
    return _by_chapter(lookup, speaker[rows], cast.hearer[rows], cast.speech[cast.heard[rows]])


def _presence(lookup: Lookup) -> tuple[Presence, ...]:
    cast, words_before = lookup.columns, count_words_before(lookup)
    known = cast.speaker != NOBODY
    who, token = np.append(cast.who, cast.speaker[known]), np.append(cast.head, cast.speech[known])
    firsts, group = _groups(lookup, who, token)
    of_mentions, of_quotes = group[: len(cast.who)], group[len(cast.who) :]
    words = (words_before[cast.speech_end] - words_before[cast.speech])[known]
    counts = (
        np.bincount(rows, weights, len(firsts)).astype(int).tolist()
        for rows, weights in ((of_mentions, None), (of_quotes, None), (of_quotes, words))
    )
    ids = [cast.ids[number] for number in who[firsts].tolist()]
    return tuple(map(Presence, ids, map(lookup.chapter, token[firsts].tolist()), *counts))


def count_words_before(lookup: Lookup) -> np.ndarray:
    """For each token, and for the end. The "n't" of "don't" is no word of its own."""
    tokens = lookup.tokens
    is_word = ~tokens.with_pos("PUNCT")
    is_word[1:] &= ~((tokens.start[1:] == tokens.end[:-1]) & is_word[:-1])
    return np.append([0], is_word.cumsum(dtype=np.int32))


def _block_of(tokens: Tokens, some: np.ndarray) -> np.ndarray:
    """A block is a paragraph or a part of a long one, known by its first sentence."""
    sentences = np.arange(len(tokens.sentence_starts))
    paragraphs = tokens.paragraph_starts.searchsorted(tokens.sentence_starts, "right") - 1
    blocks = sentences - (sentences - paragraphs.searchsorted(paragraphs)) % _SENTENCES_A_BLOCK
    return blocks[tokens.sentence_starts.searchsorted(some, "right") - 1]


def _groups(lookup: Lookup, keys: np.ndarray, tokens: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first row of each key in each chapter, in the rows' order, and each row's place among those."""
    keys = keys * (len(lookup.analysis.document.chapters) + 1) + lookup.groundwork.chapter_of[tokens]
    _, firsts, group = np.unique(keys, return_index=True, return_inverse=True)
    return np.sort(firsts), firsts.argsort().argsort()[group]


def _by_chapter(
    lookup: Lookup, sources: np.ndarray, targets: np.ndarray, tokens: np.ndarray
) -> tuple[Contact, ...]:
    if not len(tokens):
        return ()
    ids = lookup.columns.ids
    firsts, group = _groups(lookup, sources * len(ids) + targets, tokens)
    columns = sources[firsts], targets[firsts], tokens[firsts], np.bincount(group)
    return tuple(
        Contact(ids[source], ids[target], lookup.chapter(token), times, *lookup.sentence_span(token))
        for source, target, token, times in zip(*(column.tolist() for column in columns))
    )
