"""A document's records from its rows."""

from __future__ import annotations

import sqlite3
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import starmap
from typing import TYPE_CHECKING

from talegraph.records.cast import Cast, Character, Doubt, Quote, Reference
from talegraph.records.document import Chapter, Document, Skipped
from talegraph.records.events import Argument, Event, Relation
from talegraph.store.rows.fields import decode_fields, records_in, types_of
from talegraph.store.rows.tables import Owner, quoted

if TYPE_CHECKING:
    from talegraph.records.reading import Reading

_ALL = range(sys.maxsize)


def chapters(db: sqlite3.Connection, document_id: str) -> tuple[Chapter, ...]:
    return records_in(db, "chapters", Chapter, document_id)


def document(db: sqlite3.Connection, owner: Owner) -> Document:
    query = """
        SELECT id, title, class, text, layout
        FROM documents JOIN texts ON texts.document = id JOIN layouts ON layouts.document = id WHERE id = ?"""
    id_, title, class_name, text, layout = db.execute(query, [owner.document]).fetchone()
    skipped = records_in(db, "skipped", Skipped, owner.document)
    return Document(
        id_,
        title,
        class_name,
        text,
        chapters=chapters(db, owner.document),
        skipped=skipped,
        **decode_fields(layout, Document),
    )


def reading(db: sqlite3.Connection, owner: Owner) -> Reading:
    from talegraph.store.packing import unpack_reading

    [blob] = db.execute("SELECT data FROM readings WHERE document = ?", [owner.document]).fetchone()
    query = "SELECT start_token FROM sentences WHERE document_key = ? ORDER BY number"
    return unpack_reading(blob, [start for (start,) in db.execute(query, [owner.document_key])])


def events(db: sqlite3.Connection, owner: Owner, numbers: range = _ALL) -> tuple[Event, ...]:
    within = owner.document_key, numbers.start, numbers.stop
    arguments: dict[int, tuple[Argument, ...]] = defaultdict(tuple)
    query = """
        SELECT event, role, head_token, preposition FROM roles
        WHERE document_key = ? AND event >= ? AND event < ? ORDER BY event, number"""
    for event, role, token, preposition in db.execute(query, within):
        arguments[event] += (Argument(sys.intern(role), token, preposition),)
    return _numbered(db, "events", Event, within, "arguments", arguments)


def references(db: sqlite3.Connection, owner: Owner, numbers: range = _ALL) -> tuple[Reference, ...]:
    within = owner.document_key, numbers.start, numbers.stop
    characters: dict[int, tuple[str, ...]] = defaultdict(tuple)
    query = """
        SELECT number, character FROM mentions
        WHERE document_key = ? AND number >= ? AND number < ? ORDER BY number, member"""
    for number, character in db.execute(query, within):
        characters[number] += (sys.intern(character),)
    return _numbered(db, "mentions", Reference, within, "characters", characters, "member = 0")


def _numbered(
    db: sqlite3.Connection, table: str, kind: type, within: tuple, field: str, values: dict, where: str = "1"
) -> tuple:
    """Some records of a long table. One field has rows of its own, and is given by the records' numbers."""
    names = list(types_of(kind))
    place = names.index(field)
    query = f"""
        SELECT {quoted("number" if name == field else name for name in names)} FROM {table}
        WHERE document_key = ? AND number >= ? AND number < ? AND {where} ORDER BY number"""
    rows = ((*row[:place], values[row[place]], *row[place + 1 :]) for row in db.execute(query, within))
    return tuple(starmap(kind, rows))


def count(db: sqlite3.Connection, table: str, owner: Owner) -> int:
    """How many events or references a document has."""
    [last] = db.execute(f"SELECT max(number) FROM {table} WHERE document_key = ?", owner[1:]).fetchone()
    return 0 if last is None else last + 1


def aliases(db: sqlite3.Connection, document_id: str) -> dict[str, dict[str, str | None]]:
    """By character, each with its reason."""
    found: dict[str, dict[str, str | None]] = defaultdict(dict)
    query = "SELECT character, alias, reason FROM aliases WHERE document = ? ORDER BY character, number"
    for character, alias, reason in db.execute(query, [document_id]):
        found[character][alias] = reason
    return found


def characters(db: sqlite3.Connection, document_id: str) -> tuple[Character, ...]:
    by_character = aliases(db, document_id)
    ids = db.execute("SELECT id FROM characters WHERE document = ? ORDER BY number", [document_id])
    own = [by_character[id_] for (id_,) in ids]
    reasons = [tuple((alias, why) for alias, why in each.items() if why is not None) for each in own]
    return records_in(db, "characters", Character, document_id, aliases=map(tuple, own), reasons=reasons)


def doubts(db: sqlite3.Connection, document_id: str) -> tuple[Doubt, ...]:
    return records_in(db, "doubts", Doubt, document_id)


def cast(db: sqlite3.Connection, document_id: str, found: Sequence[Reference]) -> Cast:
    addressees: dict[int, tuple[str, ...]] = defaultdict(tuple)
    query = "SELECT quote, character FROM addressees WHERE document = ? ORDER BY quote, number"
    for quote, character in db.execute(query, [document_id]):
        addressees[quote] += (character,)
    quotes = records_in(db, "quotes", Quote, document_id, addressees=map(addressees.__getitem__, _ALL))
    return Cast(characters(db, document_id), found, quotes, doubts(db, document_id))


def relations(db: sqlite3.Connection, document_id: str) -> tuple[Relation, ...]:
    expressions = {"source": "source_id", "target": "target_id", "chapter": "chapter - 1"}
    return records_in(db, "relations", Relation, document_id, expressions)
