"""The inverted index of a library's sentences.

Each document's postings are saved apart, so a change costs only that document and a merge. Terms are kept
as checksums, which makes the whole index a few arrays that load in milliseconds.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from talegraph.questions.kinds import kind_of_word
from talegraph.questions.sentences import Book, chapter_at, resolved_terms
from talegraph.questions.terms import sense_terms, word_terms
from talegraph.records.analysis import Analysis
from talegraph.store import Store
from talegraph.store.packing import pack_arrays, unpack_arrays

Progress = Callable[[float], None] | None

_NAME = "terms/2"
_FICTION = 0.4
_PER_SENTENCE = ("paragraph", "chapter", "length", "start", "end")


@dataclass(frozen=True, eq=False)
class Index:
    documents: list[str]
    keys: np.ndarray  # sorted checksums
    bounds: np.ndarray  # where each key's sentences begin in `postings`
    postings: np.ndarray
    document: np.ndarray  # for each sentence, into `documents`
    paragraph: np.ndarray  # numbered through the whole library
    chapter: np.ndarray  # from 1 in each document, or 0
    length: np.ndarray  # in terms
    start: np.ndarray
    end: np.ndarray

    def __len__(self) -> int:
        return len(self.document)

    def holding(self, terms: Iterable[str]) -> np.ndarray:
        """The sorted sentences that have any of the terms."""
        found = []
        for key in map(_key, terms):
            at = int(self.keys.searchsorted(np.uint32(key)))
            if at < len(self.keys) and self.keys[at] == key:
                found.append(self.postings[self.bounds[at] : self.bounds[at + 1]])
        if len(found) == 1:
            return found[0]
        return np.unique(np.concatenate(found)) if found else self.postings[:0]

    def locate(self, sentence: int) -> tuple[str, int]:
        """A sentence's document, and its number there."""
        document = self.document[sentence]
        return self.documents[document], int(sentence - self.document.searchsorted(document))

    @cached_property
    def genre(self) -> str:
        """Fiction, if its sentences are often speech or speak of a character by a pronoun."""
        personal = len(self.holding(["has:pronoun", "has:speech"]))
        return "fiction" if personal > _FICTION * len(self) else "articles"

    @cached_property
    def paragraph_length(self) -> np.ndarray:
        return np.bincount(self.paragraph, self.length)


def load_index(store: Store, progress: Progress = None) -> Index:
    arrays, documents = unpack_arrays(store.derived(_NAME, lambda: _merge(store, progress)))
    return Index(documents, **arrays)


def _key(term: str) -> int:
    return zlib.crc32(term.encode(errors="replace"))


def _merge(store: Store, progress: Progress) -> bytes:
    names = ("key", "sentence", "document", *_PER_SENTENCE)
    columns = {name: [np.zeros(0, np.uint32 if name == "key" else np.int32)] for name in names}
    documents: list[str] = []
    sentences = paragraphs = 0
    for document, blob in store.derived_each(_NAME, _index_document, progress=progress):
        arrays, _ = unpack_arrays(blob)
        arrays["document"] = np.full(len(arrays["length"]), len(documents), np.int32)
        arrays["sentence"] += sentences
        arrays["paragraph"] += paragraphs
        sentences += len(arrays["length"])
        paragraphs = int(arrays["paragraph"].max(initial=paragraphs - 1)) + 1
        documents.append(document)
        for name in names:
            columns[name].append(arrays[name])
    merged = {name: np.concatenate(parts) for name, parts in columns.items()}
    order = merged["key"].argsort(kind="stable")
    merged["keys"], starts = np.unique(merged.pop("key")[order], return_index=True)
    merged["bounds"] = np.append(starts, len(order)).astype(np.uint32)
    merged["postings"] = merged.pop("sentence")[order]
    return pack_arrays(merged, documents, compress=False)


def _index_document(analysis: Analysis) -> bytes:
    tokens, plain = analysis.reading.tokens, word_terms(analysis.reading.tokens)
    keys: list[int] = []
    sizes, rows = [], []
    for (first, last), terms in zip(tokens.sentences, _sentence_terms(analysis, plain)):
        keys += sorted({_key(term) for term in terms})
        sizes.append(len(keys))
        start, end = tokens.span(first, last)
        length = sum(map(len, plain[first:last]))
        rows.append((tokens.paragraph_of[first], chapter_at(analysis.document, start), length, start, end))
    arrays = dict(zip(_PER_SENTENCE, np.array(rows, np.int32).reshape(-1, len(_PER_SENTENCE)).T))
    arrays["key"] = np.array(keys, np.uint32)
    arrays["sentence"] = np.repeat(np.arange(len(sizes), dtype=np.int32), np.diff([0, *sizes]))
    return pack_arrays(arrays)


def _sentence_terms(analysis: Analysis, plain: list[tuple[str, ...]]) -> Iterator[set[str]]:
    """Besides words and names: neighbouring words, senses, kinds of thing, speakers, and events."""
    tokens, book = analysis.reading.tokens, Book(analysis)
    resolved = resolved_terms(tokens, analysis.cast.references, book.terms)
    extra: list[set[str]] = [set() for _ in tokens.sentences]
    for quote in analysis.cast.quotes:
        for sentence in range(
            tokens.sentence_of[quote.start_token], tokens.sentence_of[quote.end_token - 1] + 1
        ):
            extra[sentence].add("has:speech")
            for person in filter(None, (quote.speaker, *quote.addressees)):
                extra[sentence].update(f"voice:{name}" for name in book.terms[person])
    for reference in analysis.cast.references:
        own = extra[tokens.sentence_of[reference.head_token]]
        own.add(f"has:{reference.form}")
        if reference.form == "name":
            own.update(f"person:{name}" for id_ in reference.characters for name in book.terms[id_])
    for event in analysis.events:
        extra[event.sentence].add(f"verb:{event.verb}")
        if event.token in book.labels:
            extra[event.sentence].add(f"label:{book.labels[event.token]}")
        for argument in event.arguments:
            extra[event.sentence].update(link_term(event.verb, term) for term in resolved[argument.token])
    for (first, last), terms in zip(tokens.sentences, extra):
        terms.update(pair_terms([term for word in plain[first:last] for term in word]))
        for token in range(first, last):
            terms.update(resolved[token])
            if plain[token]:
                terms.update(sense_terms(tokens.lemmas[token], tokens.pos[token], broader=True))
                terms.add(f"kind:{kind_of_word(tokens, token)}")
        yield terms


def pair_terms(words: Iterable[str]) -> Iterator[str]:
    return (f"pair:{left} {right}" for left, right in pairwise(words))


def link_term(verb: str, argument: str) -> str:
    return f"link:{verb} {argument}"
