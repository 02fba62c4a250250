"""Taking a library elsewhere: files, the explorer, notebooks, NetworkX, pandas and spaCy."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from talegraph.errors import UnknownNameError
from talegraph.library.studies import Studies
from talegraph.records.edges import EdgeFilter, EdgeOptions

if TYPE_CHECKING:
    from networkx import MultiDiGraph
    from pandas import DataFrame
    from spacy.tokens import Doc


class Outputs(Studies):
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
        if (format or Path(path).suffix.lstrip(".")).lower() == "html":
            if top or table or figure or chosen != EdgeFilter():
                raise UnknownNameError("the explorer has filters of its own, so html takes only --document")
            return [self.write_page(path, document=document)]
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

    def write_page(self, path: str | PathLike[str] | None = None, *, document: str | None = None) -> Path:
        """Write the explorer as one HTML file, by default beside the library."""
        from talegraph.explorer import write_page

        return write_page(self.store, path, document=document)

    def _repr_html_(self) -> str:
        from talegraph.explorer import notebook_html

        return notebook_html(self.store)

    def graph(
        self, document: str | None = None, *, top: int | None = None, **filters: Unpack[EdgeOptions]
    ) -> MultiDiGraph:
        """The labelled edges as a NetworkX graph. `top` keeps only the most mentioned characters."""
        from talegraph.exports.graphs.networks import to_networkx
        from talegraph.exports.selection import Selection

        with self.store.reading():
            return to_networkx(
                Selection(self.analyses(document), EdgeFilter(**filters), self.store.series, top)
            )

    def data_frame(
        self,
        table: str = "edges",
        *,
        document: str | None = None,
        top: int | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> DataFrame:
        """A table of the CSV export for pandas, or "relationships", "timeline" or "centrality"."""
        from talegraph.exports.adapters import data_frame
        from talegraph.exports.formats import TABLES, check_choice
        from talegraph.story import frames

        check_choice(table, (*TABLES, "relationships", "timeline", "centrality"), "table")
        if table == "centrality":
            return frames.centrality_frame(self.measures(document, **filters))
        if table in ("relationships", "timeline"):
            frame = frames.relationships_frame if table == "relationships" else frames.timeline_frame
            return frame(self.relationships(document=document, **filters))
        with self.store.reading():
            analyses, chosen = self.analyses(document), EdgeFilter(**filters)
            return data_frame(analyses, table, edge_filter=chosen, series=self.store.series, top=top)

    def to_spacy(self, document: str | None = None) -> Doc:
        """A document as a spaCy `Doc`, with its characters and quotations as spans."""
        from talegraph.exports.adapters import to_spacy

        return to_spacy(self.analysis(document))
