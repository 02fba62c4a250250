"""The part of a document's index that rests on the reading alone, and so outlasts every correction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from itertools import chain

import numpy as np

from talegraph.records.arrays import runs
from talegraph.records.events import ASKED, ASSERTED, HYPOTHETICAL, NEGATED, ROLES
from talegraph.records.reading import Reading, Tokens
from talegraph.records.tagsets import MENTION_TYPES, SUPERSENSES, UPOS
from talegraph.search.index.kinds import PLACE_MENTIONS, is_date, kind_of_word
from talegraph.search.index.postings import (
    SENTENCE_BITS,
    Postings,
    argument_term,
    coded,
    flagged,
    joined,
    key_of,
    pair_term,
    posted,
    posted_pairs,
    spread,
)
from talegraph.search.index.terms import sense_terms, terms_of_word
from talegraph.store import Store, derived
from talegraph.store.columns import read_columns
from talegraph.store.packing import pack_arrays, unpack_arrays

STATUSES = ("", ASSERTED, NEGATED, HYPOTHETICAL, ASKED)
OF_SENTENCES = ("chapter", "start", "end", "paragraph", "length", "unasserted", "first_event")

_NAME = "words/1"
_IS_PLACE = np.isin(MENTION_TYPES, PLACE_MENTIONS)


@dataclass(frozen=True, eq=False)
class Words:
    """A table here has a row for each of the things that its comment lists."""

    stems: list[str]
    verbs: list[str]
    word: np.ndarray  # for each token: the same number for the same lemma and part of speech
    sentence_starts: np.ndarray
    lexicon: np.ndarray  # the keys of each word's stems and senses, ascending; the words
    proper: np.ndarray  # the tokens of proper nouns; their stems, which the cast may strike out
    events: np.ndarray  # predicates; verbs; statuses, into STATUSES
    arguments: np.ndarray  # events; tokens; roles, into ROLES
    sentences: np.ndarray  # OF_SENTENCES
    postings: Postings  # without those of `proper`

    @cached_property
    def sentence_of(self) -> np.ndarray:
        return _group_of_each(self.sentence_starts, len(self.word))

    def postings_of(self, tokens: np.ndarray, codes: np.ndarray, terms: Sequence[str]) -> Iterator[Postings]:
        """For terms of these tokens, which ascend: by themselves, and as the arguments of their verbs."""
        yield posted(self.sentence_of[tokens], codes, lambda code: [terms[code]])
        event, token = self.arguments[0, :], self.arguments[1, :]
        rows, own = runs(tokens.searchsorted(token), tokens.searchsorted(token, "right"))
        predicate, verb, _ = self.events[:, event[rows]]
        yield posted_pairs(
            self.sentence_of[predicate], argument_term, (self.verbs, verb), (terms, codes[own])
        )


def packed_words(
    store: Store, ids: Sequence[str], progress: derived.Progress = None
) -> Iterator[tuple[str, bytes]]:
    return derived.for_documents(store, ids, _NAME, partial(_load, store), _packed, False, progress)


def unpack_words(blob: bytes) -> Words:
    arrays, (stems, verbs) = unpack_arrays(blob)
    return Words(stems, verbs, **arrays)


def load_words(store: Store, document: str) -> Words:
    [(_, blob)] = packed_words(store, [document])
    return unpack_words(blob)


_Loaded = tuple[Reading, list[list], list[list], list[list]]


def _load(store: Store, document: str) -> _Loaded:
    return (
        store.reading_of(document),
        read_columns(store, document, "sentences", "coalesce(chapter, 0)", "start", '"end"'),
        read_columns(store, document, "events", "token", "verb", "status"),
        read_columns(store, document, "roles", "event", "head_token", "role"),
    )


def _packed(loaded: _Loaded) -> bytes:
    words = _words_of(*loaded)
    arrays = {field.name: getattr(words, field.name) for field in fields(Words)[2:]}
    return pack_arrays(arrays, [words.stems, words.verbs])


def _words_of(reading: Reading, places: list[list], events: list[list], roles: list[list]) -> Words:
    tokens = reading.tokens
    lemmas, word = distinct_lemmas(tokens)
    own = [terms_of_word(*each) for each in lemmas]
    stems = {stem: number for number, stem in enumerate(dict.fromkeys(chain.from_iterable(own)))}
    token, stem = spread([[*map(stems.__getitem__, each)] for each in own], word)
    senses = [
        [*map(key_of, sense_terms(*each, broader=True))] if some else [] for each, some in zip(lemmas, own)
    ]
    verbs, is_proper = list(dict.fromkeys(events[1])), tokens.with_pos("PROPN")[token]
    table = np.array([events[0], coded(events[1], verbs), coded(events[2], STATUSES)], np.int32)
    words = Words(
        list(stems),
        verbs,
        word.astype(np.int32),
        tokens.sentence_starts,
        _lexicon([[*keys, *map(key_of, each)] for keys, each in zip(senses, own)]),
        np.array([token[is_proper], stem[is_proper]], np.int32),
        table,
        np.array([*roles[:2], coded(roles[2], ROLES)], np.int32),
        np.array([*places, *_counts(tokens, token, table)], np.int32),
        np.zeros(0),
    )
    sentence_of = words.sentence_of
    pairs = np.flatnonzero(np.diff(sentence_of[token]) == 0)
    sides = (words.stems, stem[pairs]), (words.stems, stem[pairs + 1])
    sensed, keys = spread(senses, word)
    parts = (
        *words.postings_of(token[~is_proper], stem[~is_proper], words.stems),
        posted_pairs(sentence_of[token[pairs]], pair_term, *sides),
        keys << SENTENCE_BITS | sentence_of[sensed],
        posted(sentence_of[table[0]], table[1], lambda verb: [f"verb:{verbs[verb]}"]),
        *_of_kinds(reading, words, token),
    )
    return replace(words, postings=joined(parts))


def distinct_lemmas(tokens: Tokens) -> tuple[list[tuple[str, str]], np.ndarray]:
    """Each different lemma with its part of speech, and for each token which it is."""
    found, which = np.unique(tokens.lemma * len(UPOS) + tokens.upos, return_inverse=True)
    return [(tokens.strings[code // len(UPOS)], UPOS[code % len(UPOS)]) for code in found.tolist()], which


def _group_of_each(starts: np.ndarray, size: int) -> np.ndarray:
    return np.arange(len(starts), dtype=np.int32).repeat(np.diff(starts, append=size))


def _lexicon(keys: list[list[int]]) -> np.ndarray:
    word, key = spread(keys, np.arange(len(keys)))
    return np.array([key, word], np.uint32)[:, key.argsort(kind="stable")]


def _counts(tokens: Tokens, of_terms: np.ndarray, events: np.ndarray) -> list[np.ndarray]:
    """The last four of OF_SENTENCES. `of_terms` has the token of each term."""
    starts, (predicate, _, status) = tokens.sentence_starts, events
    bounds = np.append(starts, [len(tokens)])
    first_event = predicate.searchsorted(bounds)
    unasserted = np.diff(predicate[status != STATUSES.index(ASSERTED)].searchsorted(bounds))
    return [
        tokens.paragraph_starts.searchsorted(starts, "right") - 1,
        np.diff(of_terms.searchsorted(bounds)),
        100 * unasserted // np.maximum(np.diff(first_event), 1),
        first_event[:-1],
    ]


def _of_kinds(reading: Reading, words: Words, content: np.ndarray) -> Iterator[Postings]:
    """What sorts of thing the sentences have. `content` lists the tokens that have terms."""
    tokens, mentions, sentence_of = reading.tokens, reading.mentions, words.sentence_of

    def kinds(token: int) -> Iterator[str]:
        yield f"kind:{(kind := kind_of_word(tokens, token))}"
        if kind == "time" and is_date(tokens, token):
            yield "has:time-name"

    spelt = words.word[content].astype(np.int64) * len(tokens.strings) + tokens.word[content]
    distinct, which = np.unique(spelt * len(SUPERSENSES) + tokens.supersense[content], return_inverse=True)
    example = np.zeros(len(distinct), np.int32)
    example[which] = content
    yield posted(sentence_of[content], example[which], kinds)
    yield flagged(sentence_of[tokens.among(["?"])], "has:question")
    places = mentions.head_token[_IS_PLACE[mentions.type]]
    yield flagged(sentence_of[places], "has:place")
    yield flagged(sentence_of[places[tokens.with_pos("PROPN")[places]]], "has:place-name")
