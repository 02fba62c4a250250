"""A text and its layout, as a source gives it."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from operator import attrgetter

Span = tuple[int, int]
Stated = tuple[tuple[str, str], ...]  # columns of metadata with their values
QUOTATION_MARKS = "\"“‘'«„「—"  # those that can open a quotation


@dataclass(frozen=True, slots=True)
class Chapter:
    """A chapter, from the start of its heading to the start of the next one."""

    title: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Speech:
    """Words whose speaker the file names: a speech of a play without its cue, or a quotation in prose."""

    speaker: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Skipped:
    """Words that were taken not to be story, and so were not read."""

    reason: str  # "contents", "acknowledgements"
    words: int


@dataclass(frozen=True, slots=True)
class Document:
    """One unchanged text. Only `paragraphs` are read: headings and front matter lie between them."""

    id: str
    title: str
    class_name: str
    text: str = field(repr=False)
    paragraphs: tuple[Span, ...] = field(repr=False)
    chapters: tuple[Chapter, ...] = ()
    speeches: tuple[Speech, ...] = ()
    parses: tuple[str, ...] = ()  # of each paragraph, where the file gave them
    parse_format: str = ""  # "conllu" or "penman"
    skipped: tuple[Skipped, ...] = ()  # the largest first
    stated: Stated = ()  # what its file says of its author and dates

    @property
    def is_play(self) -> bool:
        """Whether cues, and not quotation marks, show what is speech."""
        return any(self.text[speech.start] not in QUOTATION_MARKS for speech in self.speeches)


def natural_order(name: str) -> tuple[str, str]:
    """A sort key for files and documents that puts book 2 before book 10, which matters in a series."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def chapter_at(document: Document, position: int) -> int | None:
    """The chapter's number, counted from 1, or None outside every chapter."""
    number = bisect_right(document.chapters, position, key=attrgetter("start"))
    return number if number and position < document.chapters[number - 1].end else None
