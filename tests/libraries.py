"""Building small libraries and running commands, for any test."""

import io
import sqlite3
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from typing import NamedTuple

import talegraph
from talegraph.cli import main
from talegraph.store import Store
from talegraph.store.origins import Origin
from talegraph.store.rows.tables import document_tables
from talegraph.store.writing import document_digest, make_entry, put_document

TALEGRAPH = [sys.executable, "-m", "talegraph"]

HARBOUR = """Chapter 1

Anna Reed lived by the harbour. Anna helped Tom Baker. Tom thanked Anna.

"The boat is late," said Anna.

"It will come," said Tom.

Chapter 2

Clara kissed Tom. Anna helped Tom again. Clara did not trust Anna.
"""
MILL = "Martha scolded Peter. Peter followed Martha to the mill. Martha forgave Peter.\n"


class Result(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str


def run(*arguments):
    """Run a talegraph command in this process."""
    stdout, stderr, code = io.StringIO(), io.StringIO(), 0
    with redirect_stdout(stdout), redirect_stderr(stderr):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code or 0
    return Result(code, stdout.getvalue(), stderr.getvalue())


def write_texts(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def library_of(folder, texts, **options):
    """Write {relative path: text} under folder/texts and build folder/library.tale from it."""
    return talegraph.build(
        write_texts(folder / "texts", texts),
        folder / "library.tale",
        **{"workers": 1, "page": False} | options,
    )


def many_stories(number, paragraphs=1):
    return {f"{n}.txt": f"It was day {n} of the voyage. {MILL}\n" * paragraphs for n in range(number)}


def contents(path):
    """All that a library says, after checking that the file is sound. Equal builds give equal contents."""
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        found = {}
        query = "SELECT id, document_key, title, class, words, digest, recipe FROM documents"
        for id_, key, *described in db.execute(query):
            found[id_] = [described]
            for name, table in document_tables().items():
                if name == "tallies":  # which a correction drops, for the next comparison to make again
                    continue
                owner = id_ if table.key[0] == "document" else key
                rows = db.execute(f"SELECT * FROM {name} WHERE {table.key[0]} = ?", [owner])
                kept = [n for n, column in enumerate(rows.description) if column[0] != "document_key"]
                found[id_].append([[row[n] for n in kept] for row in rows])
        return found


def save_analyses(path, analyses):
    """A library of analyses that were written out by a test."""
    store = Store(path, create=True)
    for analysis in analyses:
        document, entry = analysis.document, make_entry(analysis)
        with store.writing() as db:
            put_document(db, document.id, entry, Origin("", "", document_digest(document)), recipe="")
    return store
