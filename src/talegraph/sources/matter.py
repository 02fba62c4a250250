"""Front matter, back matter and editors' notes: what is printed in a book without being its story.

Losing story is worse than reading a preface, so prose is left out only under a heading that says what it
is, or where its wording and its place both give it away.
"""

import re
from collections.abc import Sequence

from talegraph.sources.headings import has_speech, is_display, is_summary, is_title, parse_heading
from talegraph.sources.manuscript import Block

BACK = 0.9  # back matter starts after this share of a book
LONGEST_ENTRY = 600  # characters that a table of contents gives to one chapter


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(rf"[\W_]{{0,9}}(?:{source})", re.IGNORECASE | re.DOTALL)


_ENDS = r"[\W_]{0,9}$"
_CONTENTS = _pattern(
    rf"(?:(?:table\s+of\s+)?contents(?:\s+of\s+.{{1,30}})?|(?:list\s+of\s+)?illustrations)(?:{_ENDS}|[.:]?\n)"
)
_APPARATUS = _pattern(
    r"(?:(?:the\s+)?(?:(?:author|editor|translator|publisher)\W?s\s+)?preface(?:\s+(?:to|by)\s.{1,50})?"
    r"|(?:author|editor|translator|publisher|transcriber)\W?s\W?\s+(?:notes?|introduction)|dedication"
    r"|acknowledge?ments?|about\s+the\s+author|(?:also\s+)?by\s+the\s+same\s+author|colophon|imprint"
    rf"|(?:un)?copyright|(?:foot|end)notes|bibliography|glossary|index){_ENDS}"
)
_NOTE = re.compile(
    r"\[_?(?:illustration|picture|frontispiece|(?:foot|side)note|transcriber|project gutenberg|pa?ge? \d)",
    re.IGNORECASE,
)
_TRANSCRIBER = _pattern(r"(?:original\s+)?transcriber\W?s?\W?\s+notes?\b|typographical\s+errors\s+corrected")
_THE_END = _pattern(rf"(?:the\s+end|finis){_ENDS}")
_END_OF_PART = re.compile(r"END OF (?:THE )?(?:\w+ )?(?:VOL|BOOK|PART|ACT|CHAPTER)\b.{0,20}$", re.IGNORECASE)
_CREDIT = _pattern(
    r"(?:produced|transcribed|prepared|scanned|digiti[sz]ed)\s+(?:by|from)\s+(?:(?-i:[A-Z])|the\s+online|images)"
    r"|(?:this\s+)?e-?(?:text|book)\s"
    r"|(?:title|author|translator|illustrator|release\s+date|language):|copyright\W{1,5}(?:\d|c\W|by\s)"
    r"|all\s+rights\s+reserved|first\s+published\s|note:\s+project\s+gutenberg"
)
_BYLINE = re.compile(r"[_*]?(?:(?:[A-Z]\w+ )?(?:by|By|BY)|Author of)[_*]?(?:\s+(?P<name>.+))?$", re.DOTALL)
_DEDICATION = re.compile(
    r"\W{0,3}(?:To|For)\s+(?:my|our)\s+(?:dear|beloved|friend|wife|husband|mother|father|sister|brother|child)"
    r"|.*\b(?:book|volume|story|tale|work|narrative|pages)\b.*\b(?:dedicated|inscribed)\b",
    re.DOTALL | re.IGNORECASE,
)
_PAGE_NUMBER = re.compile(r"(?:\.\s?\.|\s\s)\s?\d{1,4}$")
_OPENING = re.compile("pro|pre|in[dt]", re.IGNORECASE)  # a prologue, not an epilogue
_LETTER = re.compile(r"[^\W_]")


def is_apparatus_heading(text: str) -> bool:
    return len(text) < 90 and bool(_APPARATUS.match(text) or _CONTENTS.match(text) or _THE_END.match(text))


def without_notes(blocks: Sequence[Block]) -> list[Block]:
    """Leave out rows of stars, illustrations and other bracketed notes, and whatever follows "The End"."""
    kept: list[Block] = []
    skip_to = 0
    for index, block in enumerate(blocks):
        text = block.text
        if index < skip_to or block.aside or not _LETTER.search(text):
            continue
        is_end = _THE_END.match(text) and is_title(text)
        if (is_end or _TRANSCRIBER.match(text)) and kept and _is_back_matter(blocks, index):
            break
        if _TRANSCRIBER.match(text) and is_title(text) and index + 1 < len(blocks):
            skip_to = index + 1 + (not parse_heading(blocks[index + 1].text))
        elif _NOTE.match(text):
            skip_to = _note_end(blocks, index)
            if skip_to > index:
                continue
        if not (is_end or _TRANSCRIBER.match(text) or (_END_OF_PART.match(text) and is_title(text))):
            kept.append(block)
    return kept


def _is_back_matter(blocks: Sequence[Block], index: int) -> bool:
    start, end = blocks[0].start, blocks[-1].end
    if blocks[index].start < start + BACK * (end - start):
        return False
    labels = (parse_heading(block.text) for block in blocks[index + 1 :])
    return not any(label and label.kind in ("chapter", "named") for label in labels)


def _note_end(blocks: Sequence[Block], first: int) -> int:
    """The block after a bracketed note, or `first` if story follows the note within its block."""
    depth = 0
    for index, block in enumerate(blocks[first : first + 8], first):
        depth += block.text.count("[") - block.text.count("]")
        if depth <= 0:
            if index > first and (label := parse_heading(block.text)) and label.kind:
                return index  # the picture holds the chapter's heading
            return index + 1 if block.text.rstrip("_.").endswith("]") else first
    return first


def without_contents(blocks: Sequence[Block]) -> list[Block]:
    """Leave out tables of contents and lists of illustrations, with or without their own heading."""
    kept: list[Block] = []
    index, is_front = 0, True
    while index < len(blocks):
        text = blocks[index].text
        stop = index
        if _CONTENTS.match(text) and is_title(text.partition("\n")[0]):
            stop = _contents_end(blocks, index)
            if blocks[index].start - blocks[0].start < min(3_000, (blocks[-1].end - blocks[0].start) / 20):
                # The story never comes before its contents.
                kept = [block for block in kept if is_title(block.text) and not has_speech(block.text)]
        elif is_front and _lists_headings(text):
            stop = index + 1
        elif is_front and (label := parse_heading(text)) and label.number:
            stop, is_front = _repeated_at(blocks, index), False
        if stop == index:
            kept.append(blocks[index])
        index = max(stop, index + 1)
    return kept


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
    unfinished = all(len(line) < 60 and line.rstrip("\"”’'_")[-1:].isalnum() for line in lines)
    return unfinished or listed > len(lines) / 2


def _is_in_list(blocks: Sequence[Block], index: int) -> bool:
    """Whether a block is an entry, or is short and has entries after it."""
    if _is_entry(blocks[index].text):
        return True
    after = [_is_entry(block.text) for block in blocks[index + 1 : index + 5]]
    return len(blocks[index].text) < 60 and not parse_heading(blocks[index - 1].text) and sum(after) > 2


def _contents_end(blocks: Sequence[Block], heading: int) -> int:
    """The block after a list: its entries run up to prose, less the headings that open that prose."""
    stop = heading + 1
    while stop < len(blocks) and _is_in_list(blocks, stop):
        if (label := parse_heading(blocks[stop].text)) and label.number == 1:
            stop = max(stop, _repeated_at(blocks, stop) - 1)
        stop += 1
    if stop == len(blocks):
        return stop if heading else 0
    opening = range(max(heading + 1, stop - 6), stop)
    opens = [index for index in opening if _opens_story(blocks[index].text)]
    kinds: dict[str, int] = {}
    for index in opens:  # of two headings of a kind, the earlier is an entry
        label = parse_heading(blocks[index].text)
        kinds[label.kind if label and label.number else "named"] = index
    if len(kinds) > 1:
        kinds.pop("named", None)
    return min(kinds.values(), default=stop - (stop > heading + 2 and is_display(blocks[stop - 1].text)))


def _opens_story(text: str) -> bool:
    label = parse_heading(text)
    if label and label.kind == "named":
        return bool(_OPENING.search(label.words))
    return label.number == 1 and not _lists_headings(text) if label else is_apparatus_heading(text)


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
            numbers.append(label[:2])
            last = index
        elif not _is_entry(block.text):
            between += len(block.text)
        if block.end - blocks[last].end > LONGEST_ENTRY:
            break
    rest = blocks[-1].end - blocks[last].end
    if len(numbers) < 2 or rest < 10 * between:
        return first
    later = {label.number for block in blocks[last + 1 :] if (label := parse_heading(block.text))}
    if numbers[-1][1] == 1 or not {1, numbers[-1][1]} <= later:
        return first
    has_summary = not parse_heading(blocks[last - 1].text) and not parse_heading(blocks[last + 1].text)
    return last + 1 + (has_summary and len(blocks[last + 1].text) < LONGEST_ENTRY)


def apparatus(blocks: Sequence[Block], chapter_starts: Sequence[int]) -> set[int]:
    """The blocks of prefaces, indexes and the like, before the first chapter or after the last."""
    found: set[int] = set()
    if not chapter_starts:
        return found
    starts = set(chapter_starts)
    story = [index for index in chapter_starts if not is_apparatus_heading(blocks[index].text)] or [0]
    length = blocks[-1].end - blocks[0].start
    for first, block in enumerate(blocks):
        if story[0] < first <= story[-1] or not (is_apparatus_heading(block.text) and is_title(block.text)):
            continue
        stop = first + 1
        while stop < len(blocks) and stop not in starts and not is_apparatus_heading(blocks[stop].text):
            if stop > first + 1 and first < story[0] and is_display(blocks[stop].text):
                break
            stop += 1
        if blocks[stop - 1].end - block.start < (1 - BACK) * length:
            found.update(range(first, stop))
    return found


def title_page(blocks: Sequence[Block], first_chapter: int | None) -> set[int]:
    """The blocks that give the title, the author, the printer, the dedication and the credits."""
    found = set()
    if first_chapter is None:
        is_shouted = all(block.text.isupper() for block in blocks)
        for index, block in enumerate(blocks[:-1]):
            if is_shouted or not _is_title_matter(block):
                break
            found.add(index)
        return found
    prose = 0
    for index, block in enumerate(blocks[:first_chapter]):
        text = block.text
        is_notice = _DEDICATION.match(text[:400]) or (is_title(text) and not has_speech(text))
        if _is_title_matter(block) or (is_notice and len(text) < 400 and not block.speaker):
            found.add(index)
        elif (prose := prose + len(text)) > LONGEST_ENTRY * 2:  # an untitled prologue has begun
            break
    return found


def _is_title_matter(block: Block) -> bool:
    text = block.text
    if block.speaker or len(text) > 600:
        return False
    byline = _BYLINE.match(text)
    is_byline = byline and (not byline["name"] or is_title(byline["name"]))
    return bool(block.level or is_display(text) or is_byline or _CREDIT.match(text))
