"""Migrating a library of format 1, which kept layouts, events and casts as blobs of JSON columns.

Each document is loaded as records and saved as any other is, so this follows later changes of the schema.
Format 1 had no plot and worked out ties on need, so both are found now, from its cast and relations.
"""

import sqlite3
from pathlib import PurePath
from typing import Any

from isal import isal_zlib
from msgspec import Raw

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast, Character, Doubt, Quote, Reference
from talegraph.records.document import Chapter, Document, Speech, natural_order
from talegraph.records.events import Event, Relation
from talegraph.records.versions import Versions
from talegraph.store import writing
from talegraph.store.origins import Origin
from talegraph.store.origins.paths import conceal
from talegraph.store.packing import unpack_reading
from talegraph.store.parts import decode, encode, unpack
from talegraph.store.rows.fields import decode_fields, types_of
from talegraph.store.rows.tables import create_tables
from talegraph.story.telling import tell

_TABLES = "settings documents texts chapters characters quotes relations parts corrections derived".split()
_MADE_BY = Versions("0.1.0", models="")


def migrate(db: sqlite3.Connection) -> None:
    """One transaction, so a kill leaves the old file."""
    db.execute("PRAGMA foreign_keys = OFF")  # whatever the old file holds is kept
    db.execute("PRAGMA secure_delete = ON")  # its paths name folders
    db.execute("BEGIN IMMEDIATE")
    if db.execute("PRAGMA user_version").fetchone() == (1,):  # or another program was first
        db.execute("DROP VIEW IF EXISTS edges")
        for table in _TABLES:
            db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
        create_tables(db)
        _copy(db)
        for table in _TABLES:
            db.execute(f"DROP TABLE old_{table}")
    db.commit()


def _copy(db: sqlite3.Connection) -> None:
    settings = dict(db.execute("SELECT name, value FROM old_settings"))
    if settings["model"]:
        settings["model"] = conceal(PurePath(settings["model"]), keep_name=False)
    writing.put_settings(db, settings)
    documents = {
        id_: rest for id_, *rest in db.execute("SELECT id, source, fingerprint, recipe FROM old_documents")
    }
    casts = (
        [sorted(documents, key=natural_order)] if settings["series"] == "1" else [[id_] for id_ in documents]
    )
    for ids in casts:
        for id_, (analysis, _) in zip(ids, tell([_analysis(db, id_) for id_ in ids])):
            source, fingerprint, recipe = documents[id_]
            digest = writing.document_digest(analysis.document)
            origin = Origin(source and conceal(PurePath(source)), fingerprint, digest)
            writing.put_document(db, id_, writing.make_entry(analysis), origin, recipe)
    db.execute("UPDATE sqlite_sequence SET name = 'corrections' WHERE name = 'old_corrections'")
    db.execute("""
        INSERT INTO corrections (number, document, action, names, position, words, sketch, waiting)
        SELECT number, document, action, names, position, old.words, coalesce(sketch, x''),
            document IS NOT NULL AND id IS NULL
        FROM old_corrections AS old LEFT JOIN documents ON id = document""")


def _analysis(db: sqlite3.Connection, id_: str) -> Analysis:
    parts = dict(db.execute("SELECT name, data FROM old_parts WHERE document = ?", [id_]))
    cast = unpack(parts["cast"], dict[str, Raw])
    kinds = {"characters": Character, "references": Reference, "quotes": Quote, "doubts": Doubt}
    query = """
        SELECT source, target, verb, phrase, supersense, label, synset, status, speaker, event,
            chapter - 1 AS chapter, start, "end"
        FROM old_relations WHERE document = ? ORDER BY number"""
    return Analysis(
        _document(db, id_, parts["layout"]),
        unpack_reading(parts["reading"]),
        Cast(**{name: _from_columns(cast[name], kind) for name, kind in kinds.items()}),
        _from_columns(isal_zlib.decompress(parts["events"]), Event),
        _from_rows(db.execute(query, [id_]), Relation),
        _MADE_BY,
    )


def _document(db: sqlite3.Connection, id_: str, blob: bytes) -> Document:
    query = "SELECT title, class, text FROM old_documents JOIN old_texts ON document = id WHERE id = ?"
    title, class_name, text = db.execute(query, [id_]).fetchone()
    query = 'SELECT title, start, "end" FROM old_chapters WHERE document = ? ORDER BY number'
    chapters = _from_rows(db.execute(query, [id_]), Chapter)
    layout = unpack(blob, dict[str, Raw])
    speeches = _from_columns(layout.pop("speeches"), Speech)
    others = decode_fields(encode(layout), Document)
    return Document(id_, title, class_name, text, chapters=chapters, speeches=speeches, **others)


def _from_rows(rows: sqlite3.Cursor, kind: type) -> tuple:
    names = [column[0] for column in rows.description]
    return tuple(kind(**dict(zip(names, row))) for row in rows)


def _from_columns(text: bytes | Raw, kind: type) -> tuple:
    """A field that was added since takes its default."""
    types: dict[str, Any] = types_of(kind)
    saved = decode(text, dict[str, Raw])
    columns = {name: decode(column, list[types[name]]) for name, column in saved.items()}  # type: ignore[valid-type]
    return tuple(kind(**dict(zip(columns, row))) for row in zip(*columns.values()))
