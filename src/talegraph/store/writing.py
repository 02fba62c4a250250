"""Writing to a library. Workers turn an analysis into an entry; only the parent process inserts it."""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from talegraph.records.corrections import Hold, Placed, SavedCorrection
from talegraph.records.document import Document
from talegraph.records.versions import Versions
from talegraph.store import derived
from talegraph.store.origins import Origin
from talegraph.store.origins.sketches import sketch_of
from talegraph.store.rows import corrections, tables
from talegraph.store.rows.tables import Owner, Tables, find_owner

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis


@dataclass(frozen=True, slots=True)
class Entry:
    """A document that is ready to be inserted."""

    title: str
    class_name: str
    words: int
    sketch: bytes
    versions: Versions
    tables: Tables
    analysis: Analysis | None = None  # if it is wanted again soon
    outcomes: tuple[Placed, ...] = ()  # of its corrections
    indexes: dict[str, bytes] = field(default_factory=dict)  # by their names in `derived`


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:32]


def document_digest(document: Document) -> str:
    """Of all that the reader and the cast depend on, and what the file states; not the id, title or class."""
    spans = repr((document.chapters, document.speeches))
    return digest(document.text, document.paragraphs, spans, document.parses, *document.stated)


def make_entry(analysis: Analysis) -> Entry:
    from talegraph.store.rows.from_records import analysis_tables

    document = analysis.document
    words = sum(len(document.text[start:end].split()) for start, end in document.paragraphs)
    described = document.title, document.class_name, words, sketch_of(document), analysis.versions
    return Entry(*described, analysis_tables(analysis))


def put_document(
    db: sqlite3.Connection, document_id: str, entry: Entry, origin: Origin, recipe: str, arrival: str = ""
) -> None:
    """Add a document, or replace the one that has its id and take over its rows of metadata."""
    joined = db.execute(
        "SELECT * FROM metadata WHERE document = ? AND source != ''", [document_id]
    ).fetchall()
    remove_documents(db, [document_id])
    row = origin._asdict() | {
        "id": document_id,
        "title": entry.title,
        "class": entry.class_name,
        "words": entry.words,
        "recipe": recipe,
        "sketch": entry.sketch,
        "arrival": arrival,
        "talegraph_version": entry.versions.talegraph,
        "models_version": entry.versions.models,
    }
    statement = f"INSERT INTO documents ({', '.join(row)}) VALUES (:{', :'.join(row)}) RETURNING document_key"
    [(key,)] = db.execute(statement, row)
    tables.insert(db, Owner(document_id, key), entry.tables)
    put_outcomes(db, entry.outcomes)
    db.executemany("INSERT INTO metadata VALUES (?, ?, ?, ?, ?)", joined)
    put_indexes(db, document_id, entry.indexes)


def put_indexes(db: sqlite3.Connection, document_id: str, indexes: Mapping[str, bytes]) -> None:
    for name, data in indexes.items():
        derived.put_current(db, document_id, name, data)


def put_changes(db: sqlite3.Connection, before: Analysis, analysis: Analysis, recipe: str) -> None:
    """Save what a correction or a labelling has changed in a document."""
    from talegraph.store.rows.from_records import changed_tables

    owner = find_owner(db, analysis.document.id)
    assert owner is not None
    tables.update(db, owner, *changed_tables(analysis, before))
    db.execute(
        "UPDATE documents SET recipe = ?, talegraph_version = ?, models_version = ? WHERE id = ?",
        (recipe, analysis.versions.talegraph, analysis.versions.models, owner.document),
    )
    renew_revision(db)


def put_origin(db: sqlite3.Connection, document_id: str, origin: Origin) -> None:
    """Record that the file of an unchanged document has moved, or has been saved in another way."""
    settings = ", ".join(f"{name} = ?" for name in Origin._fields)
    db.execute(f"UPDATE documents SET {settings} WHERE id = ?", (*origin, document_id))


def put_title_and_class(db: sqlite3.Connection, document_id: str, title: str, class_name: str) -> None:
    query = "UPDATE documents SET title = :t, class = :c WHERE id = :id AND (title, class) != (:t, :c)"
    if db.execute(query, {"id": document_id, "t": title, "c": class_name}).rowcount:
        db.execute("DELETE FROM derived WHERE document = ?", (document_id,))
        renew_revision(db)


def rename_document(db: sqlite3.Connection, old_id: str, new_id: str) -> None:
    """Its corrections go with it, and so does its class if that was its id."""
    ids = {"old": old_id, "new": new_id}
    db.execute("DELETE FROM derived WHERE document = :old", ids)
    db.execute("UPDATE documents SET id = :new, class = iif(class = :old, :new, class) WHERE id = :old", ids)
    db.execute("UPDATE corrections SET document = :new WHERE document = :old AND NOT waiting", ids)
    renew_revision(db)


def remove_documents(db: sqlite3.Connection, ids: Iterable[str]) -> None:
    for document_id in ids:
        if owner := find_owner(db, document_id):
            tables.delete(db, owner, tables.document_tables())
            db.execute("DELETE FROM documents WHERE id = ?", (document_id,))
    renew_revision(db)


def add_correction(db: sqlite3.Connection, saved: SavedCorrection, hold: Hold) -> int:
    """Returns its number."""
    renew_revision(db)
    return corrections.insert(db, saved, hold)


def put_outcomes(db: sqlite3.Connection, outcomes: Iterable[Placed]) -> None:
    """Where each correction now is, and whether it applies."""
    statement = """
        UPDATE corrections SET lapsed = ?, position = ?, "end" = ?, first_chapter = ?, last_chapter = ?
        WHERE number = ?"""
    rows = [(c.lapsed, c.position, c.end, *(c.chapters or (None, None)), c.number) for c in outcomes]
    db.executemany(statement, rows)


def set_corrections_aside(db: sqlite3.Connection, ids: Iterable[str]) -> None:
    db.executemany("UPDATE corrections SET waiting = 1 WHERE document = ?", [(id_,) for id_ in ids])


def remove_corrections(db: sqlite3.Connection, numbers: Iterable[int]) -> None:
    db.executemany("DELETE FROM corrections WHERE number = ?", [(number,) for number in numbers])
    renew_revision(db)


def put_settings(db: sqlite3.Connection, settings: dict[str, str]) -> None:
    db.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())
    renew_revision(db)


def renew_revision(db: sqlite3.Connection) -> None:
    db.execute("UPDATE settings SET value = hex(randomblob(8)) WHERE name = 'revision'")
    db.execute("DELETE FROM derived WHERE document IS NULL")
