"""A document's cast and events as columns beside its tokens, for reading many sentences at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from talegraph.records.analysis import Analysis
from talegraph.records.arrays import runs
from talegraph.records.tagsets import MENTION_TYPES
from talegraph.search.index.kinds import PLACE_MENTIONS
from talegraph.search.index.people import FORMS, load_references
from talegraph.search.index.postings import key_of
from talegraph.search.index.words import load_words
from talegraph.store import Store


class Arguments(NamedTuple):
    """A row for each argument of each event, in the order of the predicates."""

    predicate: np.ndarray
    token: np.ndarray
    role: np.ndarray  # into ROLES


class Nominals(NamedTuple):
    """The nouns and the references to characters, by entity."""

    entity: np.ndarray
    sentence: np.ndarray
    lemma: np.ndarray
    is_pronoun: np.ndarray
    totals: np.ndarray  # (4, entities): how many it has; how many are proper, places, after a preposition


@dataclass(frozen=True, eq=False)
class Columns:
    """A row a token. Characters are numbered as in the cast, and -1 is none."""

    sentence: np.ndarray
    character: np.ndarray  # whom it refers to, if that is one character
    form: np.ndarray  # into FORMS
    confidence: np.ndarray  # of the reference
    entity: np.ndarray  # the character or, counting on from them, the lemma; -1 within a character's name
    speaker: np.ndarray
    addressee: np.ndarray
    is_quoted: np.ndarray
    mention_type: np.ndarray  # into MENTION_TYPES, or -1
    preposition: np.ndarray  # into the tokens' strings, or -1
    status: np.ndarray  # of its event, into STATUSES
    word: np.ndarray  # as in `Words`
    lexicon: np.ndarray
    nominals: Nominals
    arguments: Arguments

    def closeness(self, terms: Mapping[str, float], tokens: np.ndarray) -> np.ndarray:
        """For some tokens, the greatest value among the terms that each has, or 0."""
        (keys, words), own = self.lexicon, self.word[tokens]
        wanted = np.array([*map(key_of, terms)], np.uint32)
        term, rows = runs(keys.searchsorted(wanted), keys.searchsorted(wanted, "right"))
        found = np.zeros(max(own.max(initial=0), words[rows].max(initial=0)) + 1)
        np.maximum.at(found, words[rows], np.array([*terms.values()])[term])
        return found[own]


def load_columns(store: Store, analysis: Analysis) -> Columns:
    """Within a transaction. The analysis may be lazy, since its events and references are not read."""
    tokens, mentions, cast = analysis.reading.tokens, analysis.reading.mentions, analysis.cast
    words = load_words(store, analysis.document.id)
    size, numbers = len(tokens), {character.id: number for number, character in enumerate(cast.characters)}
    character, speaker, addressee, mention_type, preposition = np.full((5, size), -1, np.int32)
    form, status = np.zeros((2, size), np.uint8)
    confidence, is_quoted = np.zeros(size, np.float32), np.zeros(size, bool)
    entity = tokens.lemma + len(numbers)
    is_name = tokens.with_pos("PROPN") & tokens.with_deprel("compound")
    naming = np.flatnonzero(is_name)[::-1]
    entity[tokens.head[naming]] = entity[naming]  # Gateshead Hall is Gateshead, and no other hall

    references = load_references(store, analysis.document.id, cast.characters).alone()
    names, heads = references.form == FORMS.index("name"), references.head_token
    entity[runs(references.start_token[names], references.end_token[names])[1]] = -1
    entity[heads] = character[heads] = references.character
    form[heads], confidence[heads] = references.form, references.confidence

    for quote in cast.quotes:
        span = slice(quote.start_token, quote.end_token)
        is_quoted[span], speaker[span] = True, numbers.get(quote.speaker or "", -1)
        addressee[span] = numbers[quote.addressees[0]] if quote.addressees else -1
    mention_type[mentions.head_token] = mentions.type
    cases = np.flatnonzero(tokens.with_deprel("case") & tokens.with_pos("ADP"))
    preposition[tokens.head[cases]] = tokens.lemma[cases]

    (predicates, _, statuses), (event, argument, role) = words.events, words.arguments
    status[predicates] = statuses
    is_noun = tokens.with_pos("NOUN", "PROPN", "NUM") & ~is_name
    nominals = np.flatnonzero((is_noun | (character >= 0)) & (entity >= 0))
    nominals = nominals[entity[nominals].argsort(kind="stable")]
    is_place = np.append(np.isin(MENTION_TYPES, PLACE_MENTIONS), [False])[mention_type]
    counted = (
        nominals >= 0,
        *(each[nominals] for each in (tokens.with_pos("PROPN"), is_place, preposition >= 0)),
    )
    totals = [np.bincount(entity[nominals], each, len(numbers) + len(tokens.strings)) for each in counted]
    own = (
        column[nominals]
        for column in (entity, words.sentence_of, tokens.lemma, form == FORMS.index("pronoun"))
    )
    return Columns(
        *(words.sentence_of, character, form, confidence, entity, speaker, addressee, is_quoted),
        *(mention_type, preposition, status, words.word, words.lexicon),
        Nominals._make([*own, np.array(totals)]),
        Arguments(predicates[event], argument, role),
    )
