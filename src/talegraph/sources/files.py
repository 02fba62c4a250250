"""Bytes and text from files, within limits that lie far above any real book."""

import codecs
import io
import zlib
from importlib import import_module
from lzma import LZMAError
from typing import IO

from talegraph.sources.items import COMPRESSIONS, Item, Refusal

LARGEST_FILE = 500_000_000  # bytes, after unpacking
LARGEST_TEXT = 100_000_000  # bytes of text and markup in one document: thirty times War and Peace
BINARY_SHARE = 0.01  # of characters that are NUL, not counting padding at the end
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def check_size(size: int, limit: int = LARGEST_FILE) -> None:
    if size > limit:
        raise Refusal(f"it holds more than the limit of {limit // 1_000_000} MB; split it into parts")


def read_limited(file: IO[bytes], limit: int = LARGEST_FILE) -> bytes:
    data = io.BytesIO()
    while chunk := file.read(1 << 20):
        data.write(chunk)
        check_size(data.tell(), limit)
    return data.getvalue()


def read_bytes(item: Item) -> bytes:
    """The item's content, unpacked."""
    limit = LARGEST_TEXT if item.format in ("text", "markdown", "html", "tei") else LARGEST_FILE
    check_size(item.size, limit)
    data = item.path.read_bytes() if item.data is None else item.data
    if module := COMPRESSIONS.get(item.path.suffix.lower()):
        try:
            with import_module(module).open(io.BytesIO(data)) as file:
                data = read_limited(file, limit)
        except (OSError, EOFError, LZMAError, zlib.error) as error:
            raise Refusal(f"the archive is damaged ({error})") from error
    if not data:
        raise Refusal("the file is empty")
    return data


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, or from the encoding named."""
    text = _decode_as(data, encoding) if encoding else _decode_usual(data)
    if text is None or (text.rstrip("\0") or text).count("\0") > BINARY_SHARE * len(text):
        raise Refusal("it is a binary file, or text in an encoding that must be named with --encoding")
    return plain_line_ends(text)


def _decode_usual(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # Formulas and thin spaces look like noise to its scores, so valid UTF-8 is preferred to the best score.
    matches = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False, threshold=0.7)
    match = next((m for m in matches if m.encoding == "utf_8" and b"\0" not in data), matches.best())
    return None if match is None else str(match)


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(codecs.lookup(encoding).name)
    except LookupError as error:
        raise Refusal(f"there is no text encoding called {encoding}") from error
    except UnicodeError as error:
        raise Refusal(f"it is not in {encoding} ({error})") from error


def plain_line_ends(text: str) -> str:
    """The text without a byte order mark, and with a line feed at the end of each line."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
