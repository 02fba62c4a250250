"""Choosing, among the blocks that could be headings, those that start chapters.

Three things are weighed. A bare number must continue a count. A heading must have prose below it, which is
what a table of contents lacks. And a book whose chapters have no numbers must show a habit of titles.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from talegraph.records.document import Chapter
from talegraph.sources.headings import DIVISIONS, Label, is_display, is_summary, is_title, parse_heading
from talegraph.sources.manuscript import Block
from talegraph.sources.matter import is_apparatus_heading

LONGEST_EPIGRAPH = 1_200  # characters between "Book II" and its first chapter
SHORTEST_TITLED_CHAPTER = 1_500


class Heading(NamedTuple):
    """The blocks from `first` up to `stop` hold a label and its title."""

    first: int
    stop: int
    label: Label


def find_headings(blocks: Sequence[Block]) -> tuple[list[Heading], set[int]]:
    """The headings that divide the story, and the blocks that hold headings of any rank."""
    labels = {
        index: label
        for index, block in enumerate(blocks)
        if not block.speaker and (label := parse_heading(block.text))
    }
    bare, sections = _bare_numbers(
        {index: label for index, label in labels.items() if not label.kind}, blocks
    )
    worded = _outermost({index: label for index, label in labels.items() if label.kind})
    chapters = sum(label.kind not in (*DIVISIONS, "named") for label in worded.values())
    restarts = sum(label.number == 1 for label in bare.values())
    are_sections = chapters > 1 and (restarts > 1 or chapters >= len(bare))
    numbered = worded if are_sections else worded | bare
    chosen = _marked(blocks, numbered) | numbered
    if sum(label.kind != "named" for label in chosen.values()) < 2:
        chosen = _unnumbered(blocks) | chosen
    if len(chosen) == 1 and not any(label.number for label in worded.values()) and not chapters:
        chosen = {}
    headings = _with_titles(blocks, chosen)
    headings = [heading for heading in headings if not _is_only_a_sentence(heading, chosen, blocks)]
    used = {index for heading in headings for index in range(heading.first, heading.stop)}
    marked = {index for index, block in enumerate(blocks) if block.level}
    return headings, used | marked | sections | {index for index, label in bare.items() if not label.title}


def _is_only_a_sentence(heading: Heading, labels: dict[int, Label], blocks: Sequence[Block]) -> bool:
    """With nothing below it, "Part one: they met at the mill." is the story itself."""
    is_empty = heading.stop in labels or heading.stop == len(blocks)
    title = heading.label.title
    return is_empty and title.endswith(".") and not is_title(title) and not blocks[heading.first].level


def _outermost(worded: dict[int, Label]) -> dict[int, Label]:
    """In a book of chapters, "Letter 2" or "Day 3" between two of them heads only a passage."""
    chapters = [index for index, label in worded.items() if label.kind == "chapter"] or [0]
    kinds = (*DIVISIONS, "chapter", "named")
    return {
        i: label for i, label in worded.items() if label.kind in kinds or not chapters[0] < i < chapters[-1]
    }


def _bare_numbers(bare: dict[int, Label], blocks: Sequence[Block]) -> tuple[dict[int, Label], set[int]]:
    """Those that can be chapters, and the untitled ones that number sections within titled chapters."""
    titled = _counted({index: label for index, label in bare.items() if label.title}, blocks)
    untitled = _counted({index: label for index, label in bare.items() if not label.title}, blocks)
    if titled and untitled and min(titled) < min(untitled) < max(titled):
        return titled, set(untitled)
    return _counted(bare, blocks), set()


def _counted(bare: dict[int, Label], blocks: Sequence[Block]) -> dict[int, Label]:
    """The bare numbers that count upwards, unless they number the items of a list."""
    runs: list[list[int]] = []
    for index, label in bare.items():
        alike = [run for run in runs[:-9:-1] if bare[run[0]].words.isdigit() == label.words.isdigit()][:2]
        steps = [(label.number - bare[run[-1]].number, run) for run in alike]
        run = next((run for wanted in (1, 2) for step, run in steps if step == wanted), None)
        if run and label.number > 1:
            run.append(index)
        else:
            runs.append([index])
    kept = [run for run in runs if len(run) > (1 if bare[run[0]].number == 1 else 2)]
    return {index: bare[index] for run in kept if not _is_list(run, bare, blocks) for index in run}


def _is_list(run: list[int], bare: dict[int, Label], blocks: Sequence[Block]) -> bool:
    between = median(blocks[after].start - blocks[index].end for index, after in pairwise(run))
    titles = [bare[index].title for index in run if not blocks[index].level]
    return between < (10 if all(not title or is_title(title) for title in titles) else 500)


def _titled(indices: Sequence[int], blocks: Sequence[Block]) -> dict[int, Label]:
    return {index: Label("title", 0, "", blocks[index].text) for index in indices}


def _marked(blocks: Sequence[Block], numbered: dict[int, Label]) -> dict[int, Label]:
    """The format's own headings, down to the level at which it has its chapters."""
    marked = [index for index, block in enumerate(blocks) if block.level]
    levels = Counter(
        blocks[index].level for index, label in numbered.items() if label.kind not in (*DIVISIONS, "named")
    )
    if levels.total() > 1:
        level = levels.most_common(1)[0][0]
        # A chapter's subheadings can share its level, but then they outnumber it.
        marked = [index for index in marked if blocks[index].level <= level and index - 1 not in numbered]
        first = blocks[min(numbered)].start
        marked = [
            i for i in marked if not 0 < first - blocks[i].start < 2 * SHORTEST_TITLED_CHAPTER
        ]  # title page
        return _titled(marked, blocks) if len(marked) < 2 * len(numbered) else {}
    above_prose = Counter(
        blocks[index].level
        for index in marked
        if index + 1 < len(blocks) and not 0 < blocks[index + 1].level <= blocks[index].level
    )
    level = min((level for level, count in above_prose.items() if count > 1), default=0)
    return _titled([index for index in marked if blocks[index].level <= level], blocks)


def _unnumbered(blocks: Sequence[Block]) -> dict[int, Label]:
    """Titles without numbers, as in a book of tales. The best evidence is more space above them."""
    titles = [
        index
        for index, block in enumerate(blocks[:-1])
        if len(block.text) < 80
        and "\n" not in block.text
        and not block.speaker
        and is_display(block.text)
        and not is_apparatus_heading(block.text)
        and not blocks[index + 1].text[0].islower()
    ]
    gaps = [0, *(below.start - above.end for above, below in pairwise(blocks))]
    usual_gap = median(gaps)
    spaced = [index for index in titles if not index or gaps[index] > usual_gap]
    for found in (spaced, [index for index in titles if blocks[index].text.isupper()]):
        ends = [*(blocks[index].start for index in found[1:]), blocks[-1].end] if found else []
        long = sum(end - blocks[index].end >= SHORTEST_TITLED_CHAPTER for index, end in zip(found, ends))
        if long >= max(2, len(found) / 2):
            return _titled(found, blocks)
    return {}


def _with_titles(blocks: Sequence[Block], labels: dict[int, Label]) -> list[Heading]:
    """Join each heading to the title below it. A title may look like prose where it has company."""
    untitled = [
        index
        for index, label in labels.items()
        if not label.title and index + 1 < len(blocks) and index + 1 not in labels
    ]
    below = {index: blocks[index + 1] for index in untitled}
    below = {
        index: block for index, block in below.items() if not (block.speaker or parse_heading(block.text))
    }
    sure = {index for index, block in below.items() if block.level or is_display(block.text)}
    likely = {index for index, block in below.items() if _may_be_title(block.text)}
    likely &= {index for index in below if index + 2 < len(blocks) and index + 2 not in labels}
    has_habit = len(sure) > max(2, len(below) / 2) or len(likely) > max(4, 0.9 * len(below))
    titled = sure | likely if has_habit else sure
    return [
        Heading(index, index + 2, label._replace(title=blocks[index + 1].text))
        if index in titled
        else Heading(index, index + 1, label)
        for index, label in sorted(labels.items())
    ]


def _may_be_title(text: str) -> bool:
    return is_title(text) or is_summary(text) or (len(text) < 80 and text.rstrip("_*")[-1:].isalnum())


def make_chapters(
    blocks: Sequence[Block], headings: Sequence[Heading], story: Sequence[bool]
) -> tuple[Chapter, ...]:
    """A chapter for each heading with story below it. "Book II" goes with the chapter that it opens."""
    prose = [0, *accumulate(len(block.text) * told for block, told in zip(blocks, story))]
    starts: list[int] = []
    titles: list[tuple[str, str]] = []
    divisions: list[Label] = []
    opened = None
    for heading, after in zip(headings, [*headings[1:], None]):
        label = heading.label
        below = prose[after.first if after else len(blocks)] - prose[heading.first]
        opens = after is not None and after.label.kind != label.kind and below < LONGEST_EPIGRAPH
        if label.kind in DIVISIONS:
            kinds = [*(division.kind for division in divisions), label.kind]
            divisions[kinds.index(label.kind) :] = [label] if opens else []
        if opens and label.kind in DIVISIONS:
            opened = blocks[heading.first].start if opened is None else opened
        elif below:
            starts.append(blocks[heading.first].start if opened is None else opened)
            within = divisions if label.number else []
            titles.append(("".join(f"{division.words}, " for division in within), _title(label)))
            opened = None
    if not starts:
        return ()
    numbers = [heading.label[:2] for heading in headings if heading.label.number]
    restarts = len(set(numbers)) < len(numbers)
    last = max(block.end for block, told in zip(blocks, story) if told)
    return tuple(
        Chapter(within * restarts + title, start, end)
        for (within, title), start, end in zip(titles, starts, [*starts[1:], last])
    )


def _title(label: Label) -> str:
    return ". ".join(part for part in (label.words, tidy_title(label.title)) if part)


def tidy_title(title: str) -> str:
    """A title on one line, without marks of emphasis or a full stop."""
    return re.sub(r"(?<!\.)\.$", "", " ".join(title.replace("_", "").strip("*#=").split()))
