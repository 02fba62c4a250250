"""Tables, as CSV, as Parquet and as files for Neo4j's importer."""

import csv
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from talegraph.errors import import_extra
from talegraph.exports.escaping import one_line, spreadsheet_text
from talegraph.exports.fields import generator, plot_fields, relation_fields, rounded, tie_fields
from talegraph.exports.files import open_text
from talegraph.exports.graphs.records import GraphEdge, GraphNode, columns, graphs, has_several_casts
from talegraph.exports.selection import Selection
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Quote, Reference
from talegraph.records.chapters import chapter_at
from talegraph.records.document import Document
from talegraph.records.signatures import GENERATOR

Row = dict[str, Any]
ROWS_A_GROUP = 20_000
CHARACTER_COLUMNS = ("source", "target", "speaker", "character")
PLACE = {"chapter": int, "start": int, "end": int}
DECIDED_PASSAGE = PLACE | {"words": str, "confidence": float, "reason": str, "generator": str}


class Table(NamedTuple):
    columns: dict[str, type]
    rows: Callable[[Selection], Iterator[Row]]


def _edges(selection: Selection) -> Iterator[Row]:
    for graph in graphs(selection):
        names = {node.id: node.name for node in graph.nodes}
        for edge in graph.edges:
            yield edge._asdict() | {"source_name": names[edge.source], "target_name": names[edge.target]}


def _characters(selection: Selection) -> Iterator[Row]:
    return (node._asdict() for graph in graphs(selection) for node in graph.nodes)


def _by_document(
    rows: Callable[[Selection, Analysis], Iterable[Row]],
) -> Callable[[Selection], Iterator[Row]]:
    """Rows with their document, and with the ids that the table of characters has."""

    def all_rows(selection: Selection) -> Iterator[Row]:
        several = has_several_casts(selection)
        for analysis in selection.analyses:
            id, made_by = analysis.document.id, generator([analysis])
            for row in rows(selection, analysis):
                ids = {name: f"{id}#{row[name]}" for name in CHARACTER_COLUMNS if several and row.get(name)}
                yield row | ids | {"document": id, "generator": made_by}

    return all_rows


def _passage(document: Document, start: int, end: int) -> Row:
    place = {"chapter": chapter_at(document, start), "start": start, "end": end}
    return place | {"words": one_line(document.text[start:end])}


def _decision(decided: Quote | Reference) -> Row:
    return {"confidence": rounded(decided.confidence), "reason": decided.reason}


def _relations(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    for relation in selection.relations(analysis):
        evidence = one_line(analysis.document.text[relation.start : relation.end])
        yield relation_fields(relation) | {"evidence": evidence}


def _ties(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    return (_named(analysis, tie_fields(tie)) for tie in selection.ties(analysis))


def _plot(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    events = sorted(selection.plot(analysis), key=attrgetter("start"))
    return (_named(analysis, plot_fields(event)) for event in events)


def _named(analysis: Analysis, row: Row) -> Row:
    names = {c.id: c.name for c in analysis.cast.characters if c.id in (row["source"], row["target"])}
    evidence = one_line(analysis.document.text[row["start"] : row["end"]])
    return row | {
        "source_name": names[row["source"]],
        "target_name": names.get(row["target"]),
        "evidence": evidence,
    }


def _quotes(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    names = {character.id: character.name for character in analysis.cast.characters}
    for span, quote in selection.quotes(analysis):
        voice = {"speaker": quote.speaker, "speaker_name": names.get(quote.speaker or "")}
        yield voice | _passage(analysis.document, *span) | _decision(quote)


def _mentions(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    mentions = [
        (span, id, each) for id, found in selection.mentions(analysis).items() for span, each in found
    ]
    for span, character, reference in sorted(mentions, key=itemgetter(0, 1)):
        yield {"character": character} | _passage(analysis.document, *span) | _decision(reference)


def _chapters(selection: Selection, analysis: Analysis) -> Iterator[Row]:
    for index, chapter in enumerate(analysis.document.chapters):
        if selection.edge_filter.covers(index):
            yield {"chapter": index + 1, "start": chapter.start, "end": chapter.end, "title": chapter.title}


def _texts(names: str) -> dict[str, type]:
    return dict.fromkeys(names.split(), str)


TABLES = {
    "edges": Table(_texts("id source target source_name target_name") | columns(GraphEdge), _edges),
    "characters": Table(columns(GraphNode), _characters),
    "relations": Table(
        _texts("document source target verb phrase label supersense synset status speaker")
        | {
            "asserted": bool,
            **PLACE,
            "evidence": str,
            "confidence": float,
            "significance": float,
            "generator": str,
        },
        _by_document(_relations),
    ),
    "ties": Table(
        _texts("document source target source_name target_name kind role converse category tone")
        | {"confidence": float, **PLACE, "evidence": str, "since": int, "until": int, "generator": str},
        _by_document(_ties),
    ),
    "plot": Table(
        _texts("document source target source_name target_name kind")
        | {"confidence": float, "importance": float, **PLACE, "evidence": str, "generator": str},
        _by_document(_plot),
    ),
    "quotes": Table(_texts("document speaker speaker_name") | DECIDED_PASSAGE, _by_document(_quotes)),
    "mentions": Table(_texts("document character") | DECIDED_PASSAGE, _by_document(_mentions)),
    "chapters": Table(_texts("document") | PLACE | _texts("title generator"), _by_document(_chapters)),
}


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return spreadsheet_text(value) if isinstance(value, str) else value


def _write_rows(path: Path, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    with open_text(path) as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows(map(_cell, row) for row in rows)


def write_csv(selection: Selection, path: Path) -> None:
    names, rows = TABLES[selection.table]
    _write_rows(path, names, ([row[name] for name in names] for row in rows(selection)))


def write_parquet(selection: Selection, path: Path) -> None:
    arrow, parquet = import_extra("pyarrow", "parquet"), import_extra("pyarrow.parquet", "parquet")
    table = TABLES[selection.table]
    types = {str: arrow.string(), int: arrow.int64(), float: arrow.float64(), bool: arrow.bool_()}
    schema = arrow.schema(
        [(name, types[kind]) for name, kind in table.columns.items()], {"generator": GENERATOR}
    )
    rows = table.rows(selection)
    with parquet.ParquetWriter(path, schema) as writer:
        while group := list(islice(rows, ROWS_A_GROUP)):
            writer.write_table(arrow.Table.from_pylist(group, schema))


def _neo4j_row(row: Row, table: str) -> Row:
    """A death, which has no target, is a loop."""
    if table == "characters":
        return row | {"type": "Character"}
    name = row["label"] if table == "edges" else {"ties": "tie", "plot": "plot event"}[table]
    return row | {"type": "_".join(name.upper().split()) or "ACT", "target": row["target"] or row["source"]}


def write_neo4j(selection: Selection, path: Path) -> None:
    """For `neo4j-admin database import`. An edge's type is its label, as in `SPEAK_TO`."""
    names, rows = TABLES[selection.table]
    suffixes = {int: ":long", float: ":double", bool: ":boolean"}
    header = {name: name + suffixes.get(kind, "") for name, kind in names.items()}
    if selection.table == "characters":
        header |= {"id": "id:ID", "type": ":LABEL"}
    else:
        header |= {"source": ":START_ID", "target": ":END_ID", "type": ":TYPE"}
    typed = (_neo4j_row(row, selection.table) for row in rows(selection))
    _write_rows(path, header.values(), ([row[name] for name in header] for row in typed))
