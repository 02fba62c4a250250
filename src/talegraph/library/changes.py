"""Changing a library without reading its books again."""

import warnings
from collections.abc import Callable
from os import PathLike
from pathlib import Path

from talegraph.errors import LibraryError
from talegraph.library.listings import Listings
from talegraph.records.cast import Correction
from talegraph.records.listings import SavedCorrection


class Changes(Listings):
    def correct(self, *corrections: Correction, document: str | None = None) -> None:
        """Save corrections and apply them. The document is needed only when the names do not settle it."""
        from talegraph.pipeline.correcting import correct

        correct(self.store, corrections, document)
        self._refresh_page()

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

        undone = undo(self.store, number)
        self._refresh_page()
        return undone

    def write_cast_file(self, path: str | PathLike[str], *, document: str | None = None) -> Path:
        """Write the cast as a CSV file, to edit in a spreadsheet."""
        from talegraph.exports.cast_file import write_cast_file

        return write_cast_file(self.store, path, document)

    def read_cast_file(self, path: str | PathLike[str], *, document: str | None = None) -> list[Correction]:
        """The corrections that would make the cast agree with an edited file. Pass them to `correct`."""
        from talegraph.exports.cast_file import read_cast_file

        return read_cast_file(self.store, path, document)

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
        self._refresh_page()

    def remove(self, *documents: str) -> list[str]:
        """Take documents out and return their ids. Their corrections stay, in case they come back."""
        from talegraph.pipeline.revising import revise
        from talegraph.store.writing import remove_documents, set_corrections_aside

        with self.store.writing() as db:
            ids = list(dict.fromkeys(self.store.find_document(name, partly=False) for name in documents))
            remove_documents(db, ids)
            set_corrections_aside(db, ids)
            revise(self.store)
        self._refresh_page()
        return ids

    def _refresh_page(self) -> None:
        """The change is saved by now, so a page that cannot be written is no reason to fail."""
        from talegraph.explorer import refresh_page

        try:
            refresh_page(self.store)
        except LibraryError as error:
            warnings.warn(f"the explorer is out of date: {error}", stacklevel=3)
