"""The searches of one library, with their indexes kept current."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import islice
from threading import Lock
from typing import TypeVar

from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.mining.graphs.documents import graph_at
from talegraph.mining.ngrams import SIZES, conceptual_ngrams, spell
from talegraph.mining.routing.optimisers import OPTIMISERS
from talegraph.questions.genres import genre_of
from talegraph.questions.models import Models, load_models
from talegraph.questions.replies import Reply
from talegraph.search.clusters import Sought, find_clusters
from talegraph.search.events import search_events
from talegraph.search.index.catalogue import Catalogue, Report
from talegraph.search.index.inverted import InvertedIndex
from talegraph.search.index.router import N
from talegraph.search.index.sentences import passage_at
from talegraph.search.results import Clusters, FoundEvents, SentenceGraph
from talegraph.store import Store
from talegraph.store.names import one_of

Result = TypeVar("Result")

METHODS = ("default", "paper")
OBJECTS = ("classes", "documents", "chapters", "characters")
LONGEST_QUESTION = 2000  # characters


class Questions:
    """Keep one for a library. Threads can share it, and it notices when the library changes.

    `progress` is told what is being indexed and the fraction done, whenever an index has to be built.
    """

    def __init__(self, store: Store, *, progress: Report | None = None) -> None:
        self._store, self._progress = store, progress
        self._catalogue = Catalogue(store, progress)
        self._models = cache(load_models)
        self._preparing, self._loading = Lock(), Lock()

    def ask(
        self,
        question: str,
        *,
        method: str = "default",
        limit: int = 5,
        optimiser: str = "adam",
        since: Mapping[str, int] | None = None,
        events: bool = True,
    ) -> Reply:
        """A short answer, the `limit` sentences likeliest to support one, their events, and the classes.

        `since` has the documents to answer from, each with its first chapter, or 0 if it need have none.
        """
        from talegraph.questions.asking import Options, ask_by_paper, ask_by_search  # which load the reader
        from talegraph.questions.retrieval.query import read_question

        _check("method", method, METHODS)
        _check("optimiser", optimiser, tuple(OPTIMISERS))
        if len(question) > LONGEST_QUESTION:
            raise TalegraphError(f"a question can have at most {LONGEST_QUESTION:,} characters")
        if since and not any(first <= len(self._store.chapters(id_)) for id_, first in since.items()):
            most = max(len(self._store.chapters(id_)) for id_ in since)
            raise UnknownNameError(f"the last chapter is {most}" if most else "the text has no chapters")
        parsed, options = read_question(question), Options(optimiser, max(limit, 1), since or {}, events)
        models = Models()

        def prepare(catalogue: Catalogue) -> None:
            nonlocal models
            index = self._index(catalogue)
            if method != "paper":
                with self._loading:  # a download can hang, and must not hold up searches that need no model
                    models = self._models(genre_of(index))
            with self._preparing:
                if method == "paper":
                    catalogue.table(N)
                if not index.is_fiction:
                    catalogue.table(2)  # for what close classes share
                if method == "paper" or not index.is_fiction:
                    catalogue.router(optimiser)
                if models.embedder:
                    catalogue.vectors(models.embedder)

        def run(catalogue: Catalogue) -> Reply:
            if method == "paper":
                return ask_by_paper(catalogue, parsed, options)
            return ask_by_search(catalogue, parsed, models, options)

        return self._search(prepare, run)

    def events(
        self,
        slots: Mapping[str, str | None],
        document: str | None,
        chapters: tuple[int, int] | None,
        unasserted: bool,
        limit: int,
    ) -> FoundEvents:
        given = {slot: words for slot, words in slots.items() if words and words.strip()}

        def run(catalogue: Catalogue) -> FoundEvents:
            hits = search_events(catalogue, given, self._ids(document), chapters, unasserted)
            found = tuple(islice(hits, max(limit, 0) or None))
            return FoundEvents(found, more=next(hits, None) is not None)

        return self._search(self._index, run)

    def clusters(self, sought: Sought, document: str | None) -> Clusters:
        _check("kind of object", sought.kind, OBJECTS)
        if sought.n not in (2, *SIZES):
            raise TalegraphError(f"n-grams have 2 to 5 concepts, not {sought.n}")
        if sought.kind == "characters":
            sought = sought._replace(n=max(sought.n, 3))  # the character takes one place

        def prepare(catalogue: Catalogue) -> None:
            with self._preparing:
                catalogue.table(sought.n)

        return self._search(prepare, lambda catalogue: find_clusters(catalogue, sought, self._ids(document)))

    def sentence_graph(self, document: str, position: int, *, strict: bool = False) -> SentenceGraph:
        """The conceptual graph and n-grams of the sentence at a character position.

        `strict` keeps only the paper's n-grams, which have no blank.
        """

        def run(catalogue: Catalogue) -> SentenceGraph:
            analysis = catalogue.book(self._store.find_document(document)).analysis
            if not (0 <= position < len(analysis.document.text) and len(analysis.reading.tokens)):
                raise UnknownNameError(f"{analysis.document.id} has no sentence at {position}")
            graph = graph_at(analysis, position)
            ngrams = {n: tuple(map(spell, conceptual_ngrams(graph, n, strict=strict))) for n in SIZES}
            passage = passage_at(analysis.document, graph.start, graph.end)
            return SentenceGraph(passage, graph.concepts, graph.links, ngrams)

        return self._search(lambda catalogue: None, run)

    def _ids(self, document: str | None) -> list[str] | None:
        return None if document is None else self._store.find_documents(document)

    def _index(self, catalogue: Catalogue) -> InvertedIndex:
        with self._preparing:
            return catalogue.index

    def _search(self, prepare: Callable[[Catalogue], object], run: Callable[[Catalogue], Result]) -> Result:
        """Indexes are saved between reads, and a search must see one state: start again if that changed."""
        while True:
            prepare(catalogue := self._catalogue)
            with self._store.reading():
                if catalogue.revision == self._store.revision():
                    return run(catalogue)
            with self._preparing:
                if self._catalogue is catalogue:
                    self._catalogue = Catalogue(self._store, self._progress)


def _check(what: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        raise UnknownNameError(f"no {what} is called {name!r}: choose {one_of(known)}")
