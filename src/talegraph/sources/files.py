"""Bytes from files, within limits that lie far above any real book."""

import io
import zlib
from importlib import import_module
from lzma import LZMAError
from typing import IO

from talegraph.sources.items import COMPRESSIONS, Item, Refusal

LARGEST_FILE = 500_000_000  # bytes, after unpacking
LARGEST_TEXT = 100_000_000  # bytes of text and markup in one document: thirty times War and Peace
TEXTS = ("text", "markdown", "html", "tei", "fountain", "fdx")  # formats that hold no pictures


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
    limit = LARGEST_TEXT if item.format in TEXTS else LARGEST_FILE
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
