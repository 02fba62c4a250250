"""A document's records from its rows."""

from __future__ import annotations

import sqlite3
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING

from talegraph.records.cast import Cast, Character, Doubt, Quote, Reference
from talegraph.records.document import Chapter, Document, Skipped
from talegraph.records.events import Event, Relation
from talegraph.store.rows.fields import BETWEEN_TWO, decode_fields, records_in, types_of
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
    stated = "SELECT name, value FROM metadata WHERE document = ? AND source = '' ORDER BY number"
    return Document(
        id_,
        title,
        class_name,
        text,
        chapters=chapters(db, owner.document),
        skipped=skipped,
        stated=tuple(db.execute(stated, [owner.document])),
        **decode_fields(layout, Document),
    )


def reading(db: sqlite3.Connection, owner: Owner) -> Reading:
    from talegraph.store.packing import unpack_reading

    [blob] = db.execute("SELECT data FROM readings WHERE document = ?", [owner.document]).fetchone()
    query = "SELECT start_token FROM sentences WHERE document_key = ? ORDER BY number"
    return unpack_reading(blob, [start for (start,) in db.execute(query, [owner.document_key])])


def events(db: sqlite3.Connection, owner: Owner, numbers: range = _ALL) -> tuple[Event, ...]:
    from talegraph.store.parts import decode

    arguments = """json((
        SELECT json_group_array(json_array(role, head_token, preposition)) FROM roles
        WHERE document_key = events.document_key AND event = events.number))"""
    query = f"""
        SELECT json_group_array({_as_json(Event, arguments=arguments)}) FROM events
        WHERE document_key = ? AND number >= ? AND number < ?"""
    [(found,)] = db.execute(query, (owner.document_key, numbers.start, numbers.stop))
    return decode(found, tuple[Event, ...])


def _as_json(kind: type, **expressions: str) -> str:
    """SQL for a record as a JSON object, which decodes twice as quickly as records are made from rows.

    The long tables have no index but their primary key, so their rows are gathered in its order.
    A subquery among the expressions needs `json()` around it, or newer SQLites take its result for text.
    """
    fields = (f"'{name}', {expressions.get(name) or quoted([name])}" for name in types_of(kind))
    return f"json_object({', '.join(fields)})"


def references(db: sqlite3.Connection, owner: Owner, numbers: range = _ALL) -> tuple[Reference, ...]:
    from talegraph.store.parts import decode

    query = f"""
        SELECT {_as_json(Reference, characters="json_group_array(character)")} FROM mentions
        WHERE document_key = ? AND number >= ? AND number < ? GROUP BY number"""
    rows = db.execute(query, (owner.document_key, numbers.start, numbers.stop))
    return decode(f"[{','.join(chain.from_iterable(rows))}]", tuple[Reference, ...])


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
    return records_in(db, "relations", Relation, document_id, BETWEEN_TWO)
