"""Records as blobs: JSON in zlib, with one list for each field of a run of records."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any, TypeVar

from talegraph.records.cast import Cast, Character, Doubt, Quote, Reference
from talegraph.records.document import Document, Speech
from talegraph.records.events import Argument, Event

Record = TypeVar("Record")

_IN_TABLES = ("id", "title", "class_name", "text", "chapters")
_CAST_RECORDS = {"characters": Character, "references": Reference, "quotes": Quote, "doubts": Doubt}


def pack_layout(document: Document) -> bytes:
    """All of a document that has no column or table of its own."""
    layout = {field.name: getattr(document, field.name) for field in fields(document)}
    layout["speeches"] = _columns(Speech, document.speeches)
    return _pack({name: value for name, value in layout.items() if name not in _IN_TABLES})


def unpack_layout(blob: bytes) -> dict[str, Any]:
    layout = _unpack(blob)
    speeches = _records(Speech, layout.pop("speeches"))
    return dict(zip(layout, _frozen(list(layout.values()))), speeches=speeches)


def pack_cast(cast: Cast) -> bytes:
    return _pack({name: _columns(kind, getattr(cast, name)) for name, kind in _CAST_RECORDS.items()})


def unpack_cast(blob: bytes) -> Cast:
    return Cast(**{name: _records(_CAST_RECORDS[name], columns) for name, columns in _unpack(blob).items()})


def pack_events(events: Sequence[Event]) -> bytes:
    return _pack(_columns(Event, events))


def unpack_events(blob: bytes) -> tuple[Event, ...]:
    columns = _unpack(blob)
    columns["arguments"] = [tuple([Argument(*a) for a in arguments]) for arguments in columns["arguments"]]
    return _records(Event, columns)


def _pack(value: Any) -> bytes:
    text = json.dumps(
        value, separators=(",", ":"), check_circular=False, default=lambda scalar: scalar.item()
    )
    return zlib.compress(text.encode(), 1)


def _unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


def _columns(kind: Any, records: Sequence[Any]) -> dict[str, list]:
    return {field.name: list(map(attrgetter(field.name), records)) for field in fields(kind)}


def _records(kind: type[Record], columns: dict[str, list]) -> tuple[Record, ...]:
    """Fields are only ever added at the end, so a record saved without one takes its default."""
    return tuple(map(kind, *map(_frozen, columns.values())))


def _frozen(values: list) -> tuple:
    if list not in set(map(type, values)):
        return tuple(values)
    return tuple([_frozen(value) if type(value) is list else value for value in values])
