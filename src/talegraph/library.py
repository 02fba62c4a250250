"""The public API: a `Library` of analysed documents."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from talegraph.errors import UnknownNameError
from talegraph.records.cast import Correction, Doubt
from talegraph.records.document import Chapter
from talegraph.records.edges import EdgeFilter, EdgeOptions
from talegraph.records.listings import BuildReport, DocumentInfo, ListedEdge, Member, SavedCorrection
from talegraph.store import Store
from talegraph.store.edges import list_edges
from talegraph.store.names import one_of

if TYPE_CHECKING:
    from pandas import DataFrame
    from spacy.tokens import Doc

    from talegraph.records.analysis import Analysis
    from talegraph.store.queries import Analyses


class Library:
    """A library file. It holds no connection between calls, so there is nothing to close.

    Characters are named by any alias, and documents by id, title or file name.
    """

    def __init__(self, store: Store, report: BuildReport | None = None) -> None:
        self.store = store
        self.report = report

    def __repr__(self) -> str:
        return f"<Library {self.path.name!r}, documents: {len(self.store.ids())}>"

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
            raise UnknownNameError(f"{name!r} could be {choices}")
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

    def correct(self, *corrections: Correction, document: str | None = None) -> None:
        """Save corrections and apply them. The document is needed only when the names do not settle it."""
        from talegraph.pipeline.correcting import correct

        correct(self.store, corrections, document)

    def merge(self, *names: str, document: str | None = None) -> None:
        """Make the characters with these names one."""
        self.correct(Correction("merge", names), document=document)

    def split(self, *aliases: str, document: str | None = None) -> None:
        """Make these aliases a character of their own."""
        self.correct(Correction("split", aliases), document=document)

    def rename(self, old: str, new: str, *, document: str | None = None) -> None:
        """Give a character another name."""
        self.correct(Correction("rename", (old, new)), document=document)

    def drop(self, *names: str, document: str | None = None) -> None:
        """Take names that are not characters out of the cast."""
        self.correct(*(Correction("drop", (name,)) for name in names), document=document)

    def add(self, *aliases: str, document: str | None = None) -> None:
        """Add a character who was missed, by the words that the text uses for them."""
        self.correct(Correction("add", aliases), document=document)

    def set_speaker(self, position: int, name: str, *, document: str | None = None) -> None:
        """Say who speaks the quotation that holds this position of the text."""
        self.correct(Correction("speaker", (name,), position), document=document)

    def corrections(self) -> list[SavedCorrection]:
        """The corrections, in the order in which they were made."""
        return self.store.corrections()

    def undo(self, number: int | None = None) -> SavedCorrection:
        """Take back the correction with this number, or the last one."""
        from talegraph.pipeline.correcting import undo

        return undo(self.store, number)

    def relabel(
        self,
        labels: str,
        *,
        model: str | PathLike[str] | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> None:
        """Label the relations by the "default" method or the "paper" one, without reading again."""
        from talegraph.pipeline.revising import change_settings, labelling_settings, revise

        change_settings(self.store, labelling_settings(labels, model))
        revise(self.store, progress)

    def remove(self, *documents: str) -> list[str]:
        """Take documents out and return their ids. Their corrections stay, in case they come back."""
        from talegraph.pipeline.revising import revise
        from talegraph.store.writing import remove_documents

        with self.store.writing() as db:
            ids = list(dict.fromkeys(self.store.find_document(name, partly=False) for name in documents))
            remove_documents(db, ids)
            revise(self.store)
        return ids

    def export(
        self,
        path: str | PathLike[str],
        format: str | None = None,
        *,
        document: str | None = None,
        top: int | None = None,
        table: str | None = None,
        figure: str | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> list[Path]:
        """Write the library in the format named, or that of the extension. Returns the files written."""
        from talegraph.exports import export_store

        chosen = EdgeFilter(**filters)
        return export_store(
            self.store,
            path,
            format,
            document=document,
            edge_filter=chosen,
            top=top,
            table=table,
            figure=figure,
        )

    def data_frame(
        self,
        table: str = "edges",
        *,
        document: str | None = None,
        top: int | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> DataFrame:
        """One of the tables of a CSV export, for pandas."""
        from talegraph.exports.adapters import data_frame

        with self.store.reading():
            analyses, chosen = self.analyses(document), EdgeFilter(**filters)
            return data_frame(analyses, table, edge_filter=chosen, series=self.store.series, top=top)

    def to_spacy(self, document: str | None = None) -> Doc:
        """A document as a spaCy `Doc`, with its characters and quotations as spans."""
        from talegraph.exports.adapters import to_spacy

        return to_spacy(self.analysis(document))

    def _ids(self, document: str | None) -> list[str]:
        return self.store.ids() if document is None else [self.store.find_document(document)]
