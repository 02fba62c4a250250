"""The commands that print a book's own words."""

import re
from itertools import groupby
from typing import Annotated

from typer import Argument, BadParameter, Option

import talegraph
from talegraph.cli import options
from talegraph.cli.hints import note_missing_chapters, note_namesakes
from talegraph.cli.output import (
    place,
    print_heading,
    print_json,
    print_line,
    print_more,
    print_text,
    printable,
)
from talegraph.english.story.correction_wording import how_sure
from talegraph.records.cast import CORRECTED, SURE
from talegraph.records.story.text import TextSpan

_SHOWN = 20
_AROUND_A_POINT = 200  # characters


def text(
    path: options.LibraryPath,
    span: Annotated[
        str | None, Argument(metavar="SPAN", help="A start and an end, as 1200-1450, or one position.")
    ] = None,
    chapters: options.Chapters = None,
    find: Annotated[
        str | None, Option("--find", metavar="WORDS", help="Each place of these words; * ends a word's stem.")
    ] = None,
    context: Annotated[
        int | None,
        Option("--context", "-C", min=0, metavar="N", help="Add up to N characters before and after."),
    ] = None,
    document: options.DocumentName = None,
    limit: options.TableLimit = None,
    as_json: options.Json = False,
) -> None:
    """Print a span of the text, some chapters, or the places of a phrase.

    Positions count characters, and are the start and end that --json and the exports give.
    """
    library, chosen = talegraph.open(path), options.chapter_range(chapters)
    if find is None:
        start, end = _positions(span)
        if context is None:
            context = _AROUND_A_POINT if span and start == end else 0
        stretch = library.span(start, end, document=document, chapters=chosen, context=context)
        if as_json:
            print_json(stretch)
        else:
            print(printable(stretch.text).removesuffix("\n"))
        return
    if span is not None:
        raise BadParameter("give either a span or --find WORDS")
    context = _AROUND_A_POINT // 2 if context is None else context
    found = library.occurrences(find, document=document, chapters=chosen, context=context)
    if as_json:
        print_json(found[: limit or None])
        return
    if not found:
        print_text("The text does not have these words.")
        note_missing_chapters(library, document, chosen)
    shown, several = found[: _SHOWN if limit is None else limit or None], len(library.document_ids()) > 1
    for number, each in enumerate(shown):
        if number and context:
            print_text()
        where = ", ".join([*_place(each, several), f"{each.start}-{each.end}"])
        print_line((" ".join(each.text.split()), ""), (f" ({where})", "dim"))
    print_more(len(found) - len(shown), "passage")


def _positions(span: str | None) -> tuple[int | None, int | None]:
    """
    >>> _positions("1,200-1,450"), _positions("7:"), _positions("7"), _positions(None)
    ((1200, 1450), (7, None), (7, 7), (None, None))
    """
    if span is None:
        return None, None
    if not (match := re.fullmatch(r"\s*(\d{1,12})\s*(?:([-–:])\s*(\d{1,12})?\s*)?", span.replace(",", ""))):
        raise BadParameter(f"{span!r} is not a span such as 1200-1450; for a chapter, give --chapters N")
    return int(match[1]), int(match[3]) if match[3] else None if match[2] else int(match[1])


def lines(
    path: options.LibraryPath,
    name: Annotated[str, Argument(metavar="NAME", help="A character, by any alias.")],
    to: Annotated[str | None, Option("--to", metavar="NAME", help="Only what is said to them.")] = None,
    chapters: options.Chapters = None,
    document: options.DocumentName = None,
    limit: Annotated[
        int, Option("--limit", "-n", min=0, metavar="N", help="How many to show; by default, all.")
    ] = 0,
    as_json: options.Json = False,
) -> None:
    """Print all that one character says, in the order of the book.

    Each line starts with its span. Where the speaker is in doubt, it ends with how sure that is.
    """
    library, chosen = talegraph.open(path), options.chapter_range(chapters)
    note_namesakes(library, document, name, *filter(None, [to]))
    found = library.lines(name, to=to, document=document, chapters=chosen)
    shown = found[: limit or None]
    if as_json:
        print_json(shown)
        return
    if not found:
        print_text("No lines were found.")
        note_missing_chapters(library, document, chosen)
    several = len(library.document_ids()) > 1
    for (_, where), own in groupby(shown, lambda line: (line.chapter, _place(line, several))):
        if where:
            print_heading(", ".join(where))
        for line in own:
            is_noted = line.confidence < SURE or line.reason.startswith(CORRECTED)
            doubt = f" ({how_sure(line.confidence, line.reason)})" if is_noted else ""
            print_line(
                (f"{line.start}-{line.end} ", "dim"), (" ".join(line.text.split()), ""), (doubt, "dim")
            )
    print_more(len(found) - len(shown), "line")


def _place(stretch: TextSpan, with_document: bool) -> list[str]:
    return place(stretch.document if with_document else None, stretch.chapter, stretch.chapter_title, None)


COMMANDS = [text, lines]
