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
    for name in document_tables():
        if columns := tables.get(name):
            _insert_rows(db, owner, name, list(columns), list(zip(*columns.values())))


def update(
    db: sqlite3.Connection, owner: Owner, tables: Mapping[str, Columns], only: Mapping[str, Sequence[int]]
) -> None:
    """Give a document these rows in place of its own. Only those that differ are written.

    Where the caller knows which those are, `only` has their numbers, and the table holds no others.
    """
    deletions = []
    for name, table in document_tables().items():
        whose, *key = table.key
        if name in only:
            statement = f"DELETE FROM {name} WHERE {whose} = ? AND number IN (SELECT value FROM json_each(?))"
            db.execute(statement, (getattr(owner, whose), str(list(only[name]))))
            insert(db, owner, {name: tables[name]})
        elif name in tables:
            names = [*key, *(column for column in tables[name] if column not in key)]
            query = f"SELECT {quoted(names)} FROM {name} WHERE {whose} = ?"
            old = set(db.execute(query, [getattr(owner, whose)]))
            new = []
            for row in zip(*map(tables[name].__getitem__, names)):
                if row in old:
                    old.remove(row)
                else:
                    new.append(row)
            settings = ", ".join(f'"{column}" = excluded."{column}"' for column in names[len(key) :])
            replacing = f"ON CONFLICT DO UPDATE SET {settings}" if settings else ""
            _insert_rows(db, owner, name, names, new, replacing)
            gone = {row[: len(key)] for row in old} - {row[: len(key)] for row in new}
            statement = f"DELETE FROM {name} WHERE ({quoted(table.key)}) = ({_marks(len(table.key))})"
            deletions.append((statement, [(getattr(owner, whose), *each) for each in gone]))
    for statement, keys in reversed(deletions):  # a row goes after those that refer to it
        db.executemany(statement, keys)


def _insert_rows(
    db: sqlite3.Connection, owner: Owner, table: str, names: list[str], rows: list[tuple], ending: str = ""
) -> None:
    """The owner is bound once for each statement."""
    owners = document_tables()[table].owner_columns
    whose = tuple(getattr(owner, column) for column in owners)
    in_runs = len(rows) - len(rows) % _ROWS_A_STATEMENT
    for size, part in (_ROWS_A_STATEMENT, rows[:in_runs]), (1, rows[in_runs:]):
        if part:
            values = [*map(repeat, whose), *[chain.from_iterable(part)] * (len(names) * size)]
            db.executemany(_insertion(table, (*owners, *names), len(owners), size) + ending, zip(*values))


@cache
def _insertion(table: str, names: tuple[str, ...], shared: int, size: int) -> str:
    """For `size` rows, whose first values are `shared`."""
    own = ", ?" * (len(names) - shared)
    row = f"({', '.join(f'?{number + 1}' for number in range(shared))}{own})"
    return f"INSERT INTO {table} ({quoted(names)}) VALUES {', '.join([row] * size)} "


def _marks(count: int) -> str:
    return ", ".join("?" * count)


def delete(db: sqlite3.Connection, owner: Owner, names: Iterable[str]) -> None:
    """Those that refer to others go first. A cascade would search all mentions for each character."""
    wanted = set(names)
    for name, table in reversed(document_tables().items()):
        if name in wanted:
            db.execute(f"DELETE FROM {name} WHERE {table.key[0]} = ?", [getattr(owner, table.key[0])])
