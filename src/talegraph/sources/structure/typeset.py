"""From printed lines back to paragraphs, without running heads, page numbers or line-end hyphens."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, groupby, pairwise, takewhile
from statistics import median
from typing import NamedTuple

from talegraph.sources.manuscript import CONTENTS, NOTES, RUNNING_HEADS, Block, cut
from talegraph.sources.structure.chapters.headings import has_speech, is_title, parse_heading
from talegraph.sources.structure.hyphens import WORD, count_words, keeps_hyphen
from talegraph.sources.structure.lines import PARAGRAPH_ENDS, SENTENCE_ENDS, runs_over

HEADING_SIZE = 1.15  # times the height of the body's type
NOTE_SIZE = 0.92
MOST_HEADING_LINES = 4
LONGEST_HEADING_LINE, SHORTEST_FULL_LINE = 80, 30  # characters
PARAGRAPH_GAP = 1.3  # times the usual step from line to line
SAME_PLACE, SAME_SIZE = 2, 0.5  # points

_PAGE_NUMBER = re.compile(r"\W{0,3}(?:[Pp]age )?(?:\d{1,4}|[ivxl]{1,6})(?: ?(?:of|/) ?\d+)?[-–—\]) ]{0,3}")
_LEADER = re.compile(r"(?:\. ?){4}\s*\d+$")
_FOOTNOTE = re.compile(r"\d{1,3}[ .)]? ?[A-Z“\"]|[*†‡¹²³]")


class PlacedLine(NamedTuple):
    """Lengths are in points, and `bottom` grows up the page."""

    text: str
    page: int
    left: float
    right: float
    bottom: float
    height: float


class Measure(NamedTuple):
    """How the body of the book is set. Left and right pages can have margins of their own."""

    height: float
    leading: float
    lefts: list[float]
    rights: list[float]


def rebuild_blocks(pages: list[list[PlacedLine]]) -> Iterator[Block]:
    lines = _without_furniture(pages)
    body = set(lines)
    yield from (cut(line.text, RUNNING_HEADS) for page in pages for line in page if line not in body)
    if not lines:
        return
    measure = _measure(lines)
    words = count_words(" ".join(line.text for line in lines))
    notes = [_footnotes(list(page), measure) for _, page in groupby(lines, key=lambda line: line.page)]
    body.difference_update(*notes)
    yield from _paragraphs([line for line in lines if line in body], measure, words)
    yield from (cut(_joined([line.text for line in note], words), NOTES) for note in notes if note)


def typed_text(pages: list[list[PlacedLine]]) -> str:
    """The lines with their indents and the blank lines between them, as a typewriter would give them."""
    lines = [line for page in pages for line in page]
    measure = _measure(lines)
    margin, letter = min(line.left for line in lines), measure.height / 2
    typed = []
    for above, line in pairwise([lines[0], *lines]):
        if above.page != line.page or above.bottom - line.bottom > PARAGRAPH_GAP * measure.leading:
            typed.append("")
        typed.append(" " * min(round((line.left - margin) / max(letter, 1)), 80) + line.text)
    return "\n".join(typed)


def _footnotes(page: list[PlacedLine], measure: Measure) -> list[PlacedLine]:
    """The lines in small type at the foot of a page, from the first that starts with a note's mark."""
    small = list(takewhile(lambda line: line.height < NOTE_SIZE * measure.height, reversed(page)))[::-1]
    return [] if small == page else list(dropwhile(lambda line: not _FOOTNOTE.match(line.text), small))


def _paragraphs(lines: list[PlacedLine], measure: Measure, words: Counter[str]) -> Iterator[Block]:
    starts = [index + 1 for index, pair in enumerate(pairwise(lines)) if _parts(*pair, measure)]
    for first, stop in pairwise([0, *starts, len(lines)]):
        texts = [line.text for line in lines[first:stop]]
        if _LEADER.search(texts[-1]):
            yield Block("\n".join(texts), aside=CONTENTS)
        elif _is_large(lines[first], measure) and len(texts) <= MOST_HEADING_LINES:
            yield Block("\n".join(texts), level=2)
        else:
            yield Block(_joined(texts, words))


def _joined(lines: list[str], words: Counter[str]) -> str:
    return "".join([*(_ending(*pair, words) for pair in pairwise(lines)), lines[-1]])


def _without_furniture(pages: list[list[PlacedLine]]) -> list[PlacedLine]:
    """A running head comes again at the same height within two pages, with the page number moved on."""
    edges = []
    for page in pages:
        upwards = sorted(page, key=lambda line: line.bottom)
        edges.append({line: _signatures(line) for line in upwards[:2] + upwards[-2:]})
    kept = []
    for number, page in enumerate(pages):
        near = [*edges[max(number - 2, 0) : number], *edges[number + 1 : number + 3]]
        furniture = {
            line
            for line, signatures in edges[number].items()
            for other_edges in near
            for other, others in other_edges.items()
            if signatures & others and abs(line.bottom - other.bottom) < SAME_PLACE
        }
        lowest = min(page, key=lambda line: line.bottom, default=None)
        if lowest and _PAGE_NUMBER.fullmatch(lowest.text):
            furniture.add(lowest)
        kept += [line for line in page if line not in furniture]
    return kept


def _signatures(line: PlacedLine) -> set[str]:
    text = line.text
    if has_speech(text) or (text.endswith(SENTENCE_ENDS) and not is_title(text) and not text[0].isdigit()):
        return set()
    label = parse_heading(text)
    if label and label.kind and not text[len(label.words) :].strip()[-1:].isdigit():
        return {text}  # chapters of a page each count up as page numbers do
    numbers = re.finditer(r"\d{1,4}", text)
    return {text, *(f"{text[: n.start()]}<{int(n[0]) - line.page}>{text[n.end() :]}" for n in numbers)}


def _measure(lines: list[PlacedLine]) -> Measure:
    """Quantiles near the edges find the margins in spite of indents, short lines and stray marks."""
    longest = sorted(lines, key=lambda line: -len(line.text))[: len(lines) // 2 + 1]
    height = median(line.height for line in longest)
    steps = sorted(
        a.bottom - b.bottom for a, b in pairwise(lines) if a.page == b.page and a.bottom > b.bottom
    )
    sides = [[line for line in lines if line.page % 2 == side] or lines for side in (0, 1)]
    return Measure(
        height,
        steps[len(steps) // 4] if steps else height,
        [sorted(line.left for line in side)[len(side) // 8] for side in sides],
        [sorted(line.right for line in side)[len(side) * 7 // 8] for side in sides],
    )


def _is_large(line: PlacedLine, measure: Measure) -> bool:
    return line.height > HEADING_SIZE * measure.height and len(line.text) < LONGEST_HEADING_LINE


def _parts(above: PlacedLine, below: PlacedLine, measure: Measure) -> bool:
    """Whether a new block starts at the lower line."""
    if _LEADER.search(above.text) or _LEADER.search(below.text):
        return True
    if runs_over(above.text, below.text) and len(above.text) > SHORTEST_FULL_LINE:
        return False
    same_page = above.page == below.page
    if _is_large(above, measure) or _is_large(below, measure):
        same_size = abs(above.height - below.height) <= SAME_SIZE
        return not (same_page and same_size) or bool(parse_heading(below.text))
    if same_page and above.bottom - below.bottom > PARAGRAPH_GAP * measure.leading:
        return True
    return _margins_part(above, below, measure)


def _margins_part(above: PlacedLine, below: PlacedLine, measure: Measure) -> bool:
    """Whether a short upper line or an indented lower one shows a new paragraph."""
    above_indent, indent = (line.left - measure.lefts[line.page % 2] for line in (above, below))
    letter = (below.right - below.left) / len(below.text)
    room = measure.rights[above.page % 2] - above.right
    had_room = room > letter * (len(below.text.partition(" ")[0]) + 3)
    opens = indent > above_indent + letter or has_speech(below.text)
    if not above.text.endswith(PARAGRAPH_ENDS):
        return had_room and (opens or is_title(above.text))
    is_indented = indent > measure.height / 2
    return had_room or (is_indented and (opens or room > letter))


def _ending(line: str, next_line: str, words: Counter[str]) -> str:
    """A line as it ends when it is joined to the next."""
    if line.endswith(("—", "--")):
        return line
    before, after = WORD.findall(line[-40:]), WORD.match(next_line)
    if not (line.endswith("-") and line[-2:-1].isalpha() and before and after):
        return f"{line} "
    return line if keeps_hyphen(before[-1], after[0], words) else line[:-1]
