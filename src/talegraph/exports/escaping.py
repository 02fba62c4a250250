"""Keeping a story's text as text, whatever it holds."""

import re

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str, stand_in: str = " ") -> str:
    """Without the control characters that XML forbids and terminals obey."""
    return text if text.isprintable() else _UNPRINTABLE.sub(stand_in, text)


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return line if line.isprintable() else " ".join(printable(line).split())


def spreadsheet_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.

    >>> spreadsheet_text("=SUM(A1)")
    "'=SUM(A1)"
    """
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def quoted(text: str) -> str:
    """A string in double quotes, as both Turtle and DOT write it."""
    return '"' + one_line(text).replace("\\", "\\\\").replace('"', '\\"') + '"'
