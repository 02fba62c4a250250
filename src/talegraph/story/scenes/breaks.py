"""The breaks that an author marks: chapters, rows of stars, subheadings and extra space."""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise

import numpy as np

from talegraph.english.story.scene_cues import MARKER_LETTERS
from talegraph.records.document import Document, Span
from talegraph.story.groundwork import Groundwork

_ORNAMENT = re.compile(r"^[^\w\n]*[^\w\s][^\w\n]*$|^\s*(?:_+|[IVXL]+\.?)\s*$", re.MULTILINE)
_SUBHEADING = re.compile(r"\s*[^\[\]{}\n]{1,80}\s*")
_MARKER = re.compile(rf"[{MARKER_LETTERS}\W]{{3,40}}|[IVXL]+\.?|\d\d?\.?")
_SENTENCE_END = re.compile(r"[.!?…][\"'”’»)_*]*$")
_BETWEEN_PARAGRAPHS = {"captions", "notes", "running heads", "comments"}  # and could pass for a subheading
_RARE = 0.2  # of the paragraphs; where more have extra space or line ends, that is only the file's layout


def marked_breaks(text: Groundwork) -> dict[int, str]:
    """The paragraphs that surely open a scene, each with the reason."""
    document, spans = text.document, text.once(paragraph_spans)
    starts = [start for start, _ in spans]
    edges = (edge for chapter in document.chapters for edge in (chapter.start, chapter.end))
    found = {0: "opening"} | {bisect_left(starts, edge): "chapter" for edge in edges}
    if not document.is_play:  # where cues and directions stand between the speeches
        found = dict.fromkeys(_within_chapters(document, spans), "break") | found
    return {paragraph: found[paragraph] for paragraph in sorted(found) if paragraph < len(spans)}


def _within_chapters(document: Document, spans: list[Span]) -> list[int]:
    text = document.text
    gaps = [text[end:start] for (_, end), (start, _) in pairwise(spans)]
    lines = Counter(gap.count("\n") for gap in gaps)
    usual = max(lines, key=lambda count: (lines[count], -count), default=0)
    is_typeset = sum(text.find("\n", start, end) > 0 for start, end in spans) > _RARE * len(spans)
    space_tells = not is_typeset and lines.total() - lines[usual] <= max(1, _RARE * len(gaps))
    words_tell = _BETWEEN_PARAGRAPHS.isdisjoint(skipped.reason for skipped in document.skipped)
    found = []
    is_break: object
    for number, gap in enumerate(gaps, 1):
        before, (start, end) = spans[number - 1], spans[number]
        if gap.strip():
            is_break = _ORNAMENT.search(gap) or (words_tell and _SUBHEADING.fullmatch(gap))
        elif gap.count("\n") > usual:  # verse and letters are set off too, but they are indented or led up to
            is_break = space_tells and gap.endswith("\n") and _SENTENCE_END.search(text[slice(*before)][-8:])
        else:
            is_break = _MARKER.fullmatch(text, start, end) and not _SENTENCE_END.search(text, end - 2, end)
        if is_break:
            found.append(number)
    return found


def paragraph_spans(text: Groundwork) -> list[Span]:
    """Of the paragraphs that have tokens."""
    document, tokens = text.document, text.tokens
    starts = [start for start, _ in document.paragraphs]
    numbers = np.searchsorted(starts, tokens.start[tokens.paragraph_starts], "right") - 1
    return [document.paragraphs[number] for number in numbers.tolist()]
