"""Plain text, as Project Gutenberg and people save it."""

from talegraph.records.document import Document
from talegraph.sources.files import decode, plain_line_ends
from talegraph.sources.manuscript import Manuscript
from talegraph.sources.structure.gutenberg import book_span
from talegraph.sources.structure.layout import lay_out
from talegraph.sources.structure.lines import find_blocks

RARE_LINE_ENDS = "\x85\u2028\u2029"  # only in prose: in a table or in JSON they are part of a cell


def parse_text(text: str, id: str = "text", class_name: str | None = None) -> Document:
    """Find the paragraphs, chapters and speeches of a text.

    >>> document = parse_text("CHAPTER I\\n\\nAda rowed.\\n\\nCHAPTER II\\n\\nBen swam.")
    >>> [document.text[start:end] for start, end in document.paragraphs]
    ['Ada rowed.', 'Ben swam.']
    """
    return lay_out(_manuscript(plain_line_ends(text)), id, class_name or id)


def read(data: bytes, encoding: str | None) -> Manuscript:
    return _manuscript(decode(data, encoding))


def _manuscript(text: str) -> Manuscript:
    for line_end in RARE_LINE_ENDS:
        text = text.replace(line_end, "\n")
    return Manuscript(text, find_blocks(text, *book_span(text)))
