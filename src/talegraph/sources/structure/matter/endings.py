"""Where a book says that it is over, and what is printed after that."""

from collections.abc import Sequence

from talegraph.english.publishing import matter
from talegraph.sources.manuscript import BACK_MATTER, MARKER, Block
from talegraph.sources.structure.chapters.headings import is_display, is_title, parse_heading
from talegraph.sources.structure.matter.sections import is_chapter_title, section_named

BACK = 0.9  # back matter starts after this share of a book...
PREVIEW = 0.6  # ...and the opening of the author's next book after this
LONGEST_INVITATION = 250  # characters


def find_endings(blocks: Sequence[Block]) -> dict[int, str]:
    found: dict[int, str] = {}
    labels = [parse_heading(block.text) for block in blocks]
    chapters = (index for index, label in enumerate(labels) if label and label.kind in ("chapter", "named"))
    last_chapter = max(chapters, default=0)
    is_numbered = sum(bool(label and label.number) for label in labels) > 1
    for index, block in enumerate(blocks):
        text = block.text
        share = (block.start - blocks[0].start) / (blocks[-1].end - blocks[0].start)
        is_back = share >= BACK and index >= last_chapter
        if matter.THE_END.match(text) and is_title(text):
            if is_back and not is_numbered and _is_last_title(blocks, index):
                continue
            if index + 1 < len(blocks) and is_chapter_title(blocks, index):
                continue
            found[index] = MARKER
            if is_back:
                return found | dict.fromkeys(range(index + 1, len(blocks)), BACK_MATTER)
        elif matter.END_OF_PART.match(text) and is_title(text):
            found[index] = MARKER
        elif is_back and matter.TRANSCRIBER.match(text):
            return found | dict.fromkeys(range(index, len(blocks)), BACK_MATTER)
        elif share >= PREVIEW and len(text) < LONGEST_INVITATION and matter.PREVIEW.match(text):
            return found | dict.fromkeys(range(index, len(blocks)), "preview of another book")
    return found


def _is_last_title(blocks: Sequence[Block], index: int) -> bool:
    """Whether "The End" is set like the titles of the chapters before it, and has prose below it."""
    ending = blocks[index]
    if index + 1 == len(blocks):
        return False
    below = blocks[index + 1].text
    notices = (matter.TRANSCRIBER, matter.COPYRIGHT, matter.CREDIT, matter.NOTE_LABEL, matter.PLEA)
    if is_title(below) or section_named(blocks[index + 1]) or any(notice.match(below) for notice in notices):
        return False
    alike = (
        block.level == ending.level
        and (block.level or (is_display(block.text) and block.text.isupper() == ending.text.isupper()))
        for block in blocks[1:index]
    )
    return sum(map(bool, alike)) > 1
