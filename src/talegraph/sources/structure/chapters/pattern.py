"""Headings of the user's own, given as a regular expression."""

import re
from collections.abc import Iterator, Sequence

from talegraph.sources.manuscript import Block
from talegraph.sources.structure.chapters.headings import LONGEST_TITLE, is_title

_LINE = re.compile(r"\S(?:.*\S)?")


def with_headings_matching(pattern: str, blocks: Sequence[Block], text: str) -> list[Block]:
    """Each line that matches becomes a block that opens a chapter, and no other block does."""
    heading = re.compile(pattern)
    found = [part for block in blocks for part in _cut_at_headings(block, heading)]
    # A line such as "* * *" is in no block of a plain text.
    edges = [0, *(edge for block in _in_text(found) for edge in (block.start, block.end)), len(text)]
    for start, end in zip(edges[::2], edges[1::2]):
        lines = _LINE.finditer(text, start, end)
        found += (_heading(line[0], line.start()) for line in lines if _matches(heading, line[0]))
    if not any(block.opens_chapter for block in found):
        return list(blocks)
    return sorted(found, key=lambda block: block.start)


def matches_a_line(pattern: str, text: str) -> bool:
    heading = re.compile(pattern)
    return any(_matches(heading, line[0]) for line in _LINE.finditer(text))


def _in_text(blocks: Sequence[Block]) -> list[Block]:
    return sorted((block for block in blocks if not block.is_cut), key=lambda block: block.start)


def _heading(text: str, start: int) -> Block:
    return Block(text, start, level=1, opens_chapter=True)


def _matches(heading: re.Pattern[str], line: str) -> bool:
    r"""A title may follow the match, but not the rest of a sentence: `Log \d` is not "Log 4 was lost."."""
    if len(line) > LONGEST_TITLE or not (match := heading.match(line)):
        return False
    rest = line[match.end() :]
    return (
        not re.search(r"[^\W\d_]", rest) or is_title(line) or not re.match(r"\w*,? +[a-z]|.*[.!?]\W*$", rest)
    )


def _cut_at_headings(block: Block, heading: re.Pattern[str]) -> Iterator[Block]:
    if block.aside:
        yield block
        return
    start = 0
    for line in _LINE.finditer(block.text):
        if _matches(heading, line[0]):
            yield from _between(block, start, line.start())
            yield _heading(line[0], block.start + line.start())
            start = line.end()
    yield from _between(block, start, len(block.text))


def _between(block: Block, start: int, end: int) -> Iterator[Block]:
    if text := block.text[start:end].strip():
        yield block._replace(
            text=text, start=block.start + block.text.index(text, start), opens_chapter=False
        )
