"""Printing. Whatever comes from a book is shown as text: never as Rich markup or terminal controls."""

from __future__ import annotations

import json
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ARGUMENT = re.compile(r"`([a-z_]+)=([^`]*)`|(?<=pass )([a-z_]+)=True")
_ITALICS = re.compile(r"(?<!\w)_([^_]+)_(?!\w)")
_NUMBERED = re.compile(r"chapter\W+([\w-]+)", re.IGNORECASE)
_IN_A_PART = re.compile(r"(\S+) (\w+), ")
_BARE_NUMBER = re.compile(r"([IVXLC]+|\d+)")
_CITING = ("evidence", "signs")
_NEVER_CUT = ("aliases", "chapters")  # which the text, too, shows whole
DOCUMENTS_SHOWN = 20
_PIPED_WIDTH, _NARROWEST, _CHAPTER_WIDTH = 120, 20, 32


def printable(text: object) -> str:
    return _CONTROLS.sub(" ", str(text))


def excerpt(text: str, width: int) -> str:
    """A text on one line, without the marks for italics, and cut at a word if it is too long.

    >>> excerpt("It was a _dark_\\nand stormy night.", 20)
    'It was a dark and…'
    """
    line = _ITALICS.sub(r"\1", " ".join(text.split()))
    return line if len(line) <= width else line[:width].rsplit(" ", 1)[0][: width - 1].rstrip(",;") + "…"


def chapter_name(title: str, number: int) -> str:
    """A chapter by the book's own numbering, where its heading has one.

    >>> chapter_name("CHAPTER XXII. WHEN THE SUN WENT DOWN", 23), chapter_name("", 4)
    ('Chapter XXII', 'Chapter 4')
    >>> chapter_name("IV", 4), chapter_name("Prologue", 1)
    ('Chapter IV', 'Prologue')
    >>> chapter_name("VOL. II, CHAPTER XI. A Proposal", 34)
    'Vol. II, Chapter XI'
    """
    if (part := _IN_A_PART.match(title)) and (numbered := _NUMBERED.match(title, part.end())):
        return f"{part[1].capitalize()} {part[2]}, Chapter {numbered[1]}"
    if numbered := _NUMBERED.match(title) or _BARE_NUMBER.fullmatch(title):
        return f"Chapter {numbered[1]}"
    return excerpt(title, _CHAPTER_WIDTH).rstrip(".") or f"Chapter {number}"


def place(document: str | None, chapter: int | None, title: str | None, speaker: str | None) -> list[str]:
    """What is known of where a sentence stands and who says it.

    >>> place(None, 2, "CHAPTER II. The Notice", "Lucy")
    ['Chapter II', 'said by Lucy']
    """
    heading = chapter_name(title or "", chapter) if chapter else None
    return [fact for fact in (document, heading, speaker and f"said by {speaker}") if fact]


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "chapter"), count(1200, "word")
    ('1 chapter', '1,200 words')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def console(*, stderr: bool = False) -> Console:
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _PIPED_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def print_json(value: Any) -> None:
    """One line of ASCII, which reads the same whatever the terminal's encoding."""
    print(json.dumps(value, default=_plain))


def within_limits(record: dict[str, Any], limit: int | None, evidence: int | None) -> dict[str, Any]:
    """A record's lists, cut to `limit` items, of which the first `evidence` keep one sentence each.

    None sets no limit, and neither does a `limit` of 0. The most important items stay, where that is known.

    >>> does = [{"word": "run", "evidence": (1, 2, 3)}, {"word": "go", "evidence": (4,)}, {"word": "sit"}]
    >>> within_limits({"does": does}, 2, 1)
    {'does': [{'word': 'run', 'evidence': (1,)}, {'word': 'go', 'evidence': ()}]}
    """

    def cited(item: Any, index: int) -> Any:
        if not isinstance(item, dict) or not isinstance(item.get("evidence"), tuple):
            return item
        most = limit or None if evidence is None else int(index < evidence)
        return item | {"evidence": item["evidence"][:most]}

    def cut(items: Sequence[Any]) -> list[Any]:
        weights = [-item.get("importance", 0) if isinstance(item, dict) else 0 for item in items]
        kept = sorted(sorted(range(len(items)), key=weights.__getitem__)[: limit or None])
        return [cited(items[number], index) for index, number in enumerate(kept)]

    return {
        name: cut(value) if isinstance(value, list | tuple) and name not in _NEVER_CUT else value
        for name, value in record.items()
    }


def with_evidence(value: Any, most: int) -> Any:
    """Records with that many sentences at most for each finding, and that many signs of feeling.

    >>> with_evidence([{"deeds": ({"word": "help", "evidence": (1, 2)},), "signs": (3, 4)}], 1)
    [{'deeds': [{'word': 'help', 'evidence': [1]}], 'signs': [3]}]
    """
    if isinstance(value, list | tuple):
        return [with_evidence(each, most) for each in value]
    if not isinstance(value := _plain(value) if is_dataclass(value) else value, dict):
        return value
    return {
        name: with_evidence(each[:most] if name in _CITING and isinstance(each, tuple) else each, most)
        for name, each in value.items()
    }


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return value.item()  # a NumPy scalar


def print_text(text: str = "", style: str = "", indent: int = 0) -> None:
    print_line((text, style), indent=indent)


def print_line(*pieces: tuple[str, str], indent: int = 0) -> None:
    """Pieces of text, each with its style, wrapped to the terminal."""
    from rich.text import Text

    screen = console()
    text = Text.assemble(*((printable(piece), style) for piece, style in pieces))
    for line in text.wrap(screen, max(_NARROWEST, screen.width - indent)):
        line.rstrip()
        screen.print(Text(" " * indent) + line, soft_wrap=True)


def print_heading(text: str) -> None:
    print()
    print_text(text, "bold")


def print_table(
    columns: Sequence[str], rows: Iterable[Sequence[object]], *, title: str | None = None
) -> None:
    """Columns of numbers are set to the right, and empty ones left out. Floats get three decimals."""
    from rich import box
    from rich.table import Table

    rows = list(rows)
    filled = [not rows or any(_cell(row[index]) for row in rows) for index in range(len(columns))]
    columns, rows = list(compress(columns, filled)), [list(compress(row, filled)) for row in rows]
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim"
    )
    for index, column in enumerate(columns):
        numeric = any(isinstance(row[index], int | float) for row in rows)
        table.add_column(
            printable(column), justify="right" if numeric else "left", no_wrap=numeric, overflow="fold"
        )
    for row in rows:
        table.add_row(*map(_cell, row))
    if title:
        print_heading(title)
    screen = console()
    with screen.capture() as captured:
        screen.print(table)
    print(re.sub(r" +$", "", captured.get(), flags=re.MULTILINE), end="")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else printable(value)


def print_cut_short() -> None:
    """For a list whose length is not known."""
    print_text("… and more: -n 0 shows all.", "dim")


def print_more(number: int, noun: str) -> None:
    """Say how many rows were left out, if any were."""
    if number:
        print_text(f"… and {count(number, f'more {noun}')}", "dim")


def print_more_documents(number: int) -> None:
    """Below a listing that has a table for each of the first documents."""
    if number:
        print_text(f"\n… and {count(number, 'more document')}: use --document, or -n 0.", "dim")


def short_path(path: Path) -> str:
    """A path from the working folder, if it lies inside it."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def print_path(what: str, path: Path) -> None:
    """Never wrapped, so that it can be copied."""
    print(f"{what}: {printable(short_path(path))}")


def print_command(*arguments: str) -> None:
    """A talegraph command that can be pasted into a shell."""
    print(f"    {printable(shlex.join(['talegraph', *arguments]))}")


def with_flags(message: str) -> str:
    """The library's messages name Python's arguments, and the command's name its options.

    >>> with_flags("give `text_column=` or `labels='paper'`, or pass overwrite=True")
    "give --text-column or --labels 'paper', or pass --overwrite"
    """

    def flag(match: re.Match[str]) -> str:
        name, value = (match[1] or match[3]).replace("_", "-"), match[2] or "True"
        return {"True": f"--{name}", "False": f"--no-{name}"}.get(value, f"--{name} {value}")

    return _ARGUMENT.sub(flag, message)


def note(text: str) -> None:
    """One line on standard error, where it stays out of piped results."""
    print(printable(with_flags(text)).replace("\n", " "), file=sys.stderr)


@contextmanager
def progress(description: str) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal's standard error, from the first report of a fraction done until the end."""
    if not sys.stderr.isatty():
        yield lambda fraction: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(
        *columns,
        TimeRemainingColumn(),
        console=console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
    )
    task = bar.add_task(printable(description), total=1)

    def report(fraction: float) -> None:
        bar.update(task, completed=fraction)
        bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
