"""What a library holds: documents, cast and edges, straight from its tables."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from talegraph.errors import UnknownNameError
from talegraph.records.cast import Doubt
from talegraph.records.document import Chapter
from talegraph.records.edges import EdgeFilter, EdgeOptions
from talegraph.records.listings import DocumentInfo, ListedEdge, Member
from talegraph.store import Store
from talegraph.store.edges import list_edges
from talegraph.store.names import one_of

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis
    from talegraph.store.queries import Analyses


class Listings:
    store: Store

    @property
    def path(self) -> Path:
        return self.store.path

    def documents(self) -> list[DocumentInfo]:
        """Each document's id, title, class and counts."""
        return self.store.documents()

    def chapters(self, document: str | None = None) -> tuple[Chapter, ...]:
        """A document's chapters. Filters number them from 1."""
        return self.store.chapters(self.document_id(document))

    def analysis(self, document: str | None = None) -> Analysis:
        """All that is known about a document: its text, tokens, cast, events and relations."""
        return self.store.analysis(self.document_id(document))

    def analyses(self, document: str | None = None) -> Analyses:
        """Every analysis, loaded one at a time."""
        return self.store.analyses(self._ids(document))

    def document_id(self, document: str | None = None) -> str:
        """The id of the document named, or of the only one."""
        if document is not None:
            return self.store.find_document(document)
        ids = self.store.ids()
        if not ids:
            raise UnknownNameError(f"{self.path.name} has no documents")
        if len(ids) > 1:
            raise UnknownNameError(f"say which document is meant, with --document: {one_of(ids)}")
        return ids[0]

    def cast(self, document: str | None = None) -> list[Member]:
        """The characters of each document in turn, or of the whole series; the most mentioned first."""
        return self.store.members(self._ids(document))

    def character(self, name: str, document: str | None = None) -> Member:
        """The one character who goes by a name."""
        found = self.store.find_members(name, self._ids(document))
        if len(found) > 1:
            choices = one_of(f"{member.name} in {member.documents[0]}" for member in found)
            elsewhere = len({member.documents for member in found}) > 1 and not self.store.series
            advice = "; say which document is meant, with --document" if elsewhere else ""
            raise UnknownNameError(f"{name!r} could be {choices}{advice}")
        return found[0]

    def doubts(self, document: str | None = None) -> list[tuple[str, Doubt]]:
        """The merges and splits most worth checking, each with its document's id."""
        with self.store.reading():
            found = [(id_, doubt) for id_ in self._ids(document) for doubt in self.store.cast(id_).doubts]
        if self.store.series:
            found = list({(doubt.action, doubt.names): (id_, doubt) for id_, doubt in found}.values())
        return sorted(found, key=lambda pair: -pair[1].weight)

    def edges(
        self,
        *names: str,
        document: str | None = None,
        limit: int | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> list[ListedEdge]:
        """Edges with their evidence, heaviest first: all, one character's, or those among several."""
        return list_edges(self.store, self._ids(document), names, EdgeFilter(**filters), limit)

    def _ids(self, document: str | None) -> list[str]:
        return self.store.ids() if document is None else [self.store.find_document(document)]
