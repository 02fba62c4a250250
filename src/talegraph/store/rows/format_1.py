"""Migrating a library of format 1, which kept layouts, events and casts as blobs of JSON columns.

Each document is loaded as records and saved as any other is, so this follows later changes of the schema.
Format 1 had no plot and worked out ties on need, so both are found now, from its cast and relations.
"""

import re
import sqlite3
from pathlib import PurePath
from typing import Any

from isal import isal_zlib
from msgspec import Raw

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast, Character, Correction, Doubt, Quote, Reference
from talegraph.records.corrections import DETACHING, WORDS_GONE, Anchor, Hold, Identity, SavedCorrection
from talegraph.records.document import Chapter, Document, Speech, natural_order
from talegraph.records.events import Event, Relation
from talegraph.records.versions import Versions
from talegraph.store import writing
from talegraph.store.origins import Origin
from talegraph.store.origins.anchors import OWN_WORDS, Wording, words_of
from talegraph.store.origins.paths import conceal
from talegraph.store.packing import unpack_reading
from talegraph.store.parts import decode, encode, unpack
from talegraph.store.rows import corrections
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
    _copy_corrections(db)


def _copy_corrections(db: sqlite3.Connection) -> None:
    """They named people by the names of the moment, and a quotation by the 60 characters at a position."""
    query = """
        SELECT number, old.document, action, names, position, words, text
        FROM old_corrections AS old LEFT JOIN old_texts USING (document) ORDER BY number"""
    keys: dict[tuple[str | None, str], str] = {}  # for each name that was chosen, an alias of its bearer
    makers: dict[tuple[str | None, str], int] = {}  # for each alias that was split off or added
    for number, document, action, listed, position, words, text in db.execute(query).fetchall():
        names = decode(listed, tuple[str, ...])
        people = [keys.get((document, name)) or _alias_of(db, document, name, name) for name in names]
        needs = sorted({makers[document, key] for key in people if (document, key) in makers})
        if action == "rename":
            people = [_alias_of(db, document, names[-1], people[0])]
            keys[document, names[-1]] = people[0]
        elif action in DETACHING:
            people, needs = list(names), []
            makers |= {(document, name): number for name in names}
        anchor, lapsed = (None, "") if position is None else _anchor(db, document, position, words, text)
        is_waiting = document is not None and text is None
        saved = SavedCorrection(
            number, document, Correction(action, names, position), words, is_waiting, lapsed
        )
        identities = tuple(Identity(key, written=False) for key in people)
        corrections.insert(db, saved, Hold(identities, (), tuple(needs), anchor))


def _alias_of(db: sqlite3.Connection, document: str | None, name: str, alias: str) -> str:
    """This alias, unless whoever is shown under the name does not have it: then their commonest."""
    query = """
        SELECT alias FROM aliases JOIN characters USING (document)
        WHERE id = character AND name = :name AND coalesce(document = :document, 1)
        ORDER BY alias != :alias, aliases.number"""
    return next(
        (found for (found,) in db.execute(query, {"name": name, "document": document, "alias": alias})), alias
    )


def _anchor(
    db: sqlite3.Connection, document: str, position: int, words: str, text: str | None
) -> tuple[Anchor, str]:
    """With why it does not apply, if so. In a text that was edited, the nearest such words counted."""
    starts = [match.start() for match in re.finditer(re.escape(words), text or "")]
    if text is not None and starts:
        start = min(starts, key=lambda start: abs(start - position))
        query = 'SELECT start, "end" FROM quotes WHERE document = ?1 AND start <= ?2 AND ?2 < "end"'
        within = db.execute(query, (document, start)).fetchone() or (start, start + len(words))
        return Wording(text).anchor(start, start, within), ""
    own = words_of(re.split(r'(?<=.)["”\n]', words)[0])[:OWN_WORDS]
    return Anchor("", " ".join(own), " ".join(words_of(words)[len(own) : -1])), WORDS_GONE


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
