"""A file that is waiting to be read. Items are small, so that they can be sent to other processes."""

import hashlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from talegraph.errors import SourceError

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
SUFFIXES = {
    "text": (".txt", ".text", ".utf8", ".utf-8"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "epub": (".epub",),
    "docx": (".docx",),
    "odt": (".odt", ".fodt"),
    "rtf": (".rtf",),
    "fountain": (".fountain", ".spmd"),
    "fdx": (".fdx",),
    "pdf": (".pdf",),
    "tei": (".xml", ".tei"),
    "conllu": (".conllu",),
    "penman": (".penman", ".amr"),
    "csv": (".csv",),
    "tsv": (".tsv", ".tab"),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "xlsx": (".xlsx", ".xlsm"),
    "zip": (".zip",),
}
TABLES = ("csv", "tsv", "jsonl", "json", "xlsx")
FORMAT_OF_SUFFIX = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}
UNREAD_SUFFIXES = frozenset(
    """.7z .azw .azw3 .djvu .doc .eml .fb2 .latex .mht .mhtml .mobi .ods .pages .rar .tar .tex .tgz
    .webarchive .wpd .xls""".split()
)


class Refusal(Exception):
    """Why some bytes cannot be read. `blaming` adds the file's name."""


class SourceWarning(UserWarning):
    """Part of a file could not be read, but the rest was."""


@contextmanager
def blaming(name: object) -> Iterator[None]:
    """Turn a refusal or a failed read into an error that names the file."""
    try:
        yield
    except Refusal as refusal:
        raise SourceError(f"{name}: {refusal}") from refusal
    except OSError as error:
        raise SourceError(f"{name}: {(error.strerror or str(error)).lower()}") from error


def unpacked(path: PurePath) -> PurePath:
    """The name that a compressed file has once it is unpacked."""
    return path.with_suffix("") if path.suffix.lower() in COMPRESSIONS else path


def bare_name(path: PurePath) -> str:
    """A file's name without the extensions of its format and its compression."""
    inner = unpacked(path)
    return inner.stem if inner.suffix.lower() in FORMAT_OF_SUFFIX else inner.name


@dataclass(frozen=True, slots=True)
class Options:
    """How to read files. What is left as None is worked out from each file."""

    format: str | None = None
    encoding: str | None = None
    text_column: str | None = None
    class_column: str | None = None
    id_column: str | None = None
    chapter_pattern: str | None = None  # a regular expression for the lines that are chapters' headings
    everything: bool | None = None  # read front matter, back matter and notes as story too


@dataclass(frozen=True, slots=True)
class Item:
    """One file. `data` holds what cannot be read from its path: a member of a zip, or what a pipe gave."""

    path: Path
    id: str
    class_name: str
    options: Options = Options()
    data: bytes | None = field(default=None, repr=False)

    @property
    def name(self) -> str:
        """What messages call it."""
        if self.path == Path("-"):
            return "standard input"
        return str(self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path)

    @property
    def format(self) -> str:
        return self.options.format or FORMAT_OF_SUFFIX.get(unpacked(self.path).suffix.lower(), "text")

    @property
    def is_table(self) -> bool:
        """Whether it holds a document a row."""
        return self.format in TABLES

    @property
    def is_collection(self) -> bool:
        """Whether it can hold several documents."""
        return self.is_table or self.format == "zip"

    @property
    def size(self) -> int:
        with blaming(self.name):
            return self.path.stat().st_size if self.data is None else len(self.data)


def warn(item: Item, loss: str) -> None:
    """Tell the user of a loss or a doubt, if there is one."""
    if loss:
        warnings.warn(f"{item.name}: {loss}", SourceWarning, stacklevel=3)


def fingerprint(item: Item) -> str:
    """A digest that changes whenever `load` could give other documents for the item."""
    if item.data is None:
        with blaming(item.name), item.path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256")
    else:
        digest = hashlib.sha256(item.data)
    options = item.options
    columns = (options.text_column, options.class_column, options.id_column) if item.is_collection else ()
    layout = (options.chapter_pattern, bool(options.everything))
    digest.update(ascii((item.class_name, item.format, options.encoding, columns, layout)).encode())
    return digest.hexdigest()
