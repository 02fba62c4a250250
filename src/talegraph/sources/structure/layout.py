"""From a manuscript's blocks to a document: its title, its chapters and the paragraphs of its story."""

from talegraph.records.document import Document, Speech
from talegraph.sources.manuscript import Manuscript
from talegraph.sources.structure import matter
from talegraph.sources.structure.chapters import make_chapters
from talegraph.sources.structure.contents import without_contents
from talegraph.sources.structure.gutenberg import book_span, stated_title
from talegraph.sources.structure.outline import find_headings
from talegraph.sources.structure.plays import is_play, read_play
from talegraph.sources.structure.title import shown_title, title_from_name


def lay_out(manuscript: Manuscript, id: str, class_name: str) -> Document:
    start, end = book_span(manuscript.text)
    book = [block for block in manuscript.blocks if start <= block.start < end]
    blocks = without_contents(matter.without_notes(book))
    cast_list = manuscript.cast_list
    if not any(block.speaker for block in blocks) and is_play(blocks):
        blocks, cast_list = read_play(blocks)

    headings, skipped = find_headings(blocks)
    starts = [heading.first for heading in headings]
    skipped |= matter.apparatus(blocks, starts) | matter.title_page(blocks, min(starts, default=None))
    if len(skipped) == len(blocks):  # what looked like headings is all that there is
        blocks, headings, skipped = [block for block in book if not block.aside], [], set()
    story = [index not in skipped for index in range(len(blocks))]
    paragraphs = [block for block, told in zip(blocks, story) if told]
    chapters = make_chapters(blocks, headings, story)
    is_chapter_first = bool(chapters) and chapters[0].start == blocks[0].start
    shown = shown_title(blocks[0]) if blocks and not story[0] and not is_chapter_first else ""
    return Document(
        id=id,
        title=manuscript.title or stated_title(manuscript.text) or shown or title_from_name(id),
        class_name=class_name,
        text=manuscript.text,
        paragraphs=tuple((block.start, block.end) for block in paragraphs),
        chapters=chapters,
        speeches=tuple(
            Speech(block.speaker, block.start, block.end) for block in paragraphs if block.speaker
        ),
        cast_list=cast_list,
    )
