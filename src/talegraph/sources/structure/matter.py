"""Front matter, back matter and editors' notes: what is printed in a book without being its story.

Losing story is worse than reading a preface, so prose is left out only under a heading that says what it
is, or where its wording and its place both give it away.
"""

import re
from collections.abc import Sequence

from talegraph.sources.manuscript import Block
from talegraph.sources.structure.headings import has_speech, is_display, is_title, parse_heading

BACK = 0.9  # back matter starts after this share of a book
LONGEST_NOTE = 8  # blocks
LONGEST_APPARATUS_HEADING = 90  # the other lengths are in characters
LONGEST_DEDICATION = 400
LONGEST_CREDIT = 600
MOST_TITLE_PAGE_PROSE = 1_200  # more than this is an untitled prologue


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
_LETTER = re.compile(r"[^\W_]")


def is_apparatus_heading(text: str) -> bool:
    is_short = len(text) < LONGEST_APPARATUS_HEADING
    return is_short and any(heading.match(text) for heading in (_APPARATUS, _CONTENTS, _THE_END))


def is_contents_heading(text: str) -> bool:
    return bool(_CONTENTS.match(text))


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
            skip_to = index + 1 if parse_heading(blocks[index + 1].text) else index + 2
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
    for index, block in enumerate(blocks[first : first + LONGEST_NOTE], first):
        depth += block.text.count("[") - block.text.count("]")
        if depth <= 0:
            if index > first and (label := parse_heading(block.text)) and label.kind:
                return index  # the picture holds the chapter's heading
            return index + 1 if block.text.rstrip("_.").endswith("]") else first
    return first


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
        is_notice = len(text) < LONGEST_DEDICATION and (
            _DEDICATION.match(text) or (is_title(text) and not has_speech(text))
        )
        if _is_title_matter(block) or (is_notice and not block.speaker):
            found.add(index)
        elif (prose := prose + len(text)) > MOST_TITLE_PAGE_PROSE:
            break
    return found


def _is_title_matter(block: Block) -> bool:
    text = block.text
    if block.speaker or len(text) > LONGEST_CREDIT:
        return False
    byline = _BYLINE.match(text)
    is_byline = byline and (not byline["name"] or is_title(byline["name"]))
    return bool(block.level or is_display(text) or is_byline or _CREDIT.match(text))
