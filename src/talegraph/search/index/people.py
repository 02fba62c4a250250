"""The part of a document's index that rests on the cast and the labels, which a correction can change."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from talegraph.records.arrays import runs
from talegraph.records.cast import Character
from talegraph.search.index.postings import Postings, coded, flagged, is_first, joined, posted, spread
from talegraph.search.index.terms import character_terms, shared_stems
from talegraph.search.index.words import Words, load_words
from talegraph.store import Store, derived
from talegraph.store.columns import read_columns
from talegraph.store.packing import pack_arrays

FORMS = ("", "name", "description", "pronoun")
OF_SENTENCES = ("people", "naming", "first_reference")

_NAME = "people/1"
_NAMED = FORMS.index("name")


class References(NamedTuple):
    """A row for each character of each reference. Characters are numbered as in the cast."""

    number: np.ndarray
    start_token: np.ndarray
    end_token: np.ndarray
    head_token: np.ndarray
    character: np.ndarray
    form: np.ndarray  # into FORMS
    confidence: np.ndarray

    def alone(self) -> "References":
        """Those that are to one character."""
        is_alone = np.bincount(self.number)[self.number] == 1
        return References(*(column[is_alone] for column in self))


def load_references(store: Store, document: str, characters: Sequence[Character]) -> References:
    *places, ids, forms, confidence = read_columns(store, document, "mentions", *References._fields)
    codes = coded(ids, (each.id for each in characters)), coded(forms, FORMS)
    return References._make([*np.array([*places, *codes], np.int32), np.array(confidence, np.float32)])


def packed_people(store: Store, ids: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """Each document's `postings`, and its `sentences`, with a row for each of OF_SENTENCES."""
    return derived.for_documents(store, ids, _NAME, partial(_People, store), _People.packed, True, None)


class _People:
    def __init__(self, store: Store, document: str) -> None:
        characters, read = store.characters(document), partial(read_columns, store, document)
        self.words, self.references = (
            load_words(store, document),
            load_references(store, document, characters),
        )
        self.names = character_terms(characters)
        self.quotes = read("quotes", "start_token", "end_token", "speaker")
        self.addressees = read("addressees", "quote", "character")
        self.labels = dict(zip(*read("relations", "event", "label")))

    def packed(self) -> bytes:
        postings = joined([*_of_names(self.words, self.references, [*self.names.values()]), *self._others()])
        return pack_arrays({"postings": postings, "sentences": _counts(self.words, self.references)})

    def _others(self) -> Iterator[Postings]:
        sentence_of, references, names = self.words.sentence_of, self.references, [*self.names.values()]

        def called(role: str, sentences: np.ndarray, characters: np.ndarray) -> Postings:
            known = characters >= 0
            return posted(sentences[known], characters[known], lambda n: (f"{role}:{a}" for a in names[n]))

        mentioning = sentence_of[references.head_token]
        yield posted(mentioning, references.form, lambda form: [f"has:{FORMS[form]}"])
        yield called("person", mentioning, np.where(references.form == _NAMED, references.character, -1))
        start, end = np.array(self.quotes[:2], np.int32)
        quote = np.array([*range(len(start)), *self.addressees[0]], np.int32)
        rows, spoken = runs(sentence_of[start[quote]], sentence_of[end[quote] - 1] + 1)
        yield flagged(spoken, "has:speech")
        yield called("voice", spoken, coded(self.quotes[2] + self.addressees[1], self.names)[rows])
        labels = [*self.labels.values()]
        edges = sentence_of[self.words.events[0, [*self.labels]]]
        yield posted(edges, coded(labels, labels), lambda label: [f"label:{labels[label]}"])


def _of_names(words: Words, references: References, names: Sequence[frozenset[str]]) -> Iterator[Postings]:
    """As in `resolved_terms`: a reference has all the names of its character, and a name has no others."""
    (token, stem), alone = words.proper, references.alone()
    numbers = {term: number for number, term in enumerate(words.stems)}
    shared = [[numbers[each] for each in shared_stems(own) if each in numbers] for own in names]
    is_name = alone.form == _NAMED
    spans = (token.searchsorted(each[is_name]) for each in (alone.head_token, alone.end_token))
    reference, within = runs(*spans)
    rows, struck = spread(shared, alone.character[is_name][reference])
    kept = np.ones(len(token), bool)
    kept[within[rows[stem[within[rows]] == struck]]] = False

    own = [[numbers.setdefault(term, len(numbers)) for term in each] for each in names]
    rows, added = spread(own, references.character)
    tokens, codes = np.append(token[kept], references.head_token[rows]), np.append(stem[kept], added)
    order = tokens.argsort()
    return words.postings_of(tokens[order], codes[order], list(numbers))


def _counts(words: Words, references: References) -> np.ndarray:
    """A character is explained where the name is new, so the first namings are worth finding."""
    size, sentence = len(words.sentence_starts), words.sentence_of[references.head_token].astype(np.int64)
    present = np.sort(sentence << 32 | references.character)
    people = np.bincount(present[is_first(present)] >> 32, minlength=size)

    named = np.flatnonzero(references.form == _NAMED)
    named = named[references.character[named].argsort(kind="stable")]
    bearer, naming = references.character[named], np.full(size, len(named) + 1)
    np.minimum.at(naming, sentence[named], np.arange(len(named)) - bearer.searchsorted(bearer) + 1)
    first = references.start_token[is_first(references.number)].searchsorted(words.sentence_starts)
    return np.array([people, naming % (len(named) + 1), first], np.int32)
