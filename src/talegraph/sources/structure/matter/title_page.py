"""What stands before a story without a heading: its title, credits, copyright, praise, dedication or tags."""

import re
from collections.abc import Sequence

from talegraph.english.publishing import matter
from talegraph.sources.manuscript import AUTHORS_NOTES, TITLE_PAGE, Block
from talegraph.sources.structure.chapters.headings import (
    Heading,
    has_speech,
    is_correspondence,
    is_display,
    is_title,
)
from talegraph.sources.structure.matter.sections import section_named

LONGEST_DEDICATION = 400  # these lengths are in characters
LONGEST_CREDIT = 600
LONGEST_NOTICE = 1_500
MOST_PROSE = 1_200  # more than this is an untitled prologue
FEWEST_TELLING, TELLING_SHARE = 3, 0.2  # of an introduction's paragraphs

_SOURCE = re.compile(
    rf"(?:[—–―]|--?|(?=[^,\n]+{matter.AUTHOR_OF}))\s?[_*]?(?P<name>[A-Z][^,\n]{{2,60}})(?:,[^\n]{{1,120}})?$"
)
_QUOTED = re.compile(r"_?[\"“‘'].*[\"”’']_?\s*", re.DOTALL)


def find_title_page(blocks: Sequence[Block], headings: Sequence[Heading]) -> dict[int, str]:
    first_chapter = next((h.first for h in headings if not section_named(blocks[h.first])), None)
    found = _before_story(blocks) if first_chapter is None else _before_chapter(blocks[:first_chapter])
    for index in range(len(blocks) - 1, 0, -1):
        if not _is_copyright(blocks[index]):
            break
        found[index] = "copyright"
    return dict.fromkeys(range(_introduction_end(blocks, headings)), AUTHORS_NOTES) | found


def _introduction_end(blocks: Sequence[Block], headings: Sequence[Heading]) -> int:
    """The block after an introduction that is about publishing the book, or 0. Any other may be story."""
    if len(headings) < 2 or not matter.INTRODUCTION.match(blocks[headings[0].first].text):
        return 0
    own = blocks[headings[0].stop : headings[1].first]
    telling = sum(bool(matter.PUBLISHING.search(block.text)) and not has_speech(block.text) for block in own)
    return headings[1].first if telling >= max(FEWEST_TELLING, TELLING_SHARE * len(own)) else 0


def _before_story(blocks: Sequence[Block]) -> dict[int, str]:
    found: dict[int, str] = {}
    if all(block.text.isupper() for block in blocks):
        return found
    for index in range(len(blocks) - 1):
        reason = _reason(blocks, index)
        if not reason and found and _is_dedication(blocks[index]):
            reason = "dedication"
        if not reason:
            break
        found[index] = reason
    return found


def _before_chapter(front: Sequence[Block]) -> dict[int, str]:
    found, prose = {}, 0
    for index, block in enumerate(front):
        text = block.text
        if reason := _reason(front, index):
            found[index] = reason
        elif _is_dedication(block):
            found[index] = "dedication"
        elif matter.TAG.match(text) and len(text) < LONGEST_NOTICE and not block.speaker:
            found[index] = "tags"
        elif is_title(text) and not (has_speech(text) or block.speaker or _opens_letter(text)):
            found[index] = TITLE_PAGE
        elif (prose := prose + len(text)) > MOST_PROSE:
            break
    return found


def _reason(blocks: Sequence[Block], index: int) -> str:
    block = blocks[index]
    text = block.text
    if block.speaker or len(text) > LONGEST_NOTICE:
        return ""
    if _is_copyright(block):
        return "copyright"
    neighbours = blocks[max(index - 1, 0) : index + 2]
    if matter.TAG.match(text) and sum(bool(matter.TAG.match(b.text)) for b in neighbours) > 1:
        return "tags"
    if len(text) > LONGEST_CREDIT:
        return ""
    pairs = (blocks[first : first + 2] for first in (index - 1, index) if first >= 0)
    if _is_blurb(text) or any(
        _is_blurb(" ".join(b.text for b in pair)) and _is_source(pair[-1]) for pair in pairs
    ):
        return "praise or epigraph"
    byline = matter.BYLINE.match(text)
    is_byline = byline and (not byline["name"] or is_title(byline["name"]))
    return TITLE_PAGE if block.level or is_display(text) or is_byline or matter.CREDIT.match(text) else ""


def _opens_letter(text: str) -> bool:
    return is_correspondence(text) and not text.isupper()  # a title page has capitals, with commas too


def _is_copyright(block: Block) -> bool:
    is_notice = len(block.text) < LONGEST_NOTICE and not block.speaker and not has_speech(block.text)
    return is_notice and bool(matter.COPYRIGHT.match(block.text))


def _is_dedication(block: Block) -> bool:
    return (
        len(block.text) < LONGEST_DEDICATION
        and not block.speaker
        and bool(matter.DEDICATION.match(block.text))
    )


def _is_source(block: Block) -> bool:
    return bool(_SOURCE.match(block.text))


def _is_blurb(text: str) -> bool:
    """A quotation, and a name after a dash or before the books that it has written."""
    quoted = _QUOTED.match(text)
    source = quoted and _SOURCE.match(text, quoted.end())
    return bool(source and is_title(source["name"]))
