"""The text of one block, with what its markup says put as a plain text would put it.

A quotation gets quotation marks. Italics get underscores where they may be a thought, which is where they
start a sentence outside speech; a stressed word or a ship's name is left bare.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from talegraph.records.document import QUOTATION_MARKS
from talegraph.sources.structure.chapters.headings import is_title, parse_heading

LINE_BREAK = "\u2028"  # stands for a wanted break while other white space is collapsed
_SPACES = re.compile(r"[ \t\r\n\f](?:[ \t\r\n\f]+|(?<! ))")  # most are one space already
_BREAKS = re.compile(rf" ?{LINE_BREAK} ?")
_SENTENCE_START = re.compile(r"(?:^|[.!?…:,—”\"\u2028])\s*$")


@dataclass(frozen=True, eq=False)
class Quotation:
    """Each is equal only to itself, so that two in a row stay two."""

    speaker: str


class Run(NamedTuple):
    text: str
    is_italic: bool
    quotation: Quotation | None


def join_runs(
    runs: Sequence[Run], *, is_verbatim: bool, shows_markup: bool
) -> tuple[str, tuple[tuple[str, str], ...]]:
    """The text, and the speaker and words of each quotation that names one."""
    pieces, quotations = [""], []
    marks = 0  # the double quotation marks so far
    for quotation, is_italic, part in _parts(runs):
        before, is_in_speech = pieces[-1], marks % 2 == 1
        marks += sum(map(part.count, '"“”'))
        if shows_markup and quotation:
            if before.endswith(("“", "‘", "«", "„")) or (before.endswith('"') and is_in_speech):
                pieces[-1], part = before[:-1], before[-1] + part  # its marks stand outside the element
            elif part.lstrip()[:1] not in QUOTATION_MARKS:
                part = _between("“", part, "”")
            if quotation.speaker:
                quotations.append((quotation.speaker, _collapsed(part)))
        elif shows_markup and is_italic and not is_in_speech and _may_be_thought(part.strip(), before):
            part = _between("_", part, "_")
        pieces.append(part)
    text = "".join(pieces)
    return text.replace(LINE_BREAK, "\n") if is_verbatim else _collapsed(text), tuple(quotations)


def _parts(runs: Sequence[Run]) -> Iterator[tuple[Quotation | None, bool, str]]:
    for (quotation, is_italic), alike in groupby(
        runs, lambda run: (run.quotation, run.is_italic and not run.quotation)
    ):
        yield quotation, is_italic, "".join(run.text for run in alike)


def _collapsed(text: str) -> str:
    text = _SPACES.sub(" ", text)
    return (_BREAKS.sub("\n", text) if LINE_BREAK in text else text).strip()


def _between(opening: str, text: str, closing: str) -> str:
    words = text.strip()
    return text.replace(words, opening + words + closing, 1) if words else text


def _may_be_thought(words: str, before: str) -> bool:
    if not words[:1].isupper() or not _SENTENCE_START.search(before[-20:]):
        return False
    if LINE_BREAK in words or parse_heading(words):
        return False
    return not is_title(words) or words.endswith(("!", "?", "…")) or words.startswith(("I ", "I'", "I’"))
