"""Files, the explorer, and objects for other programs."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from talegraph.errors import UnknownNameError
from talegraph.library.documents import Documents
from talegraph.records.edges import EdgeFilter, EdgeOptions

if TYPE_CHECKING:
    from networkx import MultiGraph
    from pandas import DataFrame
    from spacy.tokens import Doc

    from talegraph.records.corpus.comparison import Comparison


class Outputs(Documents):
    def export(
        self,
        path: str | PathLike[str],
        format: str | None = None,
        *,
        document: str | None = None,
        top: int | None = None,
        names: Sequence[str] = (),
        table: str | None = None,
        figure: str | None = None,
        evidence_only: bool = False,
        overwrite: bool = False,
        **filters: Unpack[EdgeOptions],
    ) -> list[Path]:
        """Write the library in the format named, or that of the extension. Returns the files written."""
        from talegraph.exports import export_store

        chosen, kind = EdgeFilter(**filters), (format or Path(path).suffix.lstrip(".")).lower()
        if kind == "html":
            first, last = chosen.chapters or (1, None)
            if top or names or table or figure or first > 1 or chosen != EdgeFilter(chapters=chosen.chapters):
                raise UnknownNameError(
                    "the explorer has filters of its own, so html takes only `document=`, "
                    "and `chapters=` from the first"
                )
            choices = {"evidence_only": evidence_only, "overwrite": overwrite}
            return [self.write_page(path, document=document, until=last, **choices)]
        if evidence_only:
            raise UnknownNameError("`evidence_only=` is for the explorer, whose format is html")
        store = self.store
        if chosen.chapters and kind in ("markdown", "md"):
            library, ids, _ = self._so_far(document, chosen)
            store, document = library.store, ids[0] if len(ids) == 1 else None
        return export_store(
            store,
            path,
            format,
            document=document,
            edge_filter=chosen,
            top=top,
            names=[names] if isinstance(names, str) else names,
            table=table,
            figure=figure,
            overwrite=overwrite,
        )

    def write_comparison(
        self,
        comparison: Comparison,
        path: str | PathLike[str],
        *,
        table: str | None = None,
        overwrite: bool = False,
    ) -> list[Path]:
        """Write its figure or one of its tables, by the extension, or all of its tables into a folder."""
        from talegraph.exports.tables.comparison import write_comparison

        return write_comparison(self.store, comparison, Path(path), table, overwrite)

    def write_page(
        self,
        path: str | PathLike[str] | None = None,
        *,
        document: str | None = None,
        until: int | None = None,
        evidence_only: bool = False,
        overwrite: bool = False,
    ) -> Path:
        """Write the explorer as one HTML file, by default beside the library.

        A page to share can end with the chapter `until`, and hold only the sentences that are its evidence.
        """
        from talegraph.explorer import write_page

        opening = None if until is None else self.until(until, document).store
        return write_page(
            self.store,
            path,
            document=document,
            opening=opening,
            evidence_only=evidence_only,
            overwrite=overwrite,
        )

    def page_data(self, document: str | None = None, *, series: bool = False) -> dict[str, Any]:
        """What the explorer draws of a document, of the whole series, or of the library. It may change."""
        from talegraph.explorer import page_data

        return page_data(self.store, None if document is None else self.document_id(document), series=series)

    def view(self, port: int | None = None) -> str:
        """Serve the explorer on 127.0.0.1 until this program ends, and return its address at once."""
        return self._serve(self, port)

    def _repr_html_(self) -> str:
        from talegraph.explorer import notebook_html

        return notebook_html(self.store)

    def graph(
        self, document: str | None = None, *, top: int | None = None, **filters: Unpack[EdgeOptions]
    ) -> MultiGraph:
        """The labelled edges, or another `network`, for NetworkX. `top` keeps the most mentioned."""
        from talegraph.exports.graphs.networks import to_networkx
        from talegraph.exports.selection import selection_of

        with self.store.reading():
            return to_networkx(selection_of(self.store, document, EdgeFilter(**filters), top=top))

    def data_frame(
        self,
        table: str = "edges",
        *,
        document: str | None = None,
        top: int | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> DataFrame:
        """A table of the CSV export, for pandas."""
        from talegraph.exports.adapters import data_frame
        from talegraph.exports.selection import selection_of

        with self.store.reading():
            return data_frame(selection_of(self.store, document, EdgeFilter(**filters), top=top, table=table))

    def to_spacy(self, document: str | None = None, *, dependencies: str = "universal") -> Doc:
        """A document as a spaCy `Doc`, with its characters and quotations as spans.

        With `dependencies="english"` its parse is as spaCy's English models give it.
        """
        from talegraph.exports.adapters import to_spacy

        return to_spacy(self.analysis(document), dependencies)
