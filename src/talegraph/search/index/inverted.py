"""The inverted index of a library's sentences.

Each document's postings are saved apart, so a change costs only that document and a merge. Terms are kept
as checksums, which makes the whole index a few arrays that load in milliseconds.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.records.analysis import Analysis
from talegraph.search.index.postings import COLUMNS, key_of, postings_of
from talegraph.store import Store
from talegraph.store.packing import pack_arrays, unpack_arrays

Progress = Callable[[float], None] | None

_NAME = "terms/5"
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

    def locate(self, sentence: int) -> tuple[str, int]:
        """A sentence's document, and its number there."""
        document = self.document[sentence]
        return self.documents[document], int(sentence - self.document.searchsorted(document))

    def sentence_at(self, document: str, position: int) -> int:
        """The sentence that holds a character position of a document."""
        number = self.documents.index(document)
        first, last = self.document.searchsorted([number, number + 1])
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
    names = ("key", "sentence", "document", *COLUMNS)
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
    merged["bounds"] = np.append(starts, [len(order)]).astype(np.uint32)
    merged["postings"] = merged.pop("sentence")[order]
    return pack_arrays(merged, documents, compress=False)


def _index_document(analysis: Analysis) -> bytes:
    return pack_arrays(postings_of(analysis))
