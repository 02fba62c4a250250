"""Reading an item with the reader for its format. Each reader is imported only when it is needed."""

import warnings
from collections.abc import Iterator
from importlib import import_module

from talegraph.records.document import Document
from talegraph.sources.files import read_bytes
from talegraph.sources.items import UNREAD_SUFFIXES, Item, Refusal, SourceWarning, blaming, unpacked
from talegraph.sources.language import check_english

# These are often valid text from end to end, so under another name they would pass for a story.
SIGNATURES = {b"%PDF-": "pdf", b"# AMR release": "penman", b"# ::id ": "penman", b"# ::snt ": "penman"}


def load(item: Item) -> Iterator[Document]:
    """The item's document, or one for each row of a table."""
    with blaming(item.name):
        suffix = unpacked(item.path).suffix
        if suffix.lower() in UNREAD_SUFFIXES and not item.options.format:
            raise Refusal(f"{suffix} files are not read; unpack it, or save it as text, EPUB, DOCX or CSV")
        data = read_bytes(item)
        if item.is_table:
            from talegraph.sources.formats.rows import read_rows

            yield from read_rows(data, item)
            return
        format = next((name for start, name in SIGNATURES.items() if data.startswith(start)), item.format)
        document = (_read_parsed if format in ("conllu", "penman") else _read_book)(data, item, format)
        if not document.text.strip():
            raise Refusal("the file is empty: it holds no text")
        if document.paragraphs:
            check_english(document.text[document.paragraphs[0][0] : document.paragraphs[-1][1]])
        yield document


def _read_book(data: bytes, item: Item, format: str) -> Document:
    from talegraph.sources.structure.layout import lay_out

    module = import_module(f"talegraph.sources.formats.{'plain' if format == 'text' else format}")
    manuscript = module.read(data, item.options.encoding)
    if manuscript.loss:
        warnings.warn(f"{item.name}: {manuscript.loss}", SourceWarning, stacklevel=3)
    return lay_out(manuscript, item.id, item.class_name)


def _read_parsed(data: bytes, item: Item, format: str) -> Document:
    from talegraph.sources.formats.parsed import read_parsed
    from talegraph.sources.structure.title import title_from_name

    manuscript, parses = read_parsed(data, item.options.encoding, format)
    paragraphs = tuple((block.start, block.end) for block in manuscript.blocks)
    title = title_from_name(item.id)
    return Document(
        item.id, title, item.class_name, manuscript.text, paragraphs, parses=parses, parse_format=format
    )
