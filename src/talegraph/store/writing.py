"""Writing to a library. Workers turn an analysis into rows; only the parent process inserts them."""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from talegraph.records.cast import Cast, Correction
from talegraph.records.document import Document
from talegraph.records.events import Relation
from talegraph.store import parts

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis
    from talegraph.records.reading import Tokens

Tables = dict[str, list[tuple]]  # rows by table, without their first column, the document's id


@dataclass(frozen=True, slots=True)
class Entry:
    """A document that is ready to be inserted."""

    title: str
    class_name: str
    words: int
    tables: Tables
    analysis: Analysis | None = None  # if it is wanted again soon


class Origin(NamedTuple):
    """Where a document came from, and what tells whether it has changed."""

    source: str
    fingerprint: str
    digest: str


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:32]


def document_digest(document: Document) -> str:
    """Of all that the reader and the cast depend on, which leaves out the id, the title and the class."""
    spans = repr((document.chapters, document.speeches))
    return digest(document.text, document.paragraphs, spans, document.cast_list, document.parses)


def make_entry(analysis: Analysis, *, keep: bool = False) -> Entry:
    from talegraph.store.packing import pack_reading

    document = analysis.document
    tables = cast_tables(analysis.reading.tokens, analysis.cast, analysis.relations)
    tables["texts"] = [(document.text,)]
    tables["chapters"] = [(n, c.title, c.start, c.end) for n, c in enumerate(document.chapters, 1)]
    tables["parts"] += [
        ("layout", parts.pack_layout(document)),
        ("reading", pack_reading(analysis.reading)),
        ("events", parts.pack_events(analysis.events)),
    ]
    words = sum(len(document.text[start:end].split()) for start, end in document.paragraphs)
    return Entry(document.title, document.class_name, words, tables, analysis if keep else None)


def cast_tables(tokens: Tokens, cast: Cast, relations: Sequence[Relation]) -> Tables:
    """The rows that a correction or another labelling can change."""
    mentions = Counter(character for reference in cast.references for character in reference.characters)
    quotes = Counter(quote.speaker for quote in cast.quotes)
    return {
        "characters": [
            (c.id, c.name, _json(c.aliases), c.pronouns, int(c.narrator), mentions[c.id], quotes[c.id])
            for c in cast.characters
        ],
        "quotes": [
            (n, *tokens.span(q.start_token, q.end_token), q.speaker) for n, q in enumerate(cast.quotes)
        ],
        "relations": [(n, *_relation_row(relation)) for n, relation in enumerate(relations)],
        "parts": [("cast", parts.pack_cast(cast))],
    }


def _relation_row(r: Relation) -> tuple:
    chapter = None if r.chapter is None else int(r.chapter) + 1
    labelled = r.source, r.target, r.verb, r.phrase, r.supersense, r.label, r.synset
    return *labelled, r.status, r.speaker, int(r.event), chapter, int(r.start), int(r.end)


def put_document(db: sqlite3.Connection, document_id: str, entry: Entry, origin: Origin, recipe: str) -> None:
    """Add a document, or replace the one that has its id."""
    remove_documents(db, [document_id])
    db.execute(
        "INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (document_id, entry.title, entry.class_name, entry.words, *origin, recipe),
    )
    _insert(db, document_id, entry.tables)


def put_cast(db: sqlite3.Connection, document_id: str, tables: Tables, recipe: str) -> None:
    """Replace a document's cast and relations with the rows of `cast_tables`."""
    for table in ("characters", "quotes", "relations"):
        db.execute(f"DELETE FROM {table} WHERE document = ?", (document_id,))
    db.execute("UPDATE documents SET recipe = ? WHERE id = ?", (recipe, document_id))
    _insert(db, document_id, tables)
    _renew_revision(db)


def put_origin(db: sqlite3.Connection, document_id: str, origin: Origin) -> None:
    """Record that the file of an unchanged document has moved, or has been saved in another way."""
    query = "UPDATE documents SET source = ?, fingerprint = ? WHERE id = ?"
    db.execute(query, (origin.source, origin.fingerprint, document_id))


def put_title_and_class(db: sqlite3.Connection, document_id: str, title: str, class_name: str) -> None:
    query = "UPDATE documents SET title = ?2, class = ?3 WHERE id = ?1 AND (title, class) != (?2, ?3)"
    if db.execute(query, (document_id, title, class_name)).rowcount:
        db.execute("DELETE FROM derived WHERE document = ?", (document_id,))
        _renew_revision(db)


def remove_documents(db: sqlite3.Connection, ids: Iterable[str]) -> None:
    db.executemany("DELETE FROM documents WHERE id = ?", [(document_id,) for document_id in ids])
    _renew_revision(db)


def add_correction(
    db: sqlite3.Connection, document_id: str | None, correction: Correction, words: str
) -> None:
    db.execute(
        "INSERT INTO corrections (document, action, names, position, words) VALUES (?, ?, ?, ?, ?)",
        (document_id, correction.action, _json(correction.names), correction.position, words),
    )
    _renew_revision(db)


def move_corrections(db: sqlite3.Connection, old_id: str, new_id: str) -> None:
    db.execute("UPDATE corrections SET document = ? WHERE document = ?", (new_id, old_id))


def remove_correction(db: sqlite3.Connection, number: int) -> None:
    db.execute("DELETE FROM corrections WHERE number = ?", (number,))
    _renew_revision(db)


def put_settings(db: sqlite3.Connection, settings: dict[str, str]) -> None:
    db.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())
    _renew_revision(db)


def _insert(db: sqlite3.Connection, document_id: str, tables: Tables) -> None:
    for table, rows in tables.items():
        if rows:
            query = f"INSERT OR REPLACE INTO {table} VALUES (?{', ?' * len(rows[0])})"
            db.executemany(query, [(document_id, *row) for row in rows])


def _renew_revision(db: sqlite3.Connection) -> None:
    db.execute("UPDATE settings SET value = hex(randomblob(8)) WHERE name = 'revision'")
    db.execute("DELETE FROM derived WHERE document IS NULL")


def _json(names: Sequence[str]) -> str:
    return json.dumps(names, ensure_ascii=False)
