"""Any table as CSV or Parquet, and some as files for Neo4j's importer."""

import csv
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from pathlib import Path

from talegraph.errors import import_extra
from talegraph.exports.escaping import spreadsheet_text
from talegraph.exports.files import open_text
from talegraph.exports.selection import Selection
from talegraph.exports.tables import table_of
from talegraph.exports.tables.table import Row
from talegraph.records.signatures import GENERATOR

ROWS_A_GROUP = 20_000


@lru_cache(1 << 12, typed=True)  # most cells repeat one above them
def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return spreadsheet_text(value) if isinstance(value, str) else value


def as_csv(path: Path, columns: Mapping[str, type], rows: Iterable[Row], header: Iterable[str] = ()) -> None:
    cells = itemgetter(*columns)
    with open_text(path) as file:
        writer = csv.writer(file)
        writer.writerow(header or columns)
        for group in _groups(rows):
            down = zip(columns.values(), zip(*map(cells, group)))
            writer.writerows(zip(*(map(_cell, own) if kind in (str, bool) else own for kind, own in down)))


def _groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    waiting = iter(rows)
    return iter(lambda: list(islice(waiting, ROWS_A_GROUP)), [])


def as_parquet(path: Path, columns: Mapping[str, type], rows: Iterable[Row]) -> None:
    arrow, parquet = import_extra("pyarrow", "parquet"), import_extra("pyarrow.parquet", "parquet")
    types = {str: arrow.string(), int: arrow.int64(), float: arrow.float64(), bool: arrow.bool_()}
    schema = arrow.schema([(name, types[kind]) for name, kind in columns.items()], {"generator": GENERATOR})
    with parquet.ParquetWriter(path, schema) as writer:
        for group in _groups(rows):
            writer.write_table(arrow.Table.from_pylist(group, schema))


def write_csv(selection: Selection, path: Path) -> None:
    columns, rows = table_of(selection)
    as_csv(path, columns, rows(selection))


def write_parquet(selection: Selection, path: Path) -> None:
    columns, rows = table_of(selection)
    as_parquet(path, columns, rows(selection))


def _neo4j_row(row: Row, table: str) -> Row:
    """A death, which has no target, is a loop."""
    if table == "characters":
        return row | {"type": "Character"}
    name = row["label"] if table == "edges" else {"ties": "tie", "plot": "plot event"}[table]
    return row | {"type": "_".join(name.upper().split()) or "ACT", "target": row["target"] or row["source"]}


def write_neo4j(selection: Selection, path: Path) -> None:
    """For `neo4j-admin database import`. An edge's type is its label, as in `SPEAK_TO`."""
    names, rows = table_of(selection)
    suffixes = {int: ":long", float: ":double", bool: ":boolean"}
    header = {name: name + suffixes.get(kind, "") for name, kind in names.items()}
    if selection.table == "characters":
        header |= {"id": "id:ID", "type": ":LABEL"}
    else:
        header |= {"source": ":START_ID", "target": ":END_ID", "type": ":TYPE"}
    typed = (_neo4j_row(row, selection.table) for row in rows(selection))
    as_csv(path, names | {"type": str}, typed, header.values())
