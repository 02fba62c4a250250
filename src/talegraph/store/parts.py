"""Records as blobs: JSON in zlib, with one list for each field of a run of records.

A long book has a hundred thousand events and references, and a search looks at a few dozen. So these come
back as a `Run`, which decodes a record only when it is asked for.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from operator import attrgetter
from typing import Any, TypeVar, get_type_hints, overload

from isal import isal_zlib
from msgspec import Raw, json

from talegraph.records.cast import Cast, Character, Doubt, Quote, Reference
from talegraph.records.document import Document, Speech
from talegraph.records.events import Event

Record = TypeVar("Record")

_IN_TABLES = ("id", "title", "class_name", "text", "chapters")
_CAST_RECORDS = {"characters": Character, "references": Reference, "quotes": Quote, "doubts": Doubt}

encode = json.Encoder(enc_hook=lambda numpy_scalar: numpy_scalar.item()).encode


class Run(Sequence[Record]):
    """Saved records of one kind, which act as a tuple of them.

    Fields are only ever added at the end, so a record saved without one takes its default.
    """

    def __init__(self, kind: type[Record], columns: dict[str, Raw]) -> None:
        self._kind: type = kind
        self._columns = columns
        self._decoded: tuple[Record, ...] | None = None

    def all(self) -> tuple[Record, ...]:
        if self._decoded is None:
            types = _fields(self._kind)
            columns = (_decoder(types[name], many=True)(column) for name, column in self._columns.items())
            self._decoded = tuple(map(self._kind, *columns))
        return self._decoded

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Record, ...]: ...
    def __getitem__(self, index: int | slice) -> Record | tuple[Record, ...]:
        if self._decoded is not None:
            return self._decoded[index]
        if isinstance(index, slice):
            return tuple(self[number] for number in range(len(self))[index])
        return self._kind(*[decoder(cells[index]) for decoder, cells in self._cells])

    def __len__(self) -> int:
        return len(self._cells[0][1] if self._decoded is None else self._decoded)

    def __iter__(self) -> Iterator[Record]:
        return iter(self.all())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | Run) and self.all() == tuple(other)

    def __hash__(self) -> int:
        return hash(self.all())

    def __repr__(self) -> str:
        return repr(self.all())

    def __reduce__(self) -> tuple:
        """A copy or a pickle is a plain tuple."""
        return tuple, (self.all(),)

    @cached_property
    def _cells(self) -> list[tuple[Callable[[Raw], Any], list[Raw]]]:
        """For each field, its decoder and the JSON of each value."""
        types, split = _fields(self._kind), _decoder(Raw, many=True)
        return [(_decoder(types[name]), split(column)) for name, column in self._columns.items()]


def pack(value: object) -> bytes:
    return isal_zlib.compress(encode(value), 1)


def unpack(blob: bytes, kind: Any) -> Any:
    return decode(isal_zlib.decompress(blob), kind)


def decode(text: bytes | Raw, kind: Any) -> Any:
    """JSON as a value of some type, which tells tuples and records from lists and dictionaries."""
    return _decoder(kind)(text)


def pack_layout(document: Document) -> bytes:
    """All of a document that has no column or table of its own."""
    layout = {name: getattr(document, name) for name in _fields(Document) if name not in _IN_TABLES}
    return pack(layout | {"speeches": _columns(Speech, document.speeches)})


def unpack_layout(blob: bytes) -> dict[str, Any]:
    layout = unpack(blob, dict[str, Raw])
    speeches = Run(Speech, decode(layout.pop("speeches"), dict[str, Raw])).all()
    types = _fields(Document)
    return {name: decode(value, types[name]) for name, value in layout.items()} | {"speeches": speeches}


def pack_cast(cast: Cast) -> bytes:
    return pack({name: _columns(kind, getattr(cast, name)) for name, kind in _CAST_RECORDS.items()})


def unpack_cast(blob: bytes) -> Cast:
    saved = unpack(blob, dict[str, dict[str, Raw]])
    return Cast(
        characters=Run(Character, saved["characters"]).all(),
        references=Run(Reference, saved["references"]),
        quotes=Run(Quote, saved["quotes"]).all(),
        doubts=Run(Doubt, saved["doubts"]).all(),
    )


def pack_events(events: Sequence[Event]) -> bytes:
    return pack(_columns(Event, events))


def unpack_events(blob: bytes) -> Run[Event]:
    return Run(Event, unpack(blob, dict[str, Raw]))


def _columns(kind: type, records: Sequence[object]) -> dict[str, list]:
    return {name: list(map(attrgetter(name), records)) for name in _fields(kind)}


@cache
def _fields(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


@cache
def _decoder(kind: Any, *, many: bool = False) -> Callable[[bytes | Raw], Any]:
    return json.Decoder(list[kind] if many else kind).decode
