"""The tables of schema.sql, and the statements that are the same for all of them."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import cache
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

APPLICATION_ID = 0x54414C45  # "TALE"
FORMAT_VERSION = 2

Columns = dict[str, Sequence]  # a table's values by column, without those that name the document
Tables = dict[str, Columns]

_OF_THE_LIBRARY = ("settings", "documents", "corrections", "derived", "sqlite_sequence")
_ROWS_A_STATEMENT = 32  # which takes half the time of one at a time


class Owner(NamedTuple):
    """A document, by each of the columns that can name it."""

    document: str
    document_key: int


class _Table(NamedTuple):
    key: list[str]  # the primary key, whose first column names the document
    owner_columns: list[str]


def create_tables(db: sqlite3.Connection) -> None:
    """A statement at a time, since a script would end the transaction."""
    statement = ""
    for line in (Path(__file__).parents[1] / "schema.sql").read_text("utf-8").splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            db.execute(statement)
            statement = ""
    settings = {"labels": "default", "model": "", "reader": "", "series": "0", "revision": ""}
    db.executemany("INSERT INTO settings VALUES (?, ?)", settings.items())
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


@cache
def document_tables() -> dict[str, _Table]:
    """The tables whose rows belong to a document, each after those that it refers to."""
    tables = {}
    with closing(sqlite3.connect(":memory:")) as db:
        create_tables(db)
        for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid"):
            if name not in _OF_THE_LIBRARY:
                columns = db.execute(
                    "SELECT name, pk FROM pragma_table_info(?) ORDER BY pk", [name]
                ).fetchall()
                key = [column for column, place in columns if place]
                tables[name] = _Table(key, [column for column, _ in columns if column in Owner._fields])
    return tables


def find_owner(db: sqlite3.Connection, document_id: str) -> Owner | None:
    row = db.execute("SELECT id, document_key FROM documents WHERE id = ?", [document_id]).fetchone()
    return Owner(*row) if row else None


def quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def insert(db: sqlite3.Connection, owner: Owner, tables: Mapping[str, Columns]) -> None:
    for name, table in document_tables().items():
        if columns := tables.get(name):
            names = [*table.owner_columns, *columns]
            owners = [repeat(getattr(owner, column)) for column in table.owner_columns]
            _insert_rows(db, name, names, list(zip(*owners, *columns.values())))


def _insert_rows(db: sqlite3.Connection, table: str, names: Sequence[str], rows: Sequence[tuple]) -> None:
    statement, row = f"INSERT INTO {table} ({quoted(names)}) VALUES ", f"({', '.join('?' * len(names))})"
    if in_runs := len(rows) - len(rows) % _ROWS_A_STATEMENT:
        values = [chain.from_iterable(rows[:in_runs])] * (len(names) * _ROWS_A_STATEMENT)
        db.executemany(statement + ", ".join([row] * _ROWS_A_STATEMENT), zip(*values))
    db.executemany(statement + row, rows[in_runs:])


def delete(db: sqlite3.Connection, owner: Owner, names: Iterable[str]) -> None:
    """Those that refer to others go first. A cascade would search all mentions for each character."""
    wanted = set(names)
    for name, table in reversed(document_tables().items()):
        if name in wanted:
            db.execute(f"DELETE FROM {name} WHERE {table.key[0]} = ?", [getattr(owner, table.key[0])])
