"""A document's title, where its format states none: from its first line, or else from its file's name."""

import re
from pathlib import PurePosixPath

from talegraph.sources.items import FORMAT_OF_SUFFIX, unpacked
from talegraph.sources.manuscript import Block
from talegraph.sources.structure.headings import SMALL_WORDS, is_display, parse_heading, tidy_title
from talegraph.sources.structure.matter import is_apparatus_heading


def shown_title(first: Block) -> str:
    """The title in a book's first block, if that is what the block holds."""
    if parse_heading(first.text) or is_apparatus_heading(first.text):
        return ""
    return tidy_title(first.text.partition("\n")[0]) if first.level or is_display(first.text) else ""


def title_from_name(document_id: str) -> str:
    """A file's name as words. Capitals are added only to a name that has none.

    >>> title_from_name("tales/the-mill-on-the-hill.txt.gz"), title_from_name("NATO_in_1949.md")
    ('The Mill on the Hill', 'NATO in 1949')
    >>> title_from_name("half-term_notes.txt"), title_from_name("1890-05-01-a-storm.txt")
    ('Half-term Notes', '1890-05-01 A Storm')
    """
    path = unpacked(PurePosixPath(document_id))
    if path.suffix.lower() not in FORMAT_OF_SUFFIX:
        return path.name
    name = path.stem.replace("_", " ")
    if not name.islower():
        return " ".join(name.split()) or path.name
    if " " not in name:
        name = re.sub(r"(?<!\d)-|-(?!\d)", " ", name)
    words = " ".join(word if word in SMALL_WORDS else word.capitalize() for word in name.split())
    return re.sub(r"^[\d\W]* \w|^\w", lambda opening: opening[0].upper(), words)  # also after a number
