"""Prefaces, acknowledgements and other sections whose headings say that they are not story."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from talegraph.english.publishing import matter
from talegraph.english.publishing.headings import DIVISIONS
from talegraph.sources.manuscript import CONTENTS, Block
from talegraph.sources.structure.chapters.headings import (
    Heading,
    has_speech,
    is_display,
    is_title,
    parse_heading,
)

LONGEST_HEADING = 90  # these lengths are in characters
LARGEST_SHARE = 0.1  # of the book: a longer section is taken to hold story, unless it is shorter than...
SHORT_SECTION, LONGEST_SURE_SECTION = 3_000, 20_000


class Section(NamedTuple):
    reason: str
    is_sure: bool  # that no chapter would have this heading


def section_named(block: Block) -> Section | None:
    """The section that a block heads, if it is such a heading."""
    text = block.text
    if len(text) >= LONGEST_HEADING or block.speaker or block.opens_chapter:
        return None
    if has_speech(text) or not (block.level or is_title(text) or (text[0].isupper() and text[-1].isalpha())):
        return None
    for reason, heading in matter.SURE_HEADINGS.items():
        if heading.match(text):
            return Section(reason, True)
    for reason, heading in (*matter.LIKELY_HEADINGS.items(), (CONTENTS, matter.CONTENTS)):
        if heading.match(text):
            return Section(reason, False)
    return None


def is_chapter_title(blocks: Sequence[Block], index: int) -> bool:
    """Whether a block is the title of a chapter, whatever it says: "CHAPTER V", and below that "FINIS"."""
    above = parse_heading(blocks[index - 1].text) if index else None
    is_below_number = above and not above.title and above.kind not in (*DIVISIONS, "named")
    return bool(blocks[index].opens_chapter or is_below_number)


def note_end(blocks: Sequence[Block], index: int) -> int:
    """The first block from `index` on that does not speak to the readers about the writing."""
    while index < len(blocks):
        block = blocks[index]
        is_heading = block.level or parse_heading(block.text)
        if is_heading or has_speech(block.text) or not matter.TO_READERS.search(block.text):
            break
        index += 1
    return index


def find_sections(blocks: Sequence[Block], headings: Sequence[Heading]) -> dict[int, str]:
    sections = {index: section for index, block in enumerate(blocks) if (section := section_named(block))}
    chapters = [heading for heading in headings if heading.first not in sections]
    starts = {heading.first for heading in headings} | sections.keys()
    found: dict[int, str] = {}
    for first, section in sections.items():
        is_front = not chapters or first < chapters[0].first
        if is_front or not is_chapter_title(blocks, first):
            stop = _section_end(blocks, first, section, starts, chapters)
            found |= dict.fromkeys(range(first, stop), section.reason)
    return found


def _section_end(
    blocks: Sequence[Block],
    first: int,
    section: Section,
    starts: Collection[int],
    chapters: Sequence[Heading],
) -> int:
    """The block after a section, or `first` if it may be story."""
    length = blocks[-1].end - blocks[0].start
    if chapters:
        is_front, is_back = first < chapters[0].first, first > chapters[-1].first
    else:
        is_front = blocks[first].start - blocks[0].start < LARGEST_SHARE * length
        is_back = not is_front
    stop = first + 1
    while stop < len(blocks) and stop not in starts:
        if is_front and stop > first + 1 and is_display(blocks[stop].text) and section.reason != "praise":
            break
        stop += 1
    size = blocks[stop - 1].end - blocks[first].start
    if section.is_sure:
        is_set_apart = is_back or (is_front and chapters) or blocks[first].level
        longest = max(LARGEST_SHARE * length, LONGEST_SURE_SECTION) if is_set_apart else SHORT_SECTION
        runs_into_story = is_front and not chapters
        if size < longest and not runs_into_story:
            return stop
        return min(stop, note_end(blocks, first + 2))
    if not chapters or not (is_front or is_back):
        return first
    if any(heading.label.number for heading in chapters):
        return stop if size < max(LARGEST_SHARE * length, SHORT_SECTION) else first
    has_dialogue = is_back and any(has_speech(block.text) for block in blocks[first:stop])
    return stop if size < LARGEST_SHARE * length and not has_dialogue else first
