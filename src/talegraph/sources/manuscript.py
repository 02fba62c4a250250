"""What every format is turned into: a text, cut into blocks that have not yet been told apart."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from talegraph.records.document import Stated

# Reasons for not reading a block that several formats give. Users are shown them.
CONTENTS, NOTES, COMMENTS, CAPTIONS = "contents", "notes", "comments", "captions"
FRONT_MATTER, BACK_MATTER, TITLE_PAGE = "front matter", "back matter", "title page"
AUTHORS_NOTES, DIRECTIONS, RUNNING_HEADS = "author's notes", "stage directions", "running heads"
HIDDEN, LICENCE = "hidden or deleted text", "licence"
MARKER = "marker"  # a speaker's cue or a row of stars, which is neither reported nor ever read


class Block(NamedTuple):
    """A paragraph, a heading or any other run of text that stands apart."""

    text: str
    start: int = 0
    level: int = 0  # of a heading that the format marks as one: 1 is the highest
    speaker: str = ""  # of the whole block, in a play
    aside: str = ""  # why it is not part of the story
    is_cut: bool = False  # an aside that is not even in the text
    opens_chapter: bool = False  # for certain, so that no other headings are looked for
    quotations: tuple[tuple[str, str], ...] = ()  # the speakers that markup names in prose, with their words

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class Manuscript:
    text: str
    blocks: Sequence[Block]
    title: str = ""
    loss: str = ""  # what could not be read
    stated: Stated = ()


def cut(text: str, reason: str) -> Block:
    return Block(text, aside=reason, is_cut=True)


def join_blocks(blocks: Iterable[Block], title: str = "") -> Manuscript:
    """Make a text for a format that has none of its own, with a blank line between blocks."""
    placed, start = [], 0
    for block in blocks:
        placed.append(block._replace(start=start))
        if not block.is_cut:
            start += len(block.text) + 2
    return Manuscript("\n\n".join(block.text for block in placed if not block.is_cut), placed, title)


def uncut(manuscript: Manuscript) -> Manuscript:
    """The manuscript with all its blocks in its text."""
    if not any(block.is_cut for block in manuscript.blocks):
        return manuscript
    whole = join_blocks(block._replace(is_cut=False) for block in manuscript.blocks)
    return replace(manuscript, text=whole.text, blocks=whole.blocks)
