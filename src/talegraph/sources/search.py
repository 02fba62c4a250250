"""Listing the files to read, with the id and class that each takes from its path."""

import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from talegraph.errors import SourceError
from talegraph.records.document import natural_order
from talegraph.sources.files import read_limited
from talegraph.sources.items import (
    FORMAT_OF_SUFFIX,
    SUFFIXES,
    UNREAD_SUFFIXES,
    Item,
    Options,
    blaming,
    unpacked,
)

HIDDEN = (".", "~$", "__MACOSX", "__pycache__")
OWN_PAGE = b'<meta name="generator" content="talegraph'
OWN_SCRIPT = b"A script made by talegraph"


def find(paths: Iterable[str | os.PathLike[str]], options: Options | None = None) -> list[Item]:
    """The files given and the documents in the folders given, each once. "-" is standard input."""
    options = options or Options()
    if options.format not in (None, *SUFFIXES):
        raise SourceError(f"{options.format}: not an input format; choose from {', '.join(SUFFIXES)}")
    items: dict[Path, Item] = {}
    for path in map(Path, paths):
        with blaming(path):
            for item in _items_at(path, options):
                items.setdefault(item.path, item)
    return list(items.values())


def _items_at(path: Path, options: Options) -> list[Item]:
    if path == Path("-"):
        return [Item(path, "stdin", "stdin", options, read_limited(sys.stdin.buffer))]
    if path.is_dir():
        folder = path.resolve()
        items = [_item(file, file.relative_to(folder), options) for file in _documents_below(folder)]
        if not items:
            raise SourceError(f"{path}: the folder holds no documents ({', '.join(SUFFIXES)})")
        return items
    if path.is_file():
        return [_item(path.parent.resolve() / path.name, Path(path.name), options)]
    with path.open("rb") as pipe:
        return [Item(path.absolute(), path.name, path.name, options, read_limited(pipe))]


def _item(path: Path, relative: Path, options: Options) -> Item:
    # File names need not be valid UTF-8, and macOS takes their accents apart.
    id = unicodedata.normalize("NFC", os.fsencode(relative.as_posix()).decode(errors="backslashreplace"))
    return Item(path, id, id.partition("/")[0], options)


def _documents_below(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    if (real := folder.resolve()) in above:  # a link that leads back up
        return
    with blaming(folder):
        paths = sorted(folder.iterdir(), key=lambda path: natural_order(path.name))
    for path in paths:
        if path.name.startswith(HIDDEN):
            continue
        if path.is_dir():
            yield from _documents_below(path, (*above, real))
        elif _is_document(path):
            yield path


def _is_document(path: Path) -> bool:
    """Formats that hold text but are not read count too, so that they are reported and not passed over."""
    suffix = unpacked(path).suffix.lower()
    if not path.is_file():
        return suffix in FORMAT_OF_SUFFIX and not path.exists()  # a broken link is reported as well
    if suffix in (".html", ".txt") and os.access(path, os.R_OK):
        with path.open("rb") as file:
            opening = file.read(1024)
        return OWN_PAGE not in opening and not opening.startswith(OWN_SCRIPT)
    return suffix in FORMAT_OF_SUFFIX or suffix in UNREAD_SUFFIXES or not suffix.strip(".0123456789")
