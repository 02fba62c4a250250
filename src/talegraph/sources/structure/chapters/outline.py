"""Choosing, among the blocks that could be headings, those that start chapters.

Three things are weighed. A bare number must continue a count. A heading must have prose below it, which is
what a table of contents lacks. And a book whose chapters have no numbers must show a habit of titles.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from talegraph.english.publishing.headings import DIVISIONS, POINT_OF_VIEW
from talegraph.sources.manuscript import Block
from talegraph.sources.structure.chapters.headings import (
    ORNAMENTS,
    Heading,
    Label,
    is_display,
    is_summary,
    is_title,
    parse_heading,
)
from talegraph.sources.structure.lines import SENTENCE_ENDS
from talegraph.sources.structure.matter.sections import section_named

SHORTEST_TITLED_CHAPTER = 1_500  # these lengths are in characters
LONGEST_TITLE_PAGE = 3_000
LONGEST_BARE_TITLE = 80
LONGEST_LIST_ITEM = 500
LONGEST_LIST_GAP = 10  # between the lines of a list of titles
RECENT_RUNS = 8  # the counts that a number is tried against

_NAME = re.compile(rf"(?P<first>[A-Z][^\W\d_]+)(?: [A-Z][\w-]+)??(?P<view>{POINT_OF_VIEW})?")
_ORNATE = re.compile(rf"0\d|\d+\s*[{ORNAMENTS}]")  # no list numbers its items so
_MESSAGE = re.compile(r"[<@]|[A-Z][a-z]+: ")  # a line of a chat can have the capitals of a title


def find_headings(blocks: Sequence[Block]) -> tuple[list[Heading], set[int]]:
    """The headings that divide the story, and the blocks that hold headings of any rank."""
    parsed = {index: parse_heading(block.text) for index, block in enumerate(blocks) if not block.speaker}
    labels = {index: label for index, label in parsed.items() if label}
    marked = {index for index, block in enumerate(blocks) if block.level}
    if given := [index for index, block in enumerate(blocks) if block.opens_chapter]:
        headings = [Heading(index, index + 1, label) for index, label in _titled(given, blocks).items()]
        return headings, marked | {index for index, label in labels.items() if label.kind in DIVISIONS}
    worded = _outermost({index: label for index, label in labels.items() if label.kind})
    numbers = {index: label for index, label in labels.items() if not label.kind}
    bare, sections = _bare_numbers(_with_first(numbers, blocks), blocks)
    chosen = _choose(blocks, worded, bare)
    headings = _with_titles(blocks, chosen)
    headings = [heading for heading in headings if not _is_only_a_sentence(heading, chosen, blocks)]
    used = {index for heading in headings for index in range(heading.first, heading.stop)}
    return headings, used | marked | sections | {index for index, label in bare.items() if not label.title}


def _choose(blocks: Sequence[Block], worded: dict[int, Label], bare: dict[int, Label]) -> dict[int, Label]:
    """Worded headings such as "Chapter 2" come first, then bare numbers, marked headings and titles."""
    chapters = sum(_is_chapter(label) for label in worded.values())
    restarts = sum(label.number == 1 for label in bare.values())
    bare_are_sections = chapters > 1 and (restarts > 1 or chapters >= len(bare))
    numbered = worded if bare_are_sections else worded | bare
    chosen = _marked(blocks, numbered) | numbered
    if sum(label.kind != "named" for label in chosen.values()) < 2:
        chosen = (_unnumbered(blocks) or _narrators(blocks)) | chosen
    is_lone_title = len(chosen) == 1 and not chapters and not any(label.number for label in worded.values())
    return {} if is_lone_title else chosen


def _is_chapter(label: Label) -> bool:
    return label.kind not in (*DIVISIONS, "named")


def _is_only_a_sentence(heading: Heading, labels: dict[int, Label], blocks: Sequence[Block]) -> bool:
    """With nothing below it, "Part one: they met at the mill." is the story itself."""
    is_empty = not _is_free(heading.stop, blocks, labels)
    title = heading.label.title
    return is_empty and title.endswith(".") and not is_title(title) and not blocks[heading.first].level


def _outermost(worded: dict[int, Label]) -> dict[int, Label]:
    """In a book of chapters, "Letter 2" or "Day 3" between two of them heads only a passage."""
    chapters = [index for index, label in worded.items() if label.kind == "chapter"] or [0]
    kinds = (*DIVISIONS, "chapter", "named")
    return {
        i: label for i, label in worded.items() if label.kind in kinds or not chapters[0] < i < chapters[-1]
    }


def _with_first(bare: dict[int, Label], blocks: Sequence[Block]) -> dict[int, Label]:
    """In "I RAIN" the first word could be a pronoun, but not where "II SNOW" is the next heading."""
    firsts, previous = {}, -1
    for index, label in bare.items():
        if label.words == "II" and label.title and (previous < 0 or bare[previous].number != 1):
            for above in range(index - 1, previous, -1):
                if blocks[above].text.startswith("I ") and blocks[above].text.isupper():
                    firsts[above] = Label("", 1, "I", blocks[above].text[2:])
                    break
        previous = index
    return dict(sorted((bare | firsts).items()))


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
        if run := _run_continued(label, runs, bare):
            run.append(index)
        else:
            runs.append([index])
    # Two numbers make a count if they start it; elsewhere it takes three.
    kept = [run for run in runs if len(run) >= (2 if bare[run[0]].number == 1 else 3)]
    return {index: bare[index] for run in kept if not _is_list(run, bare, blocks) for index in run}


def _run_continued(label: Label, runs: list[list[int]], bare: dict[int, Label]) -> list[int] | None:
    """Of the last two counts in the same kind of numeral, the one that this is next in, or next but one."""
    if label.number <= 1:
        return None
    recent = reversed(runs[-RECENT_RUNS:])
    alike = [run for run in recent if bare[run[0]].words.isdigit() == label.words.isdigit()][:2]
    return next(
        (run for step in (1, 2) for run in alike if bare[run[-1]].number + step == label.number), None
    )


def _is_list(run: list[int], bare: dict[int, Label], blocks: Sequence[Block]) -> bool:
    between = median(blocks[after].start - blocks[index].end for index, after in pairwise(run))
    titles = [
        bare[index].title for index in run if not (blocks[index].level or _ORNATE.match(blocks[index].text))
    ]
    are_titles = all(not title or is_title(title) for title in titles)
    return between < (LONGEST_LIST_GAP if are_titles else LONGEST_LIST_ITEM)


def _titled(indices: Sequence[int], blocks: Sequence[Block]) -> dict[int, Label]:
    return {index: Label("title", 0, "", blocks[index].text) for index in indices}


def _marked(blocks: Sequence[Block], numbered: dict[int, Label]) -> dict[int, Label]:
    """The format's own headings, down to the level at which it has its chapters."""
    marked = [index for index, block in enumerate(blocks) if block.level]
    levels = Counter(blocks[index].level for index, label in numbered.items() if _is_chapter(label))
    if levels.total() > 1:
        level = levels.most_common(1)[0][0]
        first = blocks[min(numbered)].start
        marked = [index for index in marked if blocks[index].level <= level and index - 1 not in numbered]
        marked = [index for index in marked if not 0 < first - blocks[index].start < LONGEST_TITLE_PAGE]
        # A chapter's subheadings can share its level, but then they outnumber it.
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
        if len(block.text) < LONGEST_BARE_TITLE
        and "\n" not in block.text
        and not block.speaker
        and is_display(block.text)
        and not section_named(block)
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


def _narrators(blocks: Sequence[Block]) -> dict[int, Label]:
    """Where narrators take turns from the start, each turn is headed by a name, however short it is."""
    names = {
        index: name
        for index, (block, below) in enumerate(pairwise(blocks))
        if (name := _NAME.fullmatch(block.text)) and not (block.speaker or section_named(block))
        if below.text.endswith(SENTENCE_ENDS) and not is_title(below.text)
    }
    if len(names) < 2 or not all(is_title(block.text) for block in blocks[: min(names)]):
        return {}
    turns = [
        set(re.findall(r"\w+", " ".join(block.text for block in blocks[first + 1 : stop])))
        for first, stop in pairwise([*names, len(blocks)])
    ]
    words = set[str]().union(*turns)
    people = sum(
        bool(name["view"]) or (name["first"].title() in words and name["first"].lower() not in words)
        for name in names.values()
    )
    is_first_person = 2 * sum("I" in turn for turn in turns) > len(turns)
    return _titled(list(names), blocks) if is_first_person and 2 * people >= len(names) else {}


def _with_titles(blocks: Sequence[Block], labels: dict[int, Label]) -> list[Heading]:
    """Join each heading to the title below it. A title may look like prose where it has company."""
    below = {
        index: blocks[index + 1]
        for index, label in labels.items()
        if not label.title and _is_free(index + 1, blocks, labels)
        if not (blocks[index + 1].speaker or _is_heading(blocks[index + 1].text))
    }
    sure = {index for index, block in below.items() if block.level or _is_sure_title(block.text)}
    likely = {
        i for i, block in below.items() if _may_be_title(block.text) and _is_free(i + 2, blocks, labels)
    }
    # A habit shows in most headings having a sure title, or nearly all a likely one.
    has_habit = len(sure) > max(2, len(below) / 2) or len(likely) > max(4, 0.9 * len(below))
    titled = sure | likely if has_habit else sure
    return [
        Heading(index, index + 2, label._replace(title=blocks[index + 1].text))
        if index in titled
        else Heading(index, index + 1, label)
        for index, label in sorted(labels.items())
    ]


def _is_sure_title(text: str) -> bool:
    return is_display(text) and not _MESSAGE.match(text)


def _is_heading(text: str) -> bool:
    """A title can start with a number that counts nothing, as "12 Mill Lane" does."""
    label = parse_heading(text)
    return label is not None and bool(label.kind or not label.title)


def _is_free(index: int, blocks: Sequence[Block], labels: dict[int, Label]) -> bool:
    """Whether there is such a block, and it is not a heading."""
    return index < len(blocks) and index not in labels


def _may_be_title(text: str) -> bool:
    is_unfinished_line = len(text) < LONGEST_BARE_TITLE and text.rstrip("_*")[-1:].isalnum()
    return is_title(text) or is_summary(text) or is_unfinished_line
