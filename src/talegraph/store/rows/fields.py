"""A run of frozen records as columns, and as records again, by the names and types of their fields."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar, get_type_hints

from talegraph.store.rows.tables import Columns, quoted

Record = TypeVar("Record")

_AS_THEY_ARE = (str, str | None)
_NUMBERS = (int, float, int | None, float | None)

BETWEEN_TWO = {"source": "source_id", "target": "target_id", "chapter": "chapter - 1"}  # fields in SQL

types_of: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def columns_of(
    kind: type, records: Sequence[object], *, without: Iterable[str] = (), first: int = 0
) -> Columns:
    """The records' fields, and their `number`. What is neither text nor a number becomes JSON."""
    columns: Columns = {"number": range(first, first + len(records))}
    for name, annotation in types_of(kind).items():
        if name not in without:
            columns[name] = _stored(annotation, map(attrgetter(name), records))
    return columns


def columns_between_two(kind: type, records: Sequence[object], *, without: Iterable[str] = ()) -> Columns:
    """Of records with a source and a target. `BETWEEN_TWO` reads them back."""
    columns = columns_of(kind, records, without=without)
    columns["source_id"], columns["target_id"] = columns.pop("source"), columns.pop("target")
    if "chapter" in columns:
        columns["chapter"] = [None if index is None else index + 1 for index in columns["chapter"]]
    return columns


def transposed(rows: Sequence[tuple], *names: str) -> Columns:
    return dict(zip(names, zip(*rows))) if rows else dict.fromkeys(names, ())


def _stored(annotation: Any, values: Iterable) -> list:
    """SQLite would take a NumPy scalar for a blob."""
    if annotation in _AS_THEY_ARE:
        return list(values)
    if annotation in (int, bool, float):
        return list(map(float if annotation is float else int, values))
    if annotation in _NUMBERS:
        return [None if value is None else annotation.__args__[0](value) for value in values]
    from talegraph.store.parts import encode

    return [encode(value).decode() for value in values]


def records_in(
    db: sqlite3.Connection,
    table: str,
    kind: type[Record],
    document_id: str,
    expressions: Mapping[str, str] | None = None,
    **given: Iterable,
) -> tuple[Record, ...]:
    """A document's records. A field comes from its column, from an SQL expression, or is given whole."""
    types = types_of(kind)
    stored = [name for name in types if name not in given]
    selected = ", ".join((expressions or {}).get(name) or quoted([name]) for name in stored)
    query = f"SELECT {selected} FROM {table} WHERE document = ? ORDER BY number"
    rows = db.execute(query, [document_id]).fetchall()
    if not rows:
        return ()
    columns = {name: _loaded(types[name], values) for name, values in zip(stored, zip(*rows))} | given
    return tuple(map(kind, *(columns[name] for name in types)))


def _loaded(annotation: Any, values: Iterable) -> Iterable:
    if annotation in _AS_THEY_ARE or annotation in _NUMBERS:
        return values
    if annotation is bool:
        return map(bool, values)
    from talegraph.store.parts import decode

    return (decode(value, annotation) for value in values)


def decode_fields(text: str | bytes, kind: type) -> dict[str, Any]:
    """Some fields of a record, from a JSON object. One that the record no longer has is left out."""
    from msgspec import Raw

    from talegraph.store.parts import decode

    types, saved = types_of(kind), decode(text, dict[str, Raw])
    return {name: decode(value, types[name]) for name, value in saved.items() if name in types}
