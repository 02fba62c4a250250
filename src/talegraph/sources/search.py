"""Listing the files to read, with the id and class that each takes from its path."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePath, PurePosixPath

from talegraph.errors import SourceError
from talegraph.records.document import natural_order
from talegraph.records.signatures import is_own_content, is_own_file
from talegraph.sources.files import read_limited
from talegraph.sources.formats.archives import open_archive
from talegraph.sources.items import (
    FORMAT_OF_SUFFIX,
    SUFFIXES,
    UNREAD_SUFFIXES,
    Item,
    Options,
    Refusal,
    blaming,
    unpacked,
)

HIDDEN = (".", "~$", "__MACOSX", "__pycache__")
JSON_OPENING = 4_000  # bytes
_JSON_ROWS = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:\[\s*\{|\{.*\}\s*\n\s*\{)")


def find(paths: Iterable[str | os.PathLike[str]], options: Options | None = None) -> list[Item]:
    """The files given and the documents in the folders given, each once. "-" is standard input."""
    options = options or Options()
    if options.format not in (None, *SUFFIXES):
        raise SourceError(f"{options.format}: not an input format; choose from {', '.join(SUFFIXES)}")
    try:
        re.compile(options.chapter_pattern or "")
    except (re.error, OverflowError) as error:
        raise SourceError(
            f"{options.chapter_pattern}: the chapter pattern is not a regular expression ({error})"
        ) from error
    items: dict[Path, Item] = {}
    for path in map(Path, paths):
        with blaming(path):
            for item in _items_at(path, options):
                items.setdefault(item.path, item)
    return list(items.values())


def items_in_zip(data: bytes, item: Item) -> Iterator[Item]:
    """The documents in a zip, named as if it were a folder. A folder that holds them all is no class."""
    with open_archive(data, "a zip", is_one_document=False) as archive:
        paths = {
            PurePosixPath(m.filename.replace("\\", "/").lstrip("/")): m
            for m in archive.infolist()
            if not m.is_dir()
        }
        if {PurePosixPath("[Content_Types].xml"), PurePosixPath("mimetype")} & paths.keys():
            raise Refusal(
                "it is one document in parts, not a zip of texts; give it its own extension, such as .docx"
            )
        names = [path for path in paths if _has_document_name(path) and path.suffix.lower() != ".zip"]
        names = [path for path in names if not any(part.startswith(HIDDEN) for part in path.parts)]
        if not names:
            raise Refusal(f"the zip holds no documents ({', '.join(SUFFIXES)})")
        shared = int(all(len(path.parts) > 1 and path.parts[0] == names[0].parts[0] for path in names))
        options = replace(item.options, format=None) if item.options.format == "zip" else item.options
        for path in sorted(names, key=lambda path: [natural_order(part) for part in path.parts]):
            with archive.open(paths[path]) as file:
                content = read_limited(file)
            if is_own_content(content) or _is_other_json(path, content):
                continue
            id = f"{item.id}/{unicodedata.normalize('NFC', str(path))}"
            folders = path.parts[shared:-1]
            class_name = folders[0] if folders else id if item.class_name == item.id else item.class_name
            yield Item(item.path / path, id, class_name, options, content)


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
    if not path.is_file():  # a broken link is reported, not passed over
        return unpacked(path).suffix.lower() in FORMAT_OF_SUFFIX and not path.exists()
    if not _has_document_name(path) or is_own_file(path):
        return False
    if path.suffix.lower() != ".json" or not os.access(path, os.R_OK):
        return True
    with path.open("rb") as file:
        return not _is_other_json(path, file.read(JSON_OPENING))


def _has_document_name(path: PurePath) -> bool:
    """Formats that hold text but are not read count too, so that they are reported and not passed over."""
    suffix = unpacked(path).suffix.lower()
    return suffix in FORMAT_OF_SUFFIX or suffix in UNREAD_SUFFIXES or not suffix.strip(".0123456789")


def _is_other_json(path: PurePath, opening: bytes) -> bool:
    """Most JSON beside a collection is its settings or metadata, and not rows."""
    return path.suffix.lower() == ".json" and not _JSON_ROWS.match(opening[:JSON_OPENING])
