"""Reading an item with the reader for its format. Each reader is imported only when it is needed."""

import re
from collections.abc import Iterator
from importlib import import_module

from talegraph.errors import SourceError
from talegraph.records.document import Document
from talegraph.sources.decoding import LOST
from talegraph.sources.files import read_bytes
from talegraph.sources.items import TABLES, Item, Refusal, blaming, warn
from talegraph.sources.language import check_english
from talegraph.sources.recognition import true_format

# The module of each format that holds one book. Its `read` makes a manuscript of bytes.
READERS = {
    "text": "plain",
    "fountain": "fountain",
    "pdf": "pdf",
    **{name: f"markup.{name}" for name in ("markdown", "html", "epub", "tei", "fdx")},
    **{name: f"markup.office.{name}" for name in ("docx", "odt", "rtf")},
}
MOST_FAILURES_NAMED = 5

_MAC_QUOTATION = re.compile(r"Ò[A-Z][^\nÒÓ]{0,80}[a-z][,.?!]Ó|[a-z]{2}Õ[st]\b")  # as Windows-1252 shows it


def load(item: Item) -> Iterator[Document]:
    """The item's document, or one for each row of a table or each file in a zip."""
    with blaming(item.name):
        data = read_bytes(item)
        format = true_format(data, item)
        if format == "zip":
            yield from _read_zip(data, item)
        elif format in TABLES:
            from talegraph.sources.formats.rows import read_rows

            yield from read_rows(data, item, format)
        else:
            document = (_read_book if format in READERS else _read_parsed)(data, item, format)
            _check(document, item)
            yield document


def _check(document: Document, item: Item) -> None:
    text, pattern = document.text, item.options.chapter_pattern
    if not text.strip():
        raise Refusal("the file is empty: it holds no text")
    if document.paragraphs:
        warn(item, check_english(text[document.paragraphs[0][0] : document.paragraphs[-1][1]]))
    if (first := text.find(LOST)) >= 0:
        words = " ".join(text[max(first - 20, 0) : first + 20].split())
        warn(item, f"{text.count(LOST)} of its characters could not be decoded, the first in {words!r}")
    if not item.options.encoding and ("Ó" in text or "Õ" in text) and (odd := _MAC_QUOTATION.search(text)):
        warn(item, f"it has {odd[0]!r}; if it is from an old Mac, read it with `encoding='mac-roman'`")
    if pattern:
        from talegraph.sources.structure.chapters.pattern import matches_a_line

        if not matches_a_line(pattern, text):
            warn(
                item, f"no line matches the chapter pattern {pattern}, so the usual headings were looked for"
            )


def _read_book(data: bytes, item: Item, format: str) -> Document:
    from talegraph.sources.structure.layout import lay_out

    module = import_module(f"talegraph.sources.formats.{READERS[format]}")
    manuscript = module.read(data, item.options.encoding)
    warn(item, manuscript.loss)
    return lay_out(manuscript, item.id, item.class_name, item.options)


def _read_parsed(data: bytes, item: Item, format: str) -> Document:
    from talegraph.sources.formats.parsed import read_parsed
    from talegraph.sources.structure.title import title_from_name

    manuscript, parses = read_parsed(data, item.options.encoding, format)
    paragraphs = tuple((block.start, block.end) for block in manuscript.blocks)
    title = title_from_name(item.id)
    return Document(
        item.id, title, item.class_name, manuscript.text, paragraphs, parses=parses, parse_format=format
    )


def _read_zip(data: bytes, item: Item) -> Iterator[Document]:
    """As in a folder, a file that cannot be read does not keep the others from it."""
    from talegraph.sources.search import items_in_zip

    failures = []
    for member in items_in_zip(data, item):
        try:
            yield from load(member)
        except SourceError as error:
            failures.append(str(error))
    if failures:
        more = f"; and {len(failures) - MOST_FAILURES_NAMED} more" * (len(failures) > MOST_FAILURES_NAMED)
        raise SourceError("; ".join(failures[:MOST_FAILURES_NAMED]) + more)
