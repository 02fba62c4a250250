"""Reading from a library. NumPy and the decoder of blobs are imported only when one is loaded."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from talegraph.errors import UnknownNameError
from talegraph.records.cast import Cast, Correction
from talegraph.records.document import Chapter, Document, natural_order
from talegraph.records.events import Event, Relation
from talegraph.records.listings import DocumentInfo, Member, SavedCorrection
from talegraph.store import derived, names
from talegraph.store.file import LibraryFile

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis
    from talegraph.records.reading import Reading


class Store(LibraryFile):
    _kept: tuple[str, Analysis] | None = None  # with the revision that it belongs to

    def rows(self, query: str, *parameters: object) -> list[tuple]:
        with self.reading() as db:
            return db.execute(query, parameters).fetchall()

    def settings(self) -> dict[str, str]:
        return dict(self.rows("SELECT name, value FROM settings"))

    @property
    def series(self) -> bool:
        return self.settings()["series"] == "1"

    def revision(self) -> str:
        """A token that changes whenever a document, a correction or a label does."""
        return self.settings()["revision"]

    def ids(self) -> list[str]:
        return sorted((row[0] for row in self.rows("SELECT id FROM documents")), key=natural_order)

    def documents(self) -> list[DocumentInfo]:
        rows = self.rows("""
            SELECT d.id, title, class, words,
                (SELECT count(*) FROM chapters WHERE document = d.id),
                (SELECT count(*) FROM characters WHERE document = d.id),
                (SELECT count(*) FROM relations WHERE document = d.id)
            FROM documents AS d""")
        return sorted((DocumentInfo(*row) for row in rows), key=lambda info: natural_order(info.id))

    def inputs(self) -> list[Path]:
        """The files that the library was built from, which no output may replace."""
        folder = self.path.resolve().parent
        return [
            folder / row[0] for row in self.rows("SELECT DISTINCT source FROM documents WHERE source != ''")
        ]

    def find_document(self, name: str, *, partly: bool = True) -> str:
        """The id of the document that has this id, title or file name."""
        if self.rows("SELECT 1 FROM documents WHERE id = ?", name):
            return name
        return names.find_document(name, dict(self.rows("SELECT id, title FROM documents")), partly=partly)

    def text(self, document_id: str) -> str:
        return self._row("SELECT text FROM texts WHERE document = ?", document_id)[0]

    def chapters(self, document_id: str) -> tuple[Chapter, ...]:
        query = 'SELECT title, start, "end" FROM chapters WHERE document = ? ORDER BY number'
        return tuple(Chapter(*row) for row in self.rows(query, document_id))

    def document(self, document_id: str) -> Document:
        from talegraph.store.parts import unpack_layout

        with self.reading():
            title, class_name = self._row("SELECT title, class FROM documents WHERE id = ?", document_id)
            text, chapters = self.text(document_id), self.chapters(document_id)
            layout = unpack_layout(self._part(document_id, "layout"))
        return Document(document_id, title, class_name, text, chapters=chapters, **layout)

    def reading_of(self, document_id: str) -> Reading:
        from talegraph.store.packing import unpack_reading

        with self.reading():
            return unpack_reading(self._part(document_id, "reading"))

    def cast(self, document_id: str) -> Cast:
        from talegraph.store.parts import unpack_cast

        with self.reading():
            return unpack_cast(self._part(document_id, "cast"))

    def events(self, document_id: str) -> Sequence[Event]:
        from talegraph.store.parts import unpack_events

        with self.reading():
            return unpack_events(self._part(document_id, "events"))

    def relations(self, document_id: str) -> tuple[Relation, ...]:
        query = """
            SELECT source, target, verb, phrase, supersense, label, synset, status, speaker, event,
                chapter - 1, start, "end"
            FROM relations WHERE document = ? ORDER BY number"""
        return tuple(Relation(*row) for row in self.rows(query, document_id))

    def analysis(self, document_id: str) -> Analysis:
        from talegraph.records.analysis import Analysis

        with self.reading():
            if self._kept and (self._kept[0], self._kept[1].document.id) == (self.revision(), document_id):
                return self._kept[1]
            return Analysis(
                self.document(document_id),
                self.reading_of(document_id),
                self.cast(document_id),
                self.events(document_id),
                self.relations(document_id),
            )

    def keep(self, analysis: Analysis) -> None:
        """Hold an analysis that was just saved, so that it need not be loaded until something changes."""
        self._kept = self.revision(), analysis

    def analyses(self, ids: Iterable[str] | None = None) -> Analyses:
        return Analyses(self, tuple(self.ids() if ids is None else ids))

    def members(self, ids: Sequence[str] | None = None) -> list[Member]:
        """The cast of each document in turn, or the one cast of a series; the most mentioned first."""
        query = """
            SELECT id, name, aliases, pronouns, narrator, mentions, quotes
            FROM characters WHERE document = ? ORDER BY mentions DESC, rowid"""
        with self.reading():
            members = [
                Member(
                    id_, name, tuple(json.loads(aliases)), pronouns, bool(narrator), seen, said, (document,)
                )
                for document in (self.ids() if ids is None else ids)
                for id_, name, aliases, pronouns, narrator, seen, said in self.rows(query, document)
            ]
            return names.join_books(members) if self.series else members

    def find_members(self, name: str, ids: Sequence[str] | None = None) -> list[Member]:
        """The characters who go by a name, in any document. An unknown name raises, with suggestions."""
        return names.find_members(name, self.members(ids))

    def character_names(self) -> list[str]:
        """The names of the characters of every document, sorted."""
        return [name for (name,) in self.rows("SELECT DISTINCT name FROM characters ORDER BY name")]

    def classes(self) -> dict[str, str]:
        """Each document's class, by its id."""
        return dict(self.rows("SELECT id, class FROM documents"))

    def chapter_titles(self) -> dict[str, list[str]]:
        """By the ids of the documents that have chapters."""
        titles: dict[str, list[str]] = {}
        for document, title in self.rows("SELECT document, title FROM chapters ORDER BY document, number"):
            titles.setdefault(document, []).append(title)
        return titles

    def label_counts(self) -> list[tuple[str, str, str, int]]:
        """Each verb, label and supersense that go together, with their number of relations."""
        return self.rows("SELECT verb, label, supersense, count(*) FROM relations GROUP BY 1, 2, 3")

    def corrections(self) -> list[SavedCorrection]:
        query = "SELECT number, document, action, names, position, words FROM corrections ORDER BY number"
        return [
            SavedCorrection(number, document, Correction(action, tuple(json.loads(aliases)), position), words)
            for number, document, action, aliases, position, words in self.rows(query)
        ]

    def derived(self, name: str, build: Callable[[], bytes]) -> bytes:
        """An index of the whole library, built on first need and again after any change."""
        return derived.for_library(self, name, build)

    def derived_each(
        self,
        name: str,
        build: Callable[[Analysis], bytes],
        *,
        ids: Sequence[str] | None = None,
        uses_cast: bool = True,
        progress: Callable[[float], None] | None = None,
    ) -> Iterator[tuple[str, bytes]]:
        """Each document's id and index. Only those of documents that have changed are built again."""
        return derived.for_documents(
            self, self.ids() if ids is None else ids, name, build, uses_cast, progress
        )

    def _row(self, query: str, document_id: str, *parameters: object) -> tuple:
        if rows := self.rows(query, document_id, *parameters):
            return rows[0]
        raise UnknownNameError(f"no document {document_id!r} in {self.path.name}")

    def _part(self, document_id: str, name: str) -> bytes:
        return self._row("SELECT data FROM parts WHERE document = ? AND name = ?", document_id, name)[0]


@dataclass(frozen=True)
class Analyses:
    """Analyses that are loaded one at a time, each time that they are iterated."""

    store: Store
    ids: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Analysis]:
        return map(self.store.analysis, self.ids)
