"""The inverted index of a library's sentences.

Each document's postings are saved apart, in two parts: a correction costs only the part in `people`, and
a merge. Terms are kept as checksums, which makes the whole index a few arrays that load in milliseconds.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.search.index import people, words
from talegraph.search.index.postings import SENTENCE_BITS, is_first, joined, key_of
from talegraph.store import Store
from talegraph.store.derived import Progress
from talegraph.store.packing import pack_arrays, unpack_arrays

_NAME = "terms/6"
_PERSONAL_SHARE = 0.4  # of the sentences, above which a library is fiction


@dataclass(frozen=True, eq=False)
class InvertedIndex:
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
    people: np.ndarray  # how many characters it refers to
    naming: np.ndarray  # 1 if it is the first to name some character, 2 the second; 0 if it names nobody
    unasserted: np.ndarray  # the percentage of its events that are denied, supposed or asked
    first_event: np.ndarray  # among its document's
    first_reference: np.ndarray

    def __len__(self) -> int:
        return len(self.document)

    def holding(self, terms: Iterable[str]) -> np.ndarray:
        """The sorted sentences that have any of the terms."""
        found = []
        for key in map(key_of, terms):
            at = int(self.keys.searchsorted(np.uint32(key)))
            if at < len(self.keys) and self.keys[at] == key:
                found.append(self.postings[self.bounds[at] : self.bounds[at + 1]])
        if len(found) == 1:
            return found[0]
        return np.unique(np.concatenate(found)) if found else self.postings[:0]

    def sentences_of(self, document: int) -> list[int]:
        """The first of a document's, and the one after its last."""
        return self.document.searchsorted(np.array([document, document + 1], np.int32)).tolist()

    def sentence_at(self, document: str, position: int) -> int:
        """The sentence that holds a character position of a document."""
        first, last = self.sentences_of(self.documents.index(document))
        return int(first + self.start[first:last].searchsorted(position, "right")) - 1

    @cached_property
    def is_fiction(self) -> bool:
        """Whether its sentences are often speech or speak of a character by a pronoun."""
        personal = len(self.holding(["has:pronoun", "has:speech"]))
        return personal > _PERSONAL_SHARE * len(self)

    @cached_property
    def paragraph_length(self) -> np.ndarray:
        return np.bincount(self.paragraph, self.length)


def load_index(store: Store, progress: Progress = None) -> InvertedIndex:
    arrays, documents = unpack_arrays(store.derived(_NAME, lambda: _merge(store, progress)))
    return InvertedIndex(documents, **arrays)


def _merge(store: Store, progress: Progress) -> bytes:
    names = (*words.OF_SENTENCES, *people.OF_SENTENCES, "document")
    tables, parts = [np.zeros((len(names), 0), np.int32)], []
    documents: list[str] = []
    sentences = paragraphs = 0
    packed = dict(words.packed_words(store, store.ids(), progress))
    for document, blob in people.packed_people(store, list(packed)):
        both = [unpack_arrays(each)[0] for each in (packed.pop(document), blob)]
        size, other = (each["sentences"].shape[1] for each in both)
        if size != other:  # it was replaced meanwhile, and so this index will not be used
            continue
        table = np.vstack([*(each["sentences"] for each in both), np.full(size, len(documents), np.int32)])
        paragraph = table[names.index("paragraph")]
        paragraph += paragraphs
        parts += [each["postings"] + sentences for each in both]
        sentences, paragraphs = sentences + size, int(paragraph.max(initial=paragraphs - 1)) + 1
        tables.append(table)
        documents.append(document)
    postings = joined(parts)
    keys = (postings >> SENTENCE_BITS).astype(np.uint32)
    starts = np.flatnonzero(is_first(keys))
    merged = dict(zip(names, np.hstack(tables))) | {
        "keys": keys[starts],
        "bounds": np.append(starts, [len(keys)]).astype(np.uint32),
        "postings": (postings & (1 << SENTENCE_BITS) - 1).astype(np.int32),
    }
    return pack_arrays(merged, documents, compress=False)
