"""The searches of one library, with their indexes kept current."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice
from threading import Lock
from typing import TypeVar

from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.mining.graphs.documents import graph_at
from talegraph.mining.ngrams import SIZES, conceptual_ngrams, spell
from talegraph.mining.routing.optimisers import OPTIMISERS
from talegraph.questions.asking import ask_by_paper, ask_by_search
from talegraph.questions.index.catalogue import Indexes, Report
from talegraph.questions.index.sentences import passage_at
from talegraph.questions.models import load_models
from talegraph.questions.replies import Clusters, FoundEvents, Reply, SentenceGraph
from talegraph.questions.retrieval.query import read_question
from talegraph.questions.retrieval.routing import N
from talegraph.search.clusters import find_clusters
from talegraph.search.events import search_events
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
        self._indexes = Indexes(store, progress)
        self._models = cache(load_models)
        self._preparing = Lock()

    def ask(
        self, question: str, *, method: str = "default", limit: int = 5, optimiser: str = "adam"
    ) -> Reply:
        """A short answer, the `limit` sentences likeliest to support one, their events, and the classes."""
        _check("method", method, METHODS)
        _check("optimiser", optimiser, tuple(OPTIMISERS))
        if len(question) > LONGEST_QUESTION:
            raise TalegraphError(f"a question can have at most {LONGEST_QUESTION:,} characters")
        parsed, limit = read_question(question), max(limit, 1)

        def prepare(indexes: Indexes) -> None:
            genre = indexes.terms.genre
            indexes.table(2)  # for what close classes share
            indexes.router(optimiser)
            if method == "paper":
                indexes.table(N)
            elif embedder := self._models(genre).embedder:
                indexes.vectors(embedder)

        def run(indexes: Indexes) -> Reply:
            if method == "paper":
                return ask_by_paper(indexes, parsed, optimiser, limit)
            return ask_by_search(indexes, parsed, self._models(indexes.terms.genre), optimiser, limit)

        return self._search(prepare, run)

    def events(
        self,
        *,
        who: str | None = None,
        did: str | None = None,
        whom: str | None = None,
        what: str | None = None,
        where: str | None = None,
        when: str | None = None,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        unasserted: bool = False,
        limit: int = 50,
    ) -> FoundEvents:
        """The events that fit every slot given, in the order of the text. A limit of 0 gives all."""
        given = {"who": who, "did": did, "whom": whom, "what": what, "where": where, "when": when}
        slots = {slot: words for slot, words in given.items() if words and words.strip()}

        def run(indexes: Indexes) -> FoundEvents:
            hits = search_events(indexes, slots, self._id(document), chapters, unasserted)
            found = tuple(islice(hits, limit or None))
            return FoundEvents(found, more=next(hits, None) is not None)

        return self._search(lambda indexes: indexes.terms, run)

    def clusters(
        self,
        *,
        objects: str | None = None,
        n: int = 2,
        holding: Sequence[str] = (),
        document: str | None = None,
        limit: int = 20,
        front: bool = True,
    ) -> Clusters:
        """What objects share. `holding` names objects that every cluster must have."""
        kind = objects or "classes"
        _check("kind of object", kind, OBJECTS)
        if n not in (2, *SIZES):
            raise TalegraphError(f"n-grams have 2 to 5 concepts, not {n}")
        n = 3 if kind == "characters" and n == 2 else n  # the character takes one place
        return self._search(
            lambda indexes: indexes.table(n),
            lambda indexes: find_clusters(indexes, kind, n, holding, self._id(document), limit, front),
        )

    def sentence_graph(self, document: str, position: int) -> SentenceGraph:
        """The conceptual graph and n-grams of the sentence at a character position."""

        def run(indexes: Indexes) -> SentenceGraph:
            analysis = indexes.book(self._store.find_document(document)).analysis
            if not (0 <= position < len(analysis.document.text) and len(analysis.reading.tokens)):
                raise UnknownNameError(f"{analysis.document.id} has no sentence at {position}")
            graph = graph_at(analysis, position)
            ngrams = {n: tuple(map(spell, conceptual_ngrams(graph, n))) for n in SIZES}
            passage = passage_at(analysis.document, graph.start, graph.end)
            return SentenceGraph(passage, graph.concepts, graph.links, ngrams)

        return self._search(lambda indexes: None, run)

    def _id(self, document: str | None) -> str | None:
        return None if document is None else self._store.find_document(document)

    def _search(self, prepare: Callable[[Indexes], object], run: Callable[[Indexes], Result]) -> Result:
        """Indexes are saved between reads, and a search must see one state: start again if that changed."""
        while True:
            with self._preparing:
                if self._indexes.revision != self._store.revision():
                    self._indexes = Indexes(self._store, self._progress)
                prepare(indexes := self._indexes)
            with self._store.reading():
                if indexes.revision == self._store.revision():
                    return run(indexes)


def _check(what: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        raise UnknownNameError(f"no {what} is called {name!r}: choose {one_of(known)}")
