"""Plain text, as Project Gutenberg and people save it."""

import re

from talegraph.records.document import Document
from talegraph.sources.decoding import decode, plain_line_ends
from talegraph.sources.items import Options
from talegraph.sources.manuscript import COMMENTS, NOTES, Block, Manuscript, cut
from talegraph.sources.structure.gutenberg import book_span
from talegraph.sources.structure.layout import lay_out
from talegraph.sources.structure.lines import find_blocks
from talegraph.sources.structure.matter.notes import NOTE_MARK
from talegraph.sources.structure.scans import mend_scan

RARE_LINE_ENDS = "\x85\u2028\u2029"  # only in prose: in a table or in JSON they are part of a cell
# Google Docs ends a text with its footnotes below a rule, and then with its comments.
_EXPORTED_NOTES = re.compile(r"\n_{16}\n+(?=\[1\] )|\n(?=\[a\]\S)")


def parse_text(
    text: str, id: str = "text", class_name: str | None = None, options: Options | None = None
) -> Document:
    """Find the paragraphs, chapters and speeches of a text.

    >>> document = parse_text("CHAPTER I\\n\\nAda rowed.\\n\\nCHAPTER II\\n\\nBen swam.")
    >>> [document.text[start:end] for start, end in document.paragraphs]
    ['Ada rowed.', 'Ben swam.']
    """
    return lay_out(text_manuscript(plain_line_ends(text)), id, class_name or id, options or Options())


def read(data: bytes, encoding: str | None) -> Manuscript:
    return text_manuscript(decode(data, encoding))


def text_manuscript(text: str) -> Manuscript:
    for line_end in RARE_LINE_ENDS:
        text = text.replace(line_end, "\n")
    text, notes = _without_exported_notes(text)
    text, heads = mend_scan(text)
    start, end = book_span(text)
    parts = ((0, start), (start, end), (end, len(text)))
    blocks = [block for part in parts for block in find_blocks(text, *part)]
    return Manuscript(text, blocks + notes + heads)


def _without_exported_notes(text: str) -> tuple[str, list[Block]]:
    """A comment is the author's private business, so it is cut from the text along with its mark."""
    edge = _EXPORTED_NOTES.search(text)
    if not edge or text[edge.end() : edge.end() + 3] not in text[: edge.start()]:
        return text, []
    _, *parts = re.split(rf"(?m)^({NOTE_MARK})", text[edge.end() :])
    notes = dict(zip(parts[::2], parts[1::2]))
    story = re.sub(NOTE_MARK, lambda mark: "" if mark[0] in notes else mark[0], text[: edge.start() + 1])
    return story, [
        cut(note.strip(), NOTES if mark[1].isdigit() else COMMENTS)
        for mark, note in notes.items()
        if note.strip()
    ]
