"""A document's title, where its format states none: from its first line, or else from its file's name."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from talegraph.english.publishing import matter
from talegraph.english.publishing.headings import SMALL_WORDS
from talegraph.records.document import Chapter
from talegraph.sources.items import FORMAT_OF_SUFFIX, unpacked
from talegraph.sources.manuscript import Block, Manuscript
from talegraph.sources.structure.chapters.headings import has_speech, is_display, parse_heading, tidy_title
from talegraph.sources.structure.gutenberg import stated_title
from talegraph.sources.structure.lines import SENTENCE_ENDS
from talegraph.sources.structure.matter.sections import section_named

_HEADLINE = re.compile(r"(?![\w-]+:)[^\n.]{8,100}(?<=[\w%'’])")  # "From: Ada" is a field of a message


def find_title(
    manuscript: Manuscript,
    blocks: Sequence[Block],
    is_story: Sequence[bool],
    chapters: Sequence[Chapter],
    id: str,
) -> str:
    if stated := manuscript.title or stated_title(manuscript.text):
        return stated
    shown = ""
    if blocks and not (chapters and chapters[0].start == blocks[0].start):
        shown = _headline(blocks) if is_story[0] else _shown_title(blocks[0])
    return shown or title_from_name(id)


def _shown_title(first: Block) -> str:
    """The title in a book's first block, if that is what the block holds."""
    label = parse_heading(first.text)
    is_heading = label and (label.kind or not label.title)
    if is_heading or section_named(first) or matter.COPYRIGHT.match(first.text):
        return ""
    return tidy_title(first.text.partition("\n")[0]) if first.level or is_display(first.text) else ""


def _headline(blocks: Sequence[Block]) -> str:
    """An article's first line, if that has no full stop and the text below it has. It is read as well."""
    first = blocks[0].text
    if len(blocks) < 2 or blocks[0].speaker or not _HEADLINE.fullmatch(re.sub(r"\.(?=\w)", "", first)):
        return ""
    is_spoken = has_speech(first) and first.endswith(("'", "’"))
    is_sentence = first[0].islower() or is_spoken
    has_sentences = any(block.text.endswith(SENTENCE_ENDS) for block in blocks[1:3])
    return first if has_sentences and not is_sentence and not blocks[1].text[0].islower() else ""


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
