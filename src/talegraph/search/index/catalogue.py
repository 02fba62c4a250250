"""All that searches need of one state of a library, each part loaded or built when it is first asked for."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial

import numpy as np

from talegraph.mining.routing.router import Router
from talegraph.models.sbert import Sbert
from talegraph.search.index.columns import load_columns
from talegraph.search.index.inverted import InvertedIndex, load_index
from talegraph.search.index.ngram_tables import NgramTable, Objects, divide, load_table
from talegraph.search.index.router import load_router
from talegraph.search.index.sentences import Book, Sentence
from talegraph.search.index.vectors import load_vectors
from talegraph.store import Store
from talegraph.store.derived import Progress

Report = Callable[[str, float], None]

_BOOKS_IN_MEMORY = 24


class Catalogue:
    def __init__(self, store: Store, report: Report | None = None) -> None:
        self.store, self.revision, self._report = store, store.revision(), report
        self.book = lru_cache(_BOOKS_IN_MEMORY)(self._book)
        self.columns = lru_cache(_BOOKS_IN_MEMORY)(lambda id_: load_columns(store, self.book(id_).analysis))
        self.document = lru_cache(_BOOKS_IN_MEMORY)(store.document)
        self.table, self.objects = cache(self._table), cache(self._objects)
        self.router, self.vectors = cache(self._router), cache(self._vectors)

    @cached_property
    def index(self) -> InvertedIndex:
        return load_index(self.store, self._progress("Indexing words and events"))

    @cached_property
    def class_of_sentence(self) -> np.ndarray:
        return self.objects("classes").of(self.index.document, self.index.chapter)

    @cached_property
    def names(self) -> dict[str, str]:
        """The characters' names, by the lower case in which n-grams have them."""
        return {name.lower(): name for name in self.store.character_names()}

    def sentence(self, number: int) -> Sentence:
        """By its number in the whole library."""
        index = self.index
        first, last = index.sentences_of(index.document[number])

        def own(firsts: np.ndarray) -> slice:
            return slice(*[*firsts[number - first : number - first + 2].tolist(), None][:2])

        book = self.book(index.documents[index.document[number]])
        tokens = book.analysis.reading.tokens
        start, end, _ = own(tokens.sentence_starts).indices(len(tokens))
        events, references = own(index.first_event[first:last]), own(index.first_reference[first:last])
        return Sentence(book, start, end, events, references)

    def _progress(self, description: str) -> Progress:
        return partial(self._report, description) if self._report else None

    def _book(self, document: str) -> Book:
        return Book(self.store.analysis(document, lazy=True))

    def _table(self, n: int) -> NgramTable:
        return load_table(self.store, n, self._progress("Collecting n-grams"))

    def _objects(self, kind: str) -> Objects:
        return divide(self.store, self.store.ids(), kind)

    def _router(self, optimiser: str) -> Router:
        return load_router(self.store, optimiser, self._progress("Training the router"))

    def _vectors(self, model: Sbert) -> np.ndarray:
        return load_vectors(self.store, model, self._progress("Embedding sentences"))
