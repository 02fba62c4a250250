"""A document's cast and events as columns beside its tokens, for reading many sentences at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from talegraph.records.analysis import Analysis
from talegraph.records.events import ASKED, ASSERTED, HYPOTHETICAL, NEGATED, ROLES
from talegraph.records.reading import Tokens
from talegraph.records.tagsets import DEPRELS, UPOS
from talegraph.search.index.postings import key_of
from talegraph.search.index.terms import sense_terms, terms_of_word
from talegraph.store import Store
from talegraph.store.packing import pack_arrays, unpack_arrays

FORMS = ("", "name", "description", "pronoun")
STATUSES = ("", ASSERTED, NEGATED, HYPOTHETICAL, ASKED)

_NAME = "columns/2"


class Arguments(NamedTuple):
    """A row for each argument of each event, in the order of the predicates."""

    predicate: np.ndarray
    token: np.ndarray
    role: np.ndarray  # into ROLES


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
    nominals: np.ndarray  # the tokens that are nouns or refer to a character
    arguments: Arguments
    word: np.ndarray  # the same number for the same lemma and part of speech
    lexicon: np.ndarray  # two rows: the keys of each word's stems and senses, ascending, and the words

    def closeness(self, terms: Mapping[str, float], tokens: np.ndarray) -> np.ndarray:
        """For some tokens, the greatest value among the terms that each has, or 0."""
        keys, words = self.lexicon
        wanted = np.array([*map(key_of, terms)], np.uint32)
        found = np.zeros(self.word.max() + 1)
        for start, end, value in zip(
            keys.searchsorted(wanted), keys.searchsorted(wanted, "right"), terms.values()
        ):
            found[words[start:end]] = np.maximum(found[words[start:end]], value)
        return found[self.word[tokens]]


def load_columns(store: Store, document: str) -> Columns:
    [(_, blob)] = store.derived_each(_NAME, _packed, ids=[document])
    arrays, _ = unpack_arrays(blob)
    arguments = Arguments(*arrays.pop("arguments"))
    return Columns(**arrays, arguments=arguments)


def _packed(analysis: Analysis) -> bytes:
    return pack_arrays({name: np.asarray(column) for name, column in vars(_columns_of(analysis)).items()})


def _columns_of(analysis: Analysis) -> Columns:
    tokens, mentions, cast = analysis.reading.tokens, analysis.reading.mentions, analysis.cast
    size, numbers = len(tokens), {character.id: number for number, character in enumerate(cast.characters)}
    character, speaker, addressee, mention_type, preposition = np.full((5, size), -1, np.int32)
    form, status = np.zeros((2, size), np.uint8)
    confidence, is_quoted = np.zeros(size, np.float32), np.zeros(size, bool)
    entity = tokens.lemma + len(numbers)
    is_name = (tokens.upos == UPOS.index("PROPN")) & (tokens.deprel == DEPRELS.index("compound"))
    naming = np.flatnonzero(is_name)[::-1]
    entity[tokens.head[naming]] = entity[naming]  # Gateshead Hall is Gateshead, and no other hall

    references = [each for each in cast.references if len(each.characters) == 1]
    for each in references:
        if each.form == "name" and each.end_token - each.start_token > 1:
            entity[each.start_token : each.end_token] = -1
    heads = [each.head_token for each in references]
    entity[heads] = character[heads] = [numbers[each.characters[0]] for each in references]
    form[heads] = [FORMS.index(each.form) for each in references]
    confidence[heads] = [each.confidence for each in references]

    for quote in cast.quotes:
        span = slice(quote.start_token, quote.end_token)
        is_quoted[span], speaker[span] = True, numbers.get(quote.speaker or "", -1)
        addressee[span] = numbers[quote.addressees[0]] if quote.addressees else -1
    mention_type[mentions.head_token] = mentions.type
    cases = np.flatnonzero((tokens.deprel == DEPRELS.index("case")) & (tokens.upos == UPOS.index("ADP")))
    preposition[tokens.head[cases]] = tokens.lemma[cases]

    events = sorted(analysis.events, key=lambda event: event.token)
    status[[event.token for event in events]] = [STATUSES.index(event.status) for event in events]
    rows = [(event.token, token, ROLES.index(role)) for event in events for role, token, _ in event.arguments]
    is_noun = np.isin(UPOS, ("NOUN", "PROPN", "NUM"))[tokens.upos]
    return Columns(
        np.repeat(np.arange(len(tokens.sentence_starts)), np.diff(tokens.sentence_starts, append=size)),
        *(
            character,
            form,
            confidence,
            entity,
            speaker,
            addressee,
            is_quoted,
            mention_type,
            preposition,
            status,
        ),
        np.flatnonzero(((is_noun & ~is_name) | (character >= 0)) & (entity >= 0)),
        Arguments(*np.array(rows, np.int32).reshape(-1, 3).T.copy()),
        *_lexicon(tokens),
    )


def _lexicon(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    _, firsts, word = np.unique(
        tokens.lemma * len(UPOS) + tokens.upos, return_index=True, return_inverse=True
    )
    lemmas = [(tokens.strings[tokens.lemma[first]], UPOS[tokens.upos[first]]) for first in firsts]
    pairs = [
        (key_of(term), number)
        for number, (lemma, pos) in enumerate(lemmas)
        if (own := terms_of_word(lemma, pos))
        for term in {*own, *sense_terms(lemma, pos, broader=True)}
    ]
    return word.astype(np.int32), np.array(sorted(pairs), np.uint32).reshape(-1, 2).T.copy()
