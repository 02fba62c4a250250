"""The list of formats, and `export`, which chooses one and writes it safely."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from talegraph.errors import UnknownNameError
from talegraph.exports.files import replacing
from talegraph.records.corpus.metadata import Metadata
from talegraph.records.edges import EdgeFilter
from talegraph.records.signatures import is_export, metadata_columns

if TYPE_CHECKING:
    from talegraph.exports.selection import Analyses, Selection
    from talegraph.store import Store

TABLES = tuple(
    """edges characters documents ties plot relations events roles quotes addressees mentions chapters scenes
    scene_characters places centrality networks relationships timeline""".split()
)
FIGURES = ("network", "family", "timeline")
WHOLE = ("conllu", "penman", "booknlp")  # formats that no filter can cut


class Format(NamedTuple):
    suffixes: tuple[str, ...] = ()


FORMATS = {
    "json": Format((".json",)),
    "gexf": Format((".gexf",)),
    "gexf-dynamic": Format(),
    "graphml": Format((".graphml",)),
    "dot": Format((".dot", ".gv")),
    "csv": Format((".csv",)),
    "parquet": Format((".parquet",)),
    "neo4j": Format(),
    "turtle": Format((".ttl",)),
    "script": Format((".txt",)),
    "markdown": Format((".md",)),
    "jsonl": Format((".jsonl",)),
    "booknlp": Format(),
    "conllu": Format((".conllu",)),
    "penman": Format((".penman", ".amr")),
    "svg": Format((".svg",)),
    "png": Format((".png",)),
    "pdf": Format((".pdf",)),
}


def _writer(format: str) -> "Callable[[Selection, Path], None]":
    """Only the chosen writer is imported, since some need NetworkX or lxml."""
    if format == "json":
        from talegraph.exports.json import write_json

        return write_json
    if format == "script":
        from talegraph.exports.texts.script import write_script

        return write_script
    if format == "markdown":
        from talegraph.exports.texts.bible import write_bible

        return write_bible
    if format == "jsonl":
        from talegraph.exports.texts.audiobook import write_audiobook

        return write_audiobook
    if format in ("conllu", "penman"):
        from talegraph.exports.texts.parsed import write_conllu, write_penman

        return write_conllu if format == "conllu" else write_penman
    if format in ("gexf", "gexf-dynamic", "graphml"):
        from talegraph.exports.graphs.gexf import write_dynamic_gexf, write_gexf
        from talegraph.exports.graphs.graphml import write_graphml

        return {"gexf": write_gexf, "gexf-dynamic": write_dynamic_gexf, "graphml": write_graphml}[format]
    from talegraph.exports.figures import charts
    from talegraph.exports.graphs import dot, turtle
    from talegraph.exports.tables import writing as tables

    writers: dict[str, Callable[[Selection, Path], None]] = {
        "dot": dot.write_dot,
        "turtle": turtle.write_turtle,
        "csv": tables.write_csv,
        "parquet": tables.write_parquet,
        "neo4j": tables.write_neo4j,
    }
    return writers.get(format) or partial(charts.write_figure, format=format)


def export(
    analyses: "Analyses",
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    edge_filter: EdgeFilter | None = None,
    series: bool = False,
    top: int | None = None,
    only: Iterable[str] = (),
    table: str | None = None,
    figure: str | None = None,
    inputs: Iterable[Path] = (),
    overwrite: bool = False,
    store: "Store | None" = None,
    metadata: Metadata | None = None,
) -> list[Path]:
    """Write the analyses, and return the files written.

    With `series`, characters of one id are one node. An earlier export is replaced, another file only with
    `overwrite`, and none of the `inputs` ever.
    """
    from talegraph.exports.selection import Selection

    path = Path(path)
    format = check_choice(format and format.lower(), FORMATS, "export format") or _format_of(path)
    if check_choice(table, TABLES, "table") and format not in ("csv", "parquet"):
        raise UnknownNameError(f"{format} has no tables to choose from: only csv and parquet do")
    if check_choice(figure, FIGURES, "figure") and format not in ("svg", "png", "pdf"):
        raise UnknownNameError(f"{format} has no figures to choose from: only svg, png and pdf do")
    selection = Selection(
        analyses,
        edge_filter or EdgeFilter(),
        series,
        top or None,
        figure=figure or "network",
        only=frozenset(only),
        store=store,
        metadata=metadata or {},
    )
    _check_filters(selection, format)
    if format == "booknlp":
        from talegraph.exports.booknlp.files import write_booknlp

        return write_booknlp(selection, path, list(inputs), overwrite)
    write, files = _writer(format), _files(path, format, table)
    with replacing(list(files), inputs, None if overwrite else partial(_objection, selection)) as drafts:
        for draft, name in zip(drafts, files.values()):
            write(replace(selection, table=name), draft)
    return list(files)


def _check_filters(selection: "Selection", format: str) -> None:
    chosen = selection.edge_filter
    if format in WHOLE and (selection.top or selection.only or chosen != EdgeFilter()):
        raise UnknownNameError(f"{format} holds every sentence, so it takes no filter but `document=`")
    if chosen.network and (
        format in ("json", "jsonl", "script", "markdown") or selection.figure != "network"
    ):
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
    raise UnknownNameError(f"{path}: the name gives no format; give `format=` as one of {', '.join(FORMATS)}")


def _files(path: Path, format: str, table: str | None) -> dict[Path, str]:
    """Each file to write, with its table. Tables go into a folder when the path has no extension."""
    if format == "neo4j":
        return {path / f"{name}.csv": name for name in ("characters", "edges", "ties", "plot")}
    if format in ("csv", "parquet") and not table and (path.is_dir() or not path.suffix):
        return {path / f"{name}.{format}": name for name in TABLES}
    return {path: table or "edges"}


def export_store(
    store: "Store",
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    document: str | None = None,
    edge_filter: EdgeFilter | None = None,
    names: Sequence[str] = (),
    **choices: Any,
) -> list[Path]:
    """`export` for a library, or some documents of it, as it is at one moment."""
    from talegraph.exports.selection import selection_of
    from talegraph.store.listings.edges import check_names
    from talegraph.store.names import find_members

    edge_filter = edge_filter or EdgeFilter()
    with store.reading():
        chosen = selection_of(store, document, edge_filter)
        ids = list(chosen.metadata)
        check_names(store, edge_filter)
        if edge_filter.chapters:
            most = max((info.chapters for info in store.documents() if info.id in chosen.metadata), default=0)
            if edge_filter.chapters[0] > most:
                raise UnknownNameError(f"no chapter {edge_filter.chapters[0]}: there are {most}")
        members = store.members(ids) if names else []
        choices["only"] = {member.id for name in names for member in find_members(name, members)}
        return export(
            chosen.analyses,
            path,
            format,
            edge_filter=edge_filter,
            series=store.series,
            inputs=[store.path, *store.inputs()],
            metadata=chosen.metadata,
            store=store,
            **choices,
        )
