"""The list of formats, and `export_store`, which chooses one and writes it safely."""

import os
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal, NamedTuple

from talegraph.errors import UnknownNameError
from talegraph.exports.files import replacing
from talegraph.records.edges import EdgeFilter
from talegraph.records.signatures import is_export, metadata_columns

if TYPE_CHECKING:
    from talegraph.exports.selection import Selection
    from talegraph.store import Store

TABLES = tuple(
    """edges characters documents ties plot relations events roles quotes addressees mentions chapters scenes
    scene_characters places centrality networks relationships timeline""".split()
)
FIGURES = ("network", "family", "timeline")
FIGURE_FORMATS = ("svg", "png", "pdf")


class Format(NamedTuple):
    kind: Literal["graph", "table", "figure", "text", "parse"]  # decides which options it takes
    writer: str  # by name, since some need NetworkX or lxml and only the chosen one is imported
    suffixes: tuple[str, ...] = ()
    is_folder: bool = False


FORMATS = {
    "json": Format("text", "json:write_json", (".json",)),
    "gexf": Format("graph", "graphs.gexf:write_gexf", (".gexf",)),
    "gexf-dynamic": Format("graph", "graphs.gexf:write_dynamic_gexf"),
    "graphml": Format("graph", "graphs.graphml:write_graphml", (".graphml",)),
    "dot": Format("graph", "graphs.dot:write_dot", (".dot", ".gv")),
    "csv": Format("table", "tables.writing:write_csv", (".csv",)),
    "parquet": Format("table", "tables.writing:write_parquet", (".parquet",)),
    "neo4j": Format("graph", "tables.writing:write_neo4j", is_folder=True),
    "turtle": Format("graph", "graphs.turtle:write_turtle", (".ttl",)),
    "script": Format("text", "texts.script:write_script", (".txt",)),
    "markdown": Format("text", "texts.bible:write_bible", (".md",)),
    "jsonl": Format("text", "texts.audiobook:write_audiobook", (".jsonl",)),
    "booknlp": Format("parse", "booknlp.files:write_booknlp", is_folder=True),
    "conllu": Format("parse", "texts.parsed:write_conllu", (".conllu",)),
    "penman": Format("parse", "texts.parsed:write_penman", (".penman", ".amr")),
    **{name: Format("figure", "figures.charts:write_figure", (f".{name}",)) for name in FIGURE_FORMATS},
}


def export_store(
    store: "Store",
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    document: str | None = None,
    edge_filter: EdgeFilter | None = None,
    top: int | None = None,
    names: Sequence[str] = (),
    table: str | None = None,
    figure: str | None = None,
    overwrite: bool = False,
) -> list[Path]:
    """Write a library, or some documents of it, as it is at one moment. Returns the files written.

    An earlier export is replaced, another file only with `overwrite`, and none of the library's inputs ever.
    """
    from talegraph.exports.selection import selection_of

    path = Path(path)
    format = check_choice(format and format.lower(), FORMATS, "export format") or _format_of(path)
    kind = FORMATS[format].kind
    if check_choice(table, TABLES, "table") and kind != "table":
        raise UnknownNameError(f"{format} has no tables to choose from: only csv and parquet do")
    if check_choice(figure, FIGURES, "figure") and kind != "figure":
        raise UnknownNameError(f"{format} has no figures to choose from: only svg, png and pdf do")
    write = resolve_name(f"{__package__}.{FORMATS[format].writer}")
    if kind == "figure":
        write = partial(write, format=format)
    files = _files(path, format, table)
    _prepare(store, store.find_documents(document), format, len(files))
    with store.reading():
        selection = selection_of(
            store, document, edge_filter or EdgeFilter(), names, top=top or None, figure=figure or "network"
        )
        _check_filters(selection, format)
        inputs = [store.path, *store.inputs()]
        if format == "booknlp":  # its files are named after the documents
            return write(selection, path, inputs, overwrite)
        selection = selection.held() if len(files) > 1 else selection
        with replacing(list(files), inputs, None if overwrite else partial(_objection, selection)) as drafts:
            for draft, name in zip(drafts, files.values()):
                write(replace(selection, table=name), draft)
    return list(files)


def _prepare(store: "Store", ids: Sequence[str], format: str, files: int) -> None:
    """What is worked out inside the export's transaction would be saved only after it, a piece at a time."""
    if format == "markdown" and len(ids) > 1:
        from talegraph.store.listings.entries import prepare_entries

        prepare_entries(store, ids)
    elif files > 1:
        from talegraph.store.listings.network import chronicles_by_cast

        with store.reading():
            deque(chronicles_by_cast(store, ids), 0)


def _check_filters(selection: "Selection", format: str) -> None:
    from talegraph.store.listings.edges import check_names

    store, chosen, kind = selection.store, selection.edge_filter, FORMATS[format].kind
    check_names(store, chosen)
    if chosen.chapters:
        most = max((info.chapters for info in store.documents() if info.id in selection.metadata), default=0)
        if chosen.chapters[0] > most:
            raise UnknownNameError(f"no chapter {chosen.chapters[0]}: there are {most}")
    if kind == "parse" and (selection.top or selection.only or chosen != EdgeFilter()):
        raise UnknownNameError(f"{format} holds every sentence, so it takes no filter but `document=`")
    if chosen.network and (kind == "text" or selection.figure != "network"):
        raise UnknownNameError("`network=` is for graphs, tables and the network figure")


def unless_an_export(path: Path) -> str | None:
    return None if is_export(path) else "that file is not an earlier export"


def _objection(selection: "Selection", path: Path) -> str | None:
    """A table of documents may have any columns, so only the library can tell which the user has added."""
    known = {"words", "title", "class", *(name for values in selection.metadata.values() for name in values)}
    if added := [name for name in metadata_columns(path) if name not in known]:
        return f"that table has a column {added[0]!r}, which these documents lack"
    return unless_an_export(path)


def check_choice(name: str | None, choices: Iterable[str], what: str) -> str | None:
    if name is not None and name not in choices:
        raise UnknownNameError(f"no {what} {name!r}: choose one of {', '.join(choices)}")
    return name


def _format_of(path: Path) -> str:
    for name, format in FORMATS.items():
        if path.suffix.lower() in format.suffixes:
            return name
    choices = ", ".join([*FORMATS, "html"])
    raise UnknownNameError(f"{path}: the name gives no format; give `format=` as one of {choices}")


def _files(path: Path, format: str, table: str | None) -> dict[Path, str]:
    """Each file to write, with its table. Tables go into a folder when the path has no extension."""
    if format == "neo4j":
        return {path / f"{name}.csv": name for name in ("characters", "edges", "ties", "plot")}
    if FORMATS[format].kind == "table" and not table and (path.is_dir() or not path.suffix):
        return {path / f"{name}.{format}": name for name in TABLES}
    return {path: table or "edges"}
