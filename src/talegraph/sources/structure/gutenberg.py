"""The header and licence that Project Gutenberg puts around a book."""

import re

from talegraph.records.document import Span, Stated
from talegraph.sources.structure.authorship import stated

LONGEST_HEADER, LONGEST_LICENCE, TITLE_WITHIN = 30_000, 40_000, 3_000  # characters

_HEADER_END = re.compile(
    r"\*\*\* ?START OF (?:THE |THIS )?(?:COPYRIGHTED )?PROJECT GUTENBERG(?:[^*]{0,300}\*+|.*)"
    r"|\*END\*? ?THE SMALL PRINT.*",
    re.IGNORECASE,
)
_LICENCE_START = re.compile(
    r"\n[ *]{0,40}(?:End of (?:the |this )?Project Gutenberg|THE FULL PROJECT GUTENBERG)", re.IGNORECASE
)
_FIELD = r"(?m)^(?:{}):(?: +|[ \t]*\n[ \t]+)(\S.*(?:\n[ \t]+\S.*)?)"


def book_span(text: str) -> Span:
    """Where the book lies between the header and the licence; the whole text if it has neither."""
    start = max((match.end() for match in _HEADER_END.finditer(text, 0, LONGEST_HEADER)), default=0)
    licence = _LICENCE_START.search(text, max(start, len(text) - LONGEST_LICENCE))
    return start, licence.start() if licence else len(text)


def stated_title(text: str) -> str:
    """What follows "Title:" in the header."""
    return " ".join(word.strip("_*") for word in _field("Title", text).split())


def stated_in_header(text: str) -> Stated:
    authors = (line.strip("_* ") for line in _field("Authors?", text).split("\n"))
    return stated(authors, _field("Original publication", text), _field("Release [Dd]ate", text))


def _field(name: str, text: str) -> str:
    match = re.search(_FIELD.format(name), text[:TITLE_WITHIN])
    return match[1] if match else ""
