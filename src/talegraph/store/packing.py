"""NumPy columns as one blob: a line of JSON that describes the arrays, then their bytes, all in zlib.

Nothing is pickled, so opening a library that someone sent runs none of their code.
"""

import json
import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

import numpy as np
from isal import isal_zlib

from talegraph.records.reading import Mentions, Quotations, Reading, Tokens


def pack_arrays(
    arrays: Mapping[str, np.ndarray], meta: Any = None, *, compress: bool = True, planes: bool = False
) -> bytes:
    """With `planes`, each number's first byte comes first, then each second byte: that compresses better."""
    layout = [(name, array.dtype.str, array.shape) for name, array in arrays.items()]
    header = json.dumps({"arrays": layout, "meta": meta, "planes": planes}).encode()
    data = b"".join([header, b"\n", *map(_planes if planes else np.ndarray.tobytes, arrays.values())])
    return isal_zlib.compress(data, 1) if compress else zlib.compress(data, 0)  # ISA-L always compresses


def _planes(array: np.ndarray) -> bytes:
    return np.frombuffer(array.tobytes(), np.uint8).reshape(-1, array.itemsize).T.tobytes()


def _unplaned(raw: np.ndarray, width: int) -> np.ndarray:
    """A plane at a time is several times quicker than one transposing copy."""
    numbers = np.empty((len(raw) // width, width), np.uint8)
    for place, plane in enumerate(raw.reshape(width, -1)):
        numbers[:, place] = plane
    return numbers


def unpack_arrays(blob: bytes) -> tuple[dict[str, np.ndarray], Any]:
    data = isal_zlib.decompress(blob)
    offset = data.index(b"\n") + 1
    header = json.loads(data[:offset])
    arrays = {}
    for name, dtype, shape in header["arrays"]:
        width = np.dtype(dtype).itemsize
        raw = np.frombuffer(data, np.uint8, math.prod(shape) * width, offset)
        ordered = _unplaned(raw, width) if header.get("planes") else raw.copy()
        arrays[name] = ordered.view(dtype).reshape(shape)
        offset += len(raw)
    return arrays, header["meta"]


def pack_reading(reading: Reading) -> bytes:
    """All but the sentences, which are rows. Positions are stored as distances, which compress well."""
    tokens = reading.tokens
    columns = {
        f"{table.name}.{column.name}": getattr(getattr(reading, table.name), column.name)
        for table in fields(reading)
        for column in fields(getattr(reading, table.name))
    }
    strings = columns.pop("tokens.strings")
    del columns["tokens.sentence_starts"]
    columns["tokens.start"] = np.diff(tokens.start, prepend=np.int32(0))
    columns["tokens.end"] = tokens.end - tokens.start
    columns["tokens.head"] = tokens.head - np.arange(len(tokens), dtype=np.int32)
    return pack_arrays(columns, strings, planes=True)


def unpack_reading(blob: bytes, sentence_starts: Sequence[int] | None = None) -> Reading:
    """Columns are found by name: an unknown one is left out, and a missing one takes its default."""
    columns, strings = unpack_arrays(blob)
    if sentence_starts is not None:
        columns["tokens.sentence_starts"] = np.array(sentence_starts, np.int32)
    columns["tokens.start"] = np.cumsum(columns["tokens.start"], dtype=np.int32)
    columns["tokens.end"] += columns["tokens.start"]
    columns["tokens.head"] += np.arange(len(columns["tokens.head"]), dtype=np.int32)

    def of(table: str, kind: type) -> dict[str, Any]:
        names = {f"{table}.{column.name}": column.name for column in fields(kind)}
        return {names[name]: column for name, column in columns.items() if name in names}

    return Reading(
        Tokens(tuple(strings), **of("tokens", Tokens)),
        Mentions(**of("mentions", Mentions)),
        Quotations(**of("quotations", Quotations)),
    )
