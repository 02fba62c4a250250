"""Reading an item with the reader for its format. Each reader is imported only when it is needed."""

import warnings
from collections.abc import Iterator
from importlib import import_module

from talegraph.records.document import Document
from talegraph.sources.files import read_bytes
from talegraph.sources.items import SUFFIXES, UNREAD_SUFFIXES, Item, Refusal, SourceWarning, blaming, unpacked
from talegraph.sources.language import check_english
from talegraph.sources.layout import lay_out

FORMATS = tuple(SUFFIXES)


def load(item: Item) -> Iterator[Document]:
    """The item's document, or one for each row of a table."""
    with blaming(item.name):
        name = unpacked(item.path)
        if name.suffix.lower() in UNREAD_SUFFIXES and not item.options.format:
            raise Refusal(
                f"{name.suffix} files are not read; unpack it, or save it as text, EPUB, DOCX or CSV"
            )
        data = read_bytes(item)
        if item.is_table:
            from talegraph.sources.rows import read_rows

            yield from read_rows(data, item)
        else:
            yield _read_book(data, item)


def _read_book(data: bytes, item: Item) -> Document:
    # A PDF can be valid ASCII from end to end, so under another name it would pass for text.
    format = "pdf" if data.startswith(b"%PDF-") else item.format
    module = import_module(f"talegraph.sources.{'plain' if format == 'text' else format}")
    manuscript = module.read(data, item.options.encoding)
    document = lay_out(manuscript, item.id, item.class_name)
    if not document.text.strip():
        raise Refusal("the file is empty: it holds no text")
    if document.paragraphs:
        check_english(document.text[document.paragraphs[0][0] : document.paragraphs[-1][1]])
    if manuscript.loss:
        warnings.warn(f"{item.name}: {manuscript.loss}", SourceWarning, stacklevel=3)
    return document
