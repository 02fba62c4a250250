"""Reading an item with the reader for its format. Each reader is imported only when it is needed."""

from collections.abc import Iterator
from importlib import import_module

from talegraph.records.document import Document
from talegraph.sources.files import LONGEST_TEXT, check_size, read_bytes
from talegraph.sources.items import SUFFIXES, UNREAD_SUFFIXES, Item, Refusal, blaming, unpacked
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
    module = import_module(f"talegraph.sources.{'plain' if item.format == 'text' else item.format}")
    manuscript = module.read(data, item.options.encoding)
    check_size(len(manuscript.text), LONGEST_TEXT)
    document = lay_out(manuscript, item.id, item.class_name)
    if not document.text.strip():
        raise Refusal("the file is empty: it holds no text")
    if document.paragraphs:
        check_english(document.text[document.paragraphs[0][0] : document.paragraphs[-1][1]])
    return document
