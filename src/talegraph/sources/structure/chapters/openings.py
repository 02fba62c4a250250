"""From a book's headings to its chapters, each with a title that tells it from the others."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from talegraph.english.publishing.headings import DIVISIONS
from talegraph.records.document import Chapter
from talegraph.sources.manuscript import Block
from talegraph.sources.structure.chapters.headings import Heading, Label, tidy_title

LONGEST_EPIGRAPH = 1_200  # characters between "Book II" and its first chapter


class Opening(NamedTuple):
    """Where a chapter starts, and the volume, book or part that it lies in."""

    start: int
    label: Label
    divisions: tuple[Label, ...]


def make_chapters(
    blocks: Sequence[Block], headings: Sequence[Heading], story: Sequence[bool]
) -> tuple[Chapter, ...]:
    """A chapter for each heading with story below it. `story` says which blocks are story."""
    openings = list(_openings(blocks, headings, story))
    if not openings:
        return ()
    numbers = [(heading.label.kind, heading.label.number) for heading in headings if heading.label.number]
    numbers_restart = len(set(numbers)) < len(numbers)
    last = max(block.end for block, told in zip(blocks, story) if told)
    ends = [*(opening.start for opening in openings[1:]), last]
    return tuple(
        Chapter(_title(opening, numbers_restart), opening.start, end) for opening, end in zip(openings, ends)
    )


def _openings(
    blocks: Sequence[Block], headings: Sequence[Heading], story: Sequence[bool]
) -> Iterator[Opening]:
    """A heading such as "Book II" goes with the chapter that it opens."""
    prose_before = [0, *accumulate(len(block.text) if told else 0 for block, told in zip(blocks, story))]
    divisions: list[Label] = []
    start = None  # of the divisions that are waiting for their first chapter
    for heading, after in zip(headings, [*headings[1:], None]):
        label, here = heading.label, blocks[heading.first].start
        prose = prose_before[after.first if after else len(blocks)] - prose_before[heading.first]
        if label.kind in DIVISIONS:
            kinds = [division.kind for division in divisions]
            if label.kind in kinds:
                del divisions[kinds.index(label.kind) :]
            if after and after.label.kind != label.kind and prose < LONGEST_EPIGRAPH:
                divisions.append(label)
                start = here if start is None else start
                continue
        if prose:
            yield Opening(here if start is None else start, label, tuple(divisions))
            start = None


def _title(opening: Opening, with_divisions: bool) -> str:
    label = opening.label
    own = ". ".join(part for part in (label.words, tidy_title(label.title)) if part) or label.title
    divisions = opening.divisions if with_divisions and label.number else ()
    return ", ".join([*(division.words for division in divisions), own])
