"""A library's documents and their text, on which its other methods rest."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from talegraph.errors import UnknownNameError
from talegraph.records.document import Chapter
from talegraph.records.edges import EdgeFilter
from talegraph.records.listings import (
    BuildReport,
    DocumentInfo,
)
from talegraph.records.versions import Versions
from talegraph.store import Store
from talegraph.store.metadata import metadata_of
from talegraph.store.names import one_of

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis
    from talegraph.records.story.text import TextSpan
    from talegraph.store.queries import Analyses


class Documents:
    def __init__(
        self,
        store: Store,
        serve: Callable[[Any, int | None], str],
        report: BuildReport | None = None,
        progress: Callable[[str, float], None] | None = None,
    ) -> None:
        """`serve` starts the server for `view`. It is passed in because the server is built on this class."""
        self.store, self.report = store, report
        self._serve, self._progress = serve, progress
        self._openings: dict[tuple[object, ...], Self] = {}  # only the latest
        self._put_off: Callable[[Callable[[], None]], None] | None = None

    def __repr__(self) -> str:
        return f"<Library {self.path.name!r}, documents: {len(self.store.ids())}>"

    @property
    def path(self) -> Path:
        return self.store.path

    @property
    def series(self) -> bool:
        """Whether the books share one cast."""
        return self.store.series

    @property
    def writable(self) -> bool:
        """Whether corrections can be saved, which takes the file and its folder."""
        return all(os.access(path, os.W_OK) for path in (self.path, self.path.parent))

    def revision(self) -> str:
        """A token that changes whenever a document, a correction or a label does."""
        return self.store.revision()

    def documents(self, document: str | None = None) -> list[DocumentInfo]:
        """Each document's id, title, class and counts."""
        ids = set(self.document_ids(document))
        return [info for info in self.store.documents() if info.id in ids]

    def metadata(self, document: str | None = None) -> dict[str, dict[str, str]]:
        """Each document's columns, such as author and year, by its id."""
        with self.store.reading():
            found = metadata_of(self.store)
            return {id_: found[id_] for id_ in self.document_ids(document)}

    def document_ids(self, document: str | None = None) -> list[str]:
        """The ids of the documents that are named or chosen, or those of all."""
        return self.store.find_documents(document)

    def document_id(self, document: str | None = None) -> str:
        """The id of the document named, or of the only one."""
        if document is not None:
            return self.store.find_document(document)
        ids = self.store.ids()
        if not ids:
            raise UnknownNameError(f"{self.path.name} has no documents")
        if len(ids) > 1:
            raise UnknownNameError(f"say which document is meant, with `document=`: {one_of(ids)}")
        return ids[0]

    def text(self, document: str | None = None) -> str:
        """A document's whole text, which every position counts in."""
        return self.store.text(self.document_id(document))

    def span(
        self,
        start: int | None = None,
        end: int | None = None,
        *,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        context: int = 0,
    ) -> TextSpan:
        """The text between two positions, or of some chapters, with up to `context` characters each side."""
        from talegraph.store.listings.text import span_in

        chosen = EdgeFilter(chapters=chapters)
        return span_in(self.store, self.document_id(document), start, end, chosen, context)

    def occurrences(
        self,
        words: str,
        *,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        context: int = 0,
    ) -> list[TextSpan]:
        """Each place of a phrase, whatever its case and line breaks. "marr*" finds "married"."""
        from talegraph.store.listings.text import find_phrase

        chosen = EdgeFilter(chapters=chapters)
        return find_phrase(self.store, self.document_ids(document), words, chosen, context)

    def versions(self, document: str | None = None) -> Versions:
        """The versions of talegraph and of the models that made a document."""
        return self.store.versions(self.document_id(document))

    def chapters(self, document: str | None = None) -> tuple[Chapter, ...]:
        """A document's chapters. Filters number them from 1."""
        return self.store.chapters(self.document_id(document))

    def analysis(self, document: str | None = None) -> Analysis:
        """All that is known about a document: its text, tokens, cast, events, relations, plot and ties."""
        return self.store.analysis(self.document_id(document))

    def analyses(self, document: str | None = None) -> Analyses:
        """Every analysis, loaded one at a time."""
        return self.store.analyses(self.document_ids(document))

    def until(self, chapter: int, document: str | None = None) -> Self:
        """The library as if its books, or those chosen, ended with this chapter. It cannot be changed.

        Nothing from later shows in it: no alias, name, tie, event or passage. In a series, the books before
        the chosen one stay whole. `chapters=` does this in `cast`, `plot`, `scenes`, `places`, `profile`
        and `ask`, and for the story bible.
        """
        from talegraph.pipeline.openings import opening_of

        ids = self.document_ids(document)
        key = self.revision(), chapter, *ids
        if (opening := self._openings.get(key)) is None:
            store = opening_of(self.store, ids, chapter, self._progress)
            if store is self.store:
                return self
            opening = type(self)(store, self._serve, progress=self._progress)
            self._openings = {key: opening}
        return opening

    def _so_far(self, document: str | None, chosen: EdgeFilter) -> tuple[Self, list[str], EdgeFilter]:
        ids = self.document_ids(document)
        return self.until(chosen.chapters[1], document) if chosen.chapters else self, ids, chosen
