"""The list of formats, and `export`, which chooses one and writes it safely."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from talegraph.errors import UnknownNameError
from talegraph.exports.files import replacing
from talegraph.records.edges import EdgeFilter
from talegraph.records.signatures import is_export

if TYPE_CHECKING:
    from talegraph.exports.selection import Analyses, Selection
    from talegraph.store import Store

TABLES = ("edges", "characters", "ties", "plot", "relations", "quotes", "mentions", "chapters")
FIGURES = ("network", "family", "timeline")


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
        from talegraph.exports.script import write_script

        return write_script
    if format in ("conllu", "penman"):
        from talegraph.exports.parsed import write_conllu, write_penman

        return write_conllu if format == "conllu" else write_penman
    if format in ("gexf", "gexf-dynamic", "graphml"):
        from talegraph.exports.graphs.gexf import write_dynamic_gexf, write_gexf
        from talegraph.exports.graphs.graphml import write_graphml

        return {"gexf": write_gexf, "gexf-dynamic": write_dynamic_gexf, "graphml": write_graphml}[format]
    from talegraph.exports import tables
    from talegraph.exports.figures import charts
    from talegraph.exports.graphs import dot, turtle

    writers: dict[str, Callable[[Selection, Path], None]] = {
        "dot": dot.write_dot,
        "turtle": turtle.write_turtle,
        "csv": tables.write_csv,
        "parquet": tables.write_parquet,
        "neo4j": tables.write_neo4j,
        "svg": charts.write_svg,
        "png": charts.write_png,
        "pdf": charts.write_pdf,
    }
    return writers[format]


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
    )
    write, files = _writer(format), _files(path, format, table)
    with replacing(list(files), inputs, None if overwrite else _unless_an_export) as drafts:
        for draft, name in zip(drafts, files.values()):
            write(replace(selection, table=name), draft)
    return list(files)


def _unless_an_export(path: Path) -> str | None:
    return None if is_export(path) else "that file is not an earlier export"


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
    """`export` for a library, or one document of it, as it is at one moment."""
    from talegraph.store.listings.edges import check_names
    from talegraph.store.names import find_members

    edge_filter = edge_filter or EdgeFilter()
    with store.reading():
        ids = None if document is None else [store.find_document(document)]
        check_names(store, edge_filter)
        if edge_filter.chapters:
            most = max((info.chapters for info in store.documents() if not ids or info.id in ids), default=0)
            if edge_filter.chapters[0] > most:
                raise UnknownNameError(f"no chapter {edge_filter.chapters[0]}: there are {most}")
        members = store.members(ids) if names else []
        choices["only"] = {member.id for name in names for member in find_members(name, members)}
        analyses, inputs = store.analyses(ids), [store.path, *store.inputs()]
        return export(
            analyses,
            path,
            format,
            edge_filter=edge_filter,
            series=store.series,
            inputs=inputs,
            store=store,
            **choices,
        )
