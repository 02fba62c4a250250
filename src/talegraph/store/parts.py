"""Values as JSON, which is compressed for what is saved in `derived`."""

from collections.abc import Callable
from functools import cache
from typing import Any

from isal import isal_zlib
from msgspec import Raw, json

encode = json.Encoder(enc_hook=lambda numpy_scalar: numpy_scalar.item()).encode


def pack(value: object) -> bytes:
    return isal_zlib.compress(encode(value), 1)


def unpack(blob: bytes, kind: Any) -> Any:
    return decode(isal_zlib.decompress(blob), kind)


def decode(text: str | bytes | Raw, kind: Any) -> Any:
    """JSON as a value of some type, which tells tuples and records from lists and dictionaries."""
    return _decoder(kind)(text)


@cache
def _decoder(kind: Any) -> Callable[[str | bytes | Raw], Any]:
    return json.Decoder(kind).decode
