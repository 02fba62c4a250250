"""Stretches of a document's text, as people and programs are given them. Chapters count from 1."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TextSpan:
    """`text` is the document's own, from `start` to `end`."""

    document: str
    chapter: int | None  # that of its start
    chapter_title: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Line(TextSpan):
    """A quotation, with its marks."""

    speaker: str
    addressees: tuple[str, ...]
    confidence: float  # the chance that the speaker is the right one
    reason: str  # how the speaker was decided


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    passages: tuple[int, ...]  # the numbers of those that it rests on, from 1


@dataclass(frozen=True, slots=True)
class ProseAnswer:
    """A language model's answer to a question, from the passages that a search found."""

    question: str
    answer: str | None  # the statements, each with its passages' numbers in brackets
    statements: tuple[Statement, ...]
    passages: tuple[TextSpan, ...]  # all that the model was given
    model: str
    reason: str | None  # why there is no answer
    warnings: tuple[str, ...]
    failed: bool = False  # the model refused, or its reply could not be used
