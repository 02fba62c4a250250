"""All that searches need of one state of a library, each part loaded or built when it is first asked for."""

from collections.abc import Callable
from functools import cache, cached_property, lru_cache, partial

import numpy as np

from talegraph.search.index.columns import load_columns
from talegraph.search.index.inverted import InvertedIndex, load_index
from talegraph.search.index.ngram_tables import divide, load_table
from talegraph.search.index.router import load_router
from talegraph.search.index.sentences import Book, Sentence
from talegraph.search.index.vectors import load_vectors
from talegraph.store import Store
from talegraph.store.derived import Progress

Report = Callable[[str, float], None]

_BOOKS_IN_MEMORY = 24


class Catalogue:
    def __init__(self, store: Store, report: Report | None = None) -> None:
        """No part refers back to it, so an outdated one is freed at once, and not at the next collection."""

        def progress(description: str) -> Progress:
            return partial(report, description) if report else None

        self.store, self.revision = store, store.revision()
        self._indexing, recent = progress("Indexing words and events"), lru_cache(_BOOKS_IN_MEMORY)
        self.book = book = recent(lambda id_: Book(store.analysis(id_, lazy=True)))
        self.columns = recent(lambda id_: load_columns(store, book(id_).analysis))
        self.document = recent(store.document)
        self.objects = cache(lambda kind: divide(store, store.ids(), kind))
        self.table = cache(partial(load_table, store, progress=progress("Collecting n-grams")))
        self.router = cache(partial(load_router, store, progress=progress("Training the router")))
        self.vectors = cache(partial(load_vectors, store, progress=progress("Embedding sentences")))

    @cached_property
    def index(self) -> InvertedIndex:
        return load_index(self.store, self._indexing)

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
