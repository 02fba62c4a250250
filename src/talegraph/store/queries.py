"""Reading from a library. NumPy, and the records that few commands need, are imported on first use."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from talegraph.errors import UnknownNameError
from talegraph.records.cast import PERSON, Cast, Character, Doubt
from talegraph.records.document import Chapter, Document, Span, natural_order
from talegraph.records.events import Event, Relation
from talegraph.records.listings import DocumentInfo, Member
from talegraph.records.versions import Versions
from talegraph.store import derived, metadata, names
from talegraph.store.file import LibraryFile
from talegraph.store.origins import Origin, State
from talegraph.store.rows import to_records
from talegraph.store.rows.lazy import LazyReading, LazyRecords
from talegraph.store.rows.tables import Owner, find_owner

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis
    from talegraph.records.corrections import SavedCorrection
    from talegraph.records.reading import Reading
    from talegraph.records.story.plot import PlotEvent
    from talegraph.records.story.scenes import Place, Scene
    from talegraph.records.story.ties import Bond
    from talegraph.store.origins.anchors import Wording


class Store(LibraryFile):
    _kept: tuple[list[tuple], Analysis] | None = None  # with the state of its document
    _wording: Wording | None = None

    @cached_property
    def found(self) -> dict[str, tuple[str, Any]]:
        """The stages' last results, with their stamps. See pipeline/corrections/recalling.py."""
        return {}

    @property
    def series(self) -> bool:
        return self.settings()["series"] == "1"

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
        """The files that the library was built from and that are still there. No output may replace one."""
        from talegraph.store.origins.paths import Finder

        finder = Finder(self.path.resolve().parent)
        sources = self.rows("SELECT DISTINCT source FROM documents WHERE source != ''")
        tables = metadata.table_sources(self)
        return [path for source in [*(row[0] for row in sources), *tables] if (path := finder.find(source))]

    def find_documents(self, name: str | None, *, partly: bool = True) -> list[str]:
        """The ids of all, of the one that has this id, title or file name, or of those with "year=1815"."""
        if name is None:
            return self.ids()
        if self.rows("SELECT 1 FROM documents WHERE id = ?", name):
            return [name]
        titles = dict(self.rows("SELECT id, title FROM documents"))
        if "=" in name and not any(name in id_ or name == title for id_, title in titles.items()):
            return metadata.select(metadata.metadata_of(self), name)
        return [names.find_document(name, titles, partly=partly)]

    def find_document(self, name: str, *, partly: bool = True) -> str:
        """The same, where only one will do."""
        found = self.find_documents(name, partly=partly)
        if len(found) > 1:
            raise UnknownNameError(f"{name!r} could be {names.one_of(found)}")
        return found[0]

    def find_corrected(self, name: str) -> str:
        """The id of a document, or of one that is gone and whose corrections are waiting."""
        waiting = dict(self.rows("SELECT document, document FROM corrections WHERE waiting"))
        titles = waiting | dict(self.rows("SELECT id, title FROM documents"))
        return name if name in titles else names.find_document(name, titles, partly=False)

    def skipped(self, ids: Container[str]) -> dict[str, int]:
        """How many words of these documents were not read, by what they were; the most first."""
        words = Counter[str]()
        for document, reason, size in self.rows("SELECT document, reason, words FROM skipped"):
            if document in ids:
                words[reason] += size
        return dict(words.most_common())

    def text(self, document_id: str) -> str:
        with self.reading():
            if held := self._held(document_id):
                return held.document.text
            query = "SELECT text FROM texts WHERE document = ?"
            return self.rows(query, self._owner(document_id).document)[0][0]

    def wording(self, document_id: str) -> Wording:
        """A text as words. The last is held, since a correction takes less time than indexing it."""
        from talegraph.store.origins.anchors import Wording

        text, last = self.text(document_id), self._wording
        self._wording = wording = last if last and last.text == text else Wording(text)
        return wording

    def chapters(self, document_id: str) -> tuple[Chapter, ...]:
        with self.reading() as db:
            return to_records.chapters(db, document_id)

    def document(self, document_id: str) -> Document:
        with self.reading() as db:
            held = self._held(document_id)
            return held.document if held else to_records.document(db, self._owner(document_id))

    def reading_of(self, document_id: str) -> Reading:
        with self.reading() as db:
            held = self._held(document_id)
            return held.reading if held else to_records.reading(db, self._owner(document_id))

    def characters(self, document_id: str) -> tuple[Character, ...]:
        with self.reading() as db:
            return to_records.characters(db, document_id)

    def doubts(self, document_id: str) -> tuple[Doubt, ...]:
        with self.reading() as db:
            return to_records.doubts(db, document_id)

    def quote_spans(self, document_id: str) -> list[Span]:
        return self.rows('SELECT start, "end" FROM quotes WHERE document = ? ORDER BY number', document_id)

    def reference_spans(self, document_id: str) -> list[Span]:
        query = 'SELECT start, "end" FROM mentions WHERE document_key = ? AND member = 0 ORDER BY number'
        with self.reading():
            return self.rows(query, self._owner(document_id).document_key)

    def cast(self, document_id: str) -> Cast:
        with self.reading() as db:
            held = self._held(document_id)
            found = held.cast.references if held else to_records.references(db, self._owner(document_id))
            return to_records.cast(db, document_id, found)

    def events(self, document_id: str) -> Sequence[Event]:
        with self.reading() as db:
            held = self._held(document_id)
            return held.events if held else to_records.events(db, self._owner(document_id))

    def relations(self, document_id: str) -> tuple[Relation, ...]:
        with self.reading() as db:
            return to_records.relations(db, document_id)

    def plot(self, document_id: str) -> tuple[PlotEvent, ...]:
        from talegraph.store.rows import story

        with self.reading() as db:
            return story.plot(db, document_id)

    def ties(self, document_id: str) -> tuple[Bond, ...]:
        from talegraph.store.rows import story

        with self.reading() as db:
            return story.ties(db, document_id)

    def scenes(self, document_id: str) -> tuple[Scene, ...]:
        from talegraph.store.rows import scenes

        with self.reading() as db:
            return scenes.scenes(db, document_id)

    def places(self, document_id: str) -> tuple[Place, ...]:
        from talegraph.store.rows import scenes

        with self.reading() as db:
            return scenes.places(db, document_id)

    def versions(self, document_id: str) -> Versions:
        query = "SELECT talegraph_version, models_version FROM documents WHERE document_key = ?"
        givers = """
            SELECT DISTINCT giver FROM corrections
            WHERE giver != ? AND coalesce(document = ?, 1) AND lapsed = '' AND NOT waiting ORDER BY giver"""
        with self.reading():
            [(talegraph, models)] = self.rows(query, self._owner(document_id).document_key)
            return Versions(
                talegraph, models, tuple(name for (name,) in self.rows(givers, PERSON, document_id))
            )

    def analysis(self, document_id: str, *, lazy: bool = False, keep: bool = False) -> Analysis:
        """A lazy one fetches its long parts on need, so it serves only while the revision lasts."""
        from talegraph.records.analysis import Analysis

        with self.reading() as db:
            if held := self._held(document_id):
                versions = self.versions(document_id)
                return held if held.versions == versions else replace(held, versions=versions)
            owner, reading = self._owner(document_id), partial(self.reading_of, document_id)
            analysis = Analysis(
                to_records.document(db, owner),
                cast("Reading", LazyReading(reading)) if lazy else reading(),
                to_records.cast(db, document_id, self._long("mentions", to_records.references, owner, lazy)),
                self._long("events", to_records.events, owner, lazy),
                to_records.relations(db, document_id),
                self.versions(document_id),
                self.plot(document_id),
                self.ties(document_id),
                self.scenes(document_id),
                self.places(document_id),
            )
            if keep:
                self.keep(analysis)
            return analysis

    def keep(self, analysis: Analysis) -> None:
        """Hold an analysis that is not lazy, so that it need not be loaded until its document changes."""
        self._kept = self._state(analysis.document.id), analysis

    def _held(self, document_id: str) -> Analysis | None:
        kept = self._kept
        is_same = kept and kept[1].document.id == document_id and kept[0] == self._state(document_id)
        return kept[1] if kept and is_same else None

    def _state(self, document_id: str) -> list[tuple]:
        query = "SELECT title, class, recipe, talegraph_version, models_version FROM documents WHERE id = ?"
        return self.rows(query, document_id) + self.reading_state(document_id)

    def reading_state(self, document_id: str) -> list[tuple]:
        """The size of the reading tells if another reader, or kind of processor, has read the same text."""
        query = "SELECT digest, length(data) FROM documents JOIN readings ON document = id WHERE id = ?"
        return self.rows(query, document_id)

    def analyses(self, ids: Iterable[str] | None = None) -> Analyses:
        return Analyses(self, tuple(self.ids() if ids is None else ids))

    def members(self, ids: Sequence[str] | None = None) -> list[Member]:
        """The cast of each document in turn, or the one cast of a series; the most mentioned first."""
        query = """
            SELECT id, name, pronouns, narrator, mentions, quotes, pronoun_confidence, pronoun_reason
            FROM characters WHERE document = ? ORDER BY mentions DESC, number"""
        members = []
        with self.reading() as db:
            for document in self.ids() if ids is None else ids:
                aliases = to_records.aliases(db, document)
                members += [
                    Member(
                        id_,
                        name,
                        tuple(aliases[id_]),
                        pronouns,
                        bool(narrator),
                        seen,
                        said,
                        (document,),
                        *why,
                    )
                    for id_, name, pronouns, narrator, seen, said, *why in db.execute(query, [document])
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
        from talegraph.store.rows import corrections

        with self.reading() as db:
            return corrections.saved(db)

    def states(self, document_id: str | None = None) -> dict[str, State]:
        """Of every document, or of one if it is there. A shorter id comes first, so "a" before "a (2)"."""
        query = f"""
            SELECT id, recipe, talegraph_version, models_version, arrival, {", ".join(Origin._fields)}
            FROM documents
            {"ORDER BY length(id), id" if document_id is None else "WHERE id = ?"}"""
        rows = self.rows(query) if document_id is None else self.rows(query, document_id)
        return {
            id_: State(Origin(*origin), recipe, Versions(talegraph, models), arrival)
            for id_, recipe, talegraph, models, arrival, *origin in rows
        }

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
            self, self.ids() if ids is None else ids, name, self.analysis, build, uses_cast, progress
        )

    def _owner(self, document_id: str) -> Owner:
        with self.reading() as db:
            if owner := find_owner(db, document_id):
                return owner
        raise UnknownNameError(f"no document {document_id!r} in {self.path.name}")

    def _long(self, table: str, load: Callable[..., Sequence], owner: Owner, lazy: bool) -> Sequence:
        def fetch(numbers: range) -> Sequence:
            with self.reading() as db:
                return load(db, owner, numbers)

        with self.reading() as db:
            size = to_records.count(db, table, owner)
        return LazyRecords(size, fetch) if lazy else fetch(range(size))


@dataclass(frozen=True)
class Analyses:
    """Analyses that are loaded one at a time, each time that they are iterated.

    Inside a transaction nothing can change, so they are lazy: most exports never look at the events.
    """

    store: Store
    ids: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Analysis]:
        return (self.store.analysis(id_, lazy=self.store.in_transaction) for id_ in self.ids)
