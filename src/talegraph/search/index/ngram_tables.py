"""A library's n-grams, stored with their sentences, and the objects that they can be said to belong to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from talegraph.mining.graphs.conceptual import ConceptualGraph
from talegraph.mining.graphs.documents import graphs_of
from talegraph.mining.ngrams import Ngram, conceptual_ngrams, role_pairs
from talegraph.records.analysis import Analysis
from talegraph.records.document import Document, chapter_at
from talegraph.search.index.sentences import Sentence
from talegraph.store import Store
from talegraph.store.derived import Progress
from talegraph.store.packing import pack_arrays, unpack_arrays

_PLACE = ("document", "chapter", "start", "end")


@dataclass(frozen=True, eq=False)
class NgramTable:
    """One row for each n-gram of each sentence."""

    documents: list[str]
    written: list[str]  # the concepts, each with its capitals unless the text also has it without
    ngrams: np.ndarray  # (rows, n), into `concepts`
    document: np.ndarray
    chapter: np.ndarray
    start: np.ndarray
    end: np.ndarray

    @cached_property
    def concepts(self) -> list[str]:
        return [word.lower() for word in self.written]

    @cached_property
    def capitalised(self) -> dict[str, str]:
        return dict(zip(self.concepts, self.written))

    def spelled(self, rows: np.ndarray | slice = slice(None)) -> list[Ngram]:
        return list(map(tuple, np.array(self.concepts, dtype=object)[self.ngrams[rows]].tolist()))

    @cached_property
    def rarity(self) -> np.ndarray:
        """The inverse frequency of each concept. The blank has none."""
        counts = np.bincount(self.ngrams.ravel(), minlength=len(self.concepts))
        return np.log((len(self.ngrams) + 1) / counts) * [bool(concept) for concept in self.concepts]


@dataclass(frozen=True, eq=False)
class Objects:
    """A division of a library. Every chapter, and each document's text outside chapters, has one object."""

    kind: str
    names: list[str]
    first_part: np.ndarray  # for each document
    of_part: np.ndarray  # into `names`

    def of(self, document: np.ndarray, chapter: np.ndarray) -> np.ndarray:
        return self.of_part[self.first_part[document] + chapter]


def load_table(store: Store, n: int, progress: Progress = None) -> NgramTable:
    name = f"{n}-grams/2"
    arrays, meta = unpack_arrays(store.derived(name, lambda: _merge(store, name, n, progress)))
    return NgramTable(meta["documents"], meta["concepts"], **arrays)


def _merge(store: Store, name: str, n: int, progress: Progress) -> bytes:
    numbers: dict[str, int] = {}
    documents: list[str] = []
    parts, words = [np.zeros((0, len(_PLACE) + n), np.int32)], set[str]()
    for document, blob in store.derived_each(name, partial(_tabulate, n), progress=progress):
        arrays, written = unpack_arrays(blob)
        renumbered = np.array([numbers.setdefault(word.lower(), len(numbers)) for word in written], np.int32)
        rows = arrays["rows"]
        owner = np.full((len(rows), 1), len(documents), np.int32)
        parts.append(np.hstack([owner, rows[:, :-n], renumbered[rows[:, -n:]]]))
        documents.append(document)
        words.update(written)
    whole = np.concatenate(parts)
    columns = dict(zip(_PLACE, whole.T)) | {"ngrams": whole[:, -n:]}
    return pack_arrays(columns, {"documents": documents, "concepts": _as_written(numbers, words)})


def _tabulate(n: int, analysis: Analysis) -> bytes:
    rows, written = _rows(n, ((analysis.document, graph) for graph in graphs_of(analysis)))
    return pack_arrays({"rows": rows[:, 1:]}, written)


def _rows(n: int, graphs: Iterable[tuple[Document, ConceptualGraph]]) -> tuple[np.ndarray, list[str]]:
    """For each n-gram: which graph it is in, its chapter, start and end, and its concepts' numbers."""
    numbers: dict[str, int] = {}
    rows, words = [], set[str]()
    for number, (document, graph) in enumerate(graphs):
        place = number, chapter_at(document, graph.start) or 0, graph.start, graph.end
        words.update([concept.word for concept in graph.concepts])
        for ngram in role_pairs(graph) if n == 2 else conceptual_ngrams(graph, n):
            rows.append([*place, *(numbers.setdefault(concept, len(numbers)) for concept in ngram)])
    return np.array(rows, np.int32).reshape(-1, len(_PLACE) + n), _as_written(numbers, words)


def _as_written(concepts: Iterable[str], words: set[str]) -> list[str]:
    """
    >>> _as_written(["oslo", "town", "found _"], {"Oslo", "Town", "town"})
    ['Oslo', 'town', 'found _']
    """
    spellings = {word.lower(): word for word in sorted(words)}
    return [spellings.get(concept, concept) for concept in concepts]


def table_of(sentences: Sequence[Sentence], documents: list[str], n: int) -> NgramTable:
    """Of a few sentences alone, which takes no index."""
    own = [sentence.book.analysis.document for sentence in sentences]
    rows, written = _rows(n, zip(own, map(Sentence.graph, sentences)))
    rows[:, 0] = np.array([documents.index(document.id) for document in own], np.int32)[rows[:, 0]]
    return NgramTable(documents, written, rows[:, -n:], *rows.T[:-n])


def divide(store: Store, documents: Sequence[str], kind: str) -> Objects:
    """Classes, documents or chapters. The classes of a single book are its chapters."""
    classes = store.classes()
    titles = defaultdict(list, store.chapter_titles())
    if kind == "classes" and len(documents) == 1 and titles[documents[0]]:
        kind = "chapters"
    parts: list[str] = []
    first_part = []
    for document in documents:
        first_part.append(len(parts))
        if kind == "chapters":
            prefix = f"{document}: " if len(documents) > 1 else ""
            parts += [document, *(prefix + title for title in _distinct(titles[document]))]
        else:
            name = classes.get(document, document) if kind == "classes" else document
            parts += [name] * (1 + len(titles[document]))
    numbers: dict[str, int] = {}
    of_part = np.array([numbers.setdefault(part, len(numbers)) for part in parts], int)
    return Objects(kind, list(numbers), np.array(first_part, int), of_part)


def _distinct(titles: Sequence[str]) -> list[str]:
    """Each volume can have a "Chapter I", so a title that recurs takes the chapter's number."""
    uses = Counter(titles)
    return [title if uses[title] == 1 else f"{title} ({number})" for number, title in enumerate(titles, 1)]
