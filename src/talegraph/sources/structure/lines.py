"""From the lines of a plain text to its blocks.

Blank lines always part blocks. A single line end does so in a text that has a paragraph a line, and in a
hard-wrapped text that marks its paragraphs only by an indent or a short last line.
"""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from talegraph.sources.manuscript import Block
from talegraph.sources.structure.chapters.headings import is_title, parse_heading
from talegraph.sources.structure.plays import is_play

SENTENCE_ENDS = tuple(".!?…\"”’'»_*)]")
PARAGRAPH_ENDS = (*SENTENCE_ENDS, ":", "—", "--")
OPENING_MARKS = tuple("\"“‘'«—")
LONGEST_TITLE_LINE = 45  # these lengths are in characters
LONGEST_HEADING_LINE, LONGEST_LINE_BELOW_HEADING = 60, 50
RAGGED_MARGIN = 6  # how far short of the width a wrapped line may stop
DOUBLE_SPACED_SHARE = 0.3  # of lines that carry on a sentence after a blank line
WRAPPED_SHARE = 0.4  # of the text in lines that stop inside a sentence
UNSPACED_SHARE = 0.4  # paragraphs without a blank line above, for each with one
_BLANKS = "".join(
    map(chr, [*range(0x21), 0x85, 0xA0, *range(0x2000, 0x200C), 0x202F, 0x205F, 0x3000, 0xFEFF])
)


class Line(NamedTuple):
    text: str
    start: int
    indent: int
    gap: int  # line ends since the line before


def find_blocks(text: str, start: int, end: int) -> list[Block]:
    lines = find_lines(text, start, end)
    blank = 3 if _is_double_spaced(lines) else 2
    starts = {index for index, line in enumerate(lines) if line.gap >= blank or not index}
    blocks = _cut(text, lines, starts)
    if len(starts) == len(lines) or is_play(blocks):
        return blocks
    more = _unspaced_starts(lines, starts) | _around_headings(lines, starts)
    return _cut(text, lines, starts | more) if more else blocks


def find_lines(text: str, start: int, end: int) -> list[Line]:
    lines, gap = [], 0
    for line in text[start:end].split("\n"):
        gap += 1
        if (ink := line.strip(_BLANKS)) and ink.strip("=-*_~ "):  # a rule parts blocks as a blank line does
            indent = line.index(ink[0])
            lines.append(Line(ink, start + indent, indent, gap))
            gap = 0
        start += len(line) + 1
    return lines


def _cut(text: str, lines: list[Line], starts: set[int]) -> list[Block]:
    edges = [(lines[first], lines[stop - 1]) for first, stop in pairwise([*sorted(starts), len(lines)])]
    return [Block(text[first.start : last.start + len(last.text)], first.start) for first, last in edges]


def runs_over(above: str, below: str) -> bool:
    """Whether a sentence plainly goes on from one line to the next."""
    return below[0].islower() and not above.endswith(SENTENCE_ENDS)


def _is_double_spaced(lines: list[Line]) -> bool:
    """Whether even the lines of one sentence have blank lines between them."""
    if any(line.gap == 1 for line in lines[1:]):
        return False
    broken = sum(runs_over(above.text, below.text) for above, below in pairwise(lines))
    return broken > DOUBLE_SPACED_SHARE * len(lines)


def _unspaced_starts(lines: list[Line], starts: set[int]) -> set[int]:
    """The lines that start a paragraph although no blank line is above them."""
    inner = [index for index in range(len(lines)) if index not in starts]
    above = [lines[index - 1].text for index in inner]
    if len(starts) == 1 and not any(line.text[0].islower() or "." in line.text for line in lines):
        return set(inner)  # notes or headlines, without punctuation
    if not _is_hard_wrapped(above):
        return {index for index in inner if not _runs_on(lines[index - 1].text, lines[index].text)}
    width = sorted(map(len, above))[len(above) * 3 // 4]  # the upper quartile
    margin = Counter(lines[index].indent for index in inner if lines[index].text[0].islower()).most_common(1)
    flush = margin[0][0] if margin else 0
    found = {
        index for index in inner if _ends_wrapped_paragraph(lines[index - 1], lines[index], width, flush)
    }
    # Where blank lines are the custom, these are verses and lists inside a paragraph.
    return found if len(found) > UNSPACED_SHARE * (len(starts) - 1) else set()


def _is_hard_wrapped(lines: list[str]) -> bool:
    unfinished = (text for text in lines if not text.endswith(SENTENCE_ENDS))
    broken = (text for text in unfinished if len(text) > LONGEST_TITLE_LINE or not is_title(text))
    return sum(map(len, broken)) >= WRAPPED_SHARE * sum(map(len, lines))


def _runs_on(above: str, below: str) -> bool:
    in_quotation = above.count('"') % 2 or above.count("“") > above.count("”")
    if in_quotation and not below.startswith(OPENING_MARKS) and ('"' in below or "”" in below):
        return below.count('"') % 2 == 1 or below.count("”") > below.count("“")
    return below[0].islower() or (above.endswith((",", ";")) and not below.startswith(OPENING_MARKS))


def _ends_wrapped_paragraph(above: Line, below: Line, width: int, flush: int) -> bool:
    if below.text[0].islower():
        return False
    had_room = len(above.text) + len(below.text.partition(" ")[0]) < width - RAGGED_MARGIN
    if not above.text.endswith(PARAGRAPH_ENDS):
        return had_room and is_title(above.text)
    new_speaker = above.text.endswith(('"', "”")) and below.text.startswith(('"', "“"))
    return had_room or new_speaker or below.indent > flush or parse_heading(below.text) is not None


def _around_headings(lines: list[Line], starts: set[int]) -> set[int]:
    """The lines that start a chapter's text directly below its heading."""
    found = set()
    for index in starts:
        below = index + 1
        if below in starts or below == len(lines) or len(lines[index].text) > LONGEST_HEADING_LINE:
            continue
        label = parse_heading(lines[index].text)
        if not label or (label.title and not label.kind):
            continue
        title = lines[below].text
        if not label.title and is_title(title) and len(title) < LONGEST_LINE_BELOW_HEADING:
            below += 1
        if below < len(lines) and not lines[below].text[0].islower() and not is_title(lines[below].text):
            found.add(below)
    return found
