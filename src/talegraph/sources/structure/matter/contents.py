"""Tables of contents and lists of illustrations, whose entries would otherwise pass for chapters.

Under its own heading, a list runs up to the first prose. Without one, it is a run of numbered headings with
next to nothing between them, which the book then goes through again.
"""

import re
from collections.abc import Sequence

from talegraph.english.publishing import matter
from talegraph.english.publishing.headings import NAMED_OPENINGS
from talegraph.sources.manuscript import CONTENTS, TITLE_PAGE, Block
from talegraph.sources.structure.chapters.headings import (
    Label,
    has_speech,
    is_display,
    is_summary,
    is_title,
    parse_heading,
)
from talegraph.sources.structure.matter.sections import is_chapter_title, section_named

LONGEST_ENTRY = 600  # characters that a table of contents gives to one chapter
LONGEST_PLAIN_ENTRY = 60  # characters in a line that has neither a number nor the capitals of a title
LONGEST_FRONT = 3_000  # characters that can stand before the contents...
FRONT_SHARE = 1 / 20  # ...and their share of the book
MOST_OPENING_HEADINGS = 6  # above the first prose: a volume, a book, a chapter, and their titles
BOOK_TO_CONTENTS = 10  # a book is at least so many times as long as the prose in its contents

_PAGE_NUMBER = re.compile(r"(?:\.\s?\.|\s\s)\s?\d{1,4}$")


def find_contents(blocks: Sequence[Block]) -> dict[int, str]:
    found: dict[int, str] = {}
    index, is_front = 0, True
    while index < len(blocks):
        text = blocks[index].text
        stop = index
        if _heads_contents(blocks, index):
            stop = _contents_end(blocks, index)
            length = blocks[-1].end - blocks[0].start
            if blocks[index].start - blocks[0].start < min(LONGEST_FRONT, FRONT_SHARE * length):
                # The story never comes before its contents.
                above = enumerate(block.text for block in blocks[:index])
                found = {i: TITLE_PAGE for i, text in above if not is_title(text) or has_speech(text)} | found
        elif is_front and _lists_headings(text):
            stop = index + 1
        elif is_front and (label := parse_heading(text)) and label.number and not _is_address(label):
            stop, is_front = _repeated_at(blocks, index), False
        found |= dict.fromkeys(range(index, stop), CONTENTS)
        index = max(stop, index + 1)
    return found


def _heads_contents(blocks: Sequence[Block], index: int) -> bool:
    text = blocks[index].text
    if not matter.CONTENTS.match(text) or not is_title(text.partition("\n")[0]) or blocks[index].speaker:
        return False
    has_prose_below = index + 1 < len(blocks) and not _is_in_list(blocks, index + 1)
    return not (has_prose_below and is_chapter_title(blocks, index))


def _is_address(label: Label) -> bool:
    """A title page has lines such as "12 Mill Lane", which open no count."""
    return not label.kind and label.number > 1 and label.words.isdigit() and bool(label.title)


def _lists_headings(text: str) -> bool:
    lines = text.split("\n")
    labels = [label for line in lines if (label := parse_heading(line.strip()))]
    kinds = [label.kind for label in labels if label.kind or is_title(label.title)]
    return len(kinds) > max(len(set(kinds)), len(lines) / 2)


def _is_entry(text: str) -> bool:
    if parse_heading(text) or is_summary(text) or _lists_headings(text):
        return True
    lines = [line.strip() for line in text.split("\n")]
    listed = sum(
        bool((is_title(line) and not has_speech(line)) or _PAGE_NUMBER.search(line)) for line in lines
    )
    unfinished = all(
        len(line) < LONGEST_PLAIN_ENTRY and line.rstrip("\"”’'_")[-1:].isalnum() for line in lines
    )
    return unfinished or listed > len(lines) / 2


def _is_in_list(blocks: Sequence[Block], index: int) -> bool:
    """Whether a block is an entry, or is short and has entries after it."""
    if _is_entry(blocks[index].text):
        return True
    if len(blocks[index].text) >= LONGEST_PLAIN_ENTRY or parse_heading(blocks[index - 1].text):
        return False
    next_four = blocks[index + 1 : index + 5]
    return sum(_is_entry(block.text) for block in next_four) >= 3


def _contents_end(blocks: Sequence[Block], heading: int) -> int:
    """The block after a list: its entries run up to prose, less the headings that open that prose."""
    stop = heading + 1
    while stop < len(blocks) and _is_in_list(blocks, stop):
        if (label := parse_heading(blocks[stop].text)) and label.number == 1:
            stop = max(stop, _repeated_at(blocks, stop) - 1)
        stop += 1
    if stop == len(blocks):
        return stop if heading else 0
    return _story_start(blocks, heading, stop)


def _story_start(blocks: Sequence[Block], heading: int, prose: int) -> int:
    """The first of the headings just above the prose that belong to it, and not to the list."""
    above = range(max(heading + 1, prose - MOST_OPENING_HEADINGS), prose)
    opens = [index for index in above if _opens_story(blocks[index])]
    kinds: dict[str, int] = {}
    for index in opens:  # of two headings of a kind, the earlier is an entry
        label = parse_heading(blocks[index].text)
        kinds[label.kind if label and label.number else "named"] = index
    if len(kinds) > 1:
        kinds.pop("named", None)
    if kinds:
        return min(kinds.values())
    has_title = prose > heading + 2 and is_display(blocks[prose - 1].text)
    return prose - 1 if has_title else prose


def _opens_story(block: Block) -> bool:
    label = parse_heading(block.text)
    if label is None:
        return section_named(block) is not None
    if label.kind == "named":
        return label.words.lower().endswith(NAMED_OPENINGS)
    return label.number == 1 and not _lists_headings(block.text)


def _repeated_at(blocks: Sequence[Block], first: int) -> int:
    """Where a run of headings with next to nothing between them ends, if the book then goes through them."""
    numbers: list[tuple[str, int]] = []
    last, between = first, 0
    for index in range(first, len(blocks)):
        block = blocks[index]
        label = parse_heading(block.text)
        if label and label.number:
            if numbers and label.number == 1 and label.kind == numbers[0][0]:
                break
            numbers.append((label.kind, label.number))
            last = index
        elif not _is_entry(block.text):
            between += len(block.text)
        if block.end - blocks[last].end > LONGEST_ENTRY:
            break
    rest = blocks[-1].end - blocks[last].end
    if len(numbers) < 2 or rest < BOOK_TO_CONTENTS * between:
        return first
    later = {label.number for block in blocks[last + 1 :] if (label := parse_heading(block.text))}
    if numbers[-1][1] == 1 or not {1, numbers[-1][1]} <= later:
        return first
    has_summary = not parse_heading(blocks[last - 1].text) and not parse_heading(blocks[last + 1].text)
    return last + 2 if has_summary and len(blocks[last + 1].text) < LONGEST_ENTRY else last + 1
