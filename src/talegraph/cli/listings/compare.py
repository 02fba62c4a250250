"""The command that compares groups of books, and the women and men in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

import talegraph
from talegraph.cli import options
from talegraph.cli.output import count, note, print_heading, print_json, print_more, print_table, print_text
from talegraph.records.corpus.comparison import (
    EVERY_BOOK,
    GENDERS,
    MEASURES,
    TABLES,
    WORD_KINDS,
    Comparison,
    trend_step,
)

_SIDE_BY_SIDE = 3  # groups
_GROUPS = 12
_WORDS = 8


def compare(
    path: options.LibraryPath,
    by: Annotated[
        list[str] | None,
        Option(
            metavar="COLUMN",
            help="A column of the metadata, or pronouns (the default). Give it twice for both.",
        ),
    ] = None,
    outputs: Annotated[
        list[Path] | None,
        Option(
            "--output",
            "-o",
            metavar="PATH",
            readable=False,
            help="A folder for all tables; .csv or .parquet for one; .svg, .png or .pdf. Repeatable.",
        ),
    ] = None,
    table: Annotated[str | None, Option(metavar="NAME", help=f"For one table: {', '.join(TABLES)}.")] = None,
    network: options.Network = "contacts",
    top: Annotated[
        int | None, Option(min=2, metavar="N", help="The size of the casts whose networks are measured.")
    ] = None,
    document: options.DocumentName = None,
    limit: Annotated[
        int, Option("--limit", "-n", min=0, metavar="N", help="How many groups to show; 0 shows all.")
    ] = _GROUPS,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Compare groups of books, or the women and men in them.

    It gives shares of mentions, speech and actions, the verbs and descriptions that set the sides apart, and
    network measures. Each book counts once, and 95% intervals come from resampling books. A numeric column
    gives trends.
    """
    if table and not outputs:
        raise BadParameter("it chooses what --output writes", param_hint="--table")
    library = talegraph.open(path)
    found = library.compare(*by or (), document=document, top=top, network=network or "contacts")
    written = [
        file
        for each in outputs or ()
        for file in library.write_comparison(found, each, table=table, overwrite=overwrite)
    ]
    if as_json:
        print_json(found)
    else:
        _print_comparison(found, found.largest_groups(limit or None))
    for line in found.notes:
        note(f"talegraph: {line}")
    if written:
        note(f"Wrote {', '.join(map(str, written))}")


def _print_comparison(found: Comparison, groups: list[str]) -> None:
    by = " and ".join(filter(None, [found.column, "pronouns" * found.by_pronouns]))
    print_text(f"{count(sum(found.groups.values()), 'book')}, by {by}", "bold")
    print_text(
        f"Means of the books in percent, with 95% intervals. Networks are of {found.network} among "
        f"each book's {found.top} most mentioned characters."
    )
    cells = {(e.measure, e.characters, e.group): _percent(e.mean, e.low, e.high) for e in found.estimates}
    keys = [key for key in dict.fromkeys(key[:2] for key in cells) if _is_shown(found, *key)]
    if found.column is None:
        _print_genders(found, cells)
    else:
        for first in range(0, len(groups), _SIDE_BY_SIDE):
            columns = {
                f"{g} ({found.groups[g]:,})": {k: cells.get((*k, g)) for k in keys}
                for g in groups[first : first + _SIDE_BY_SIDE]
            }
            columns |= _change(found)
            print()
            print_table(
                ["Measure", "Of", *columns],
                ([MEASURES[k[0]], k[1], *(c.get(k) for c in columns.values())] for k in keys),
            )
        print_more(len(found.groups) - len(groups), "group")
    _print_words(found, groups)
    _print_unknown(found)


def _is_shown(found: Comparison, measure: str, characters: str) -> bool:
    """Not the shares of "he", which are the rest."""
    return (
        measure in ("activity", "within")
        if characters == "he"
        else characters != "lead" or not found.by_pronouns
    )


def _print_genders(found: Comparison, cells: dict[tuple[str, str, str], str]) -> None:
    gaps = {d.measure: _percent(d.difference, d.low, d.high, "+") for d in found.differences}
    rows = [
        [label, *(cells.get((name, who, EVERY_BOOK)) for who in (*GENDERS, "all")), gaps.get(name)]
        for name, label in MEASURES.items()
    ]
    print()
    print_table(["Measure", *GENDERS, "all", " − ".join(GENDERS)], (row for row in rows if any(row[1:])))


def _change(found: Comparison) -> dict[str, dict[tuple[str, str], str | None]]:
    """The last column: the trend, or the difference between two groups."""
    if found.trends:
        step = trend_step(found)
        return {
            f"Change as {found.column} rises by {step:,g}": {
                (t.measure, t.characters): _percent(
                    t.slope * step, t.low and t.low * step, t.high and t.high * step, "+"
                )
                for t in found.trends
            }
        }
    if len(found.groups) != 2:
        return {}
    first, second = found.groups
    between = (d for d in found.differences if (d.group, d.against) == (first, second))
    return {
        "Difference": {(d.measure, d.characters): _percent(d.difference, d.low, d.high, "+") for d in between}
    }


def _percent(value: float, low: float | None, high: float | None, sign: str = "") -> str:
    """
    >>> _percent(0.4213, 0.3, 0.551), _percent(-0.02, None, None, "+")
    ('42.1 [30.0, 55.1]', '-2.0')
    """
    bounds = "" if low is None or high is None else f" [{100 * low:{sign}z.1f}, {100 * high:{sign}z.1f}]"
    return f"{100 * value:{sign}z.1f}{bounds}"


def _print_words(found: Comparison, groups: list[str]) -> None:
    if rows := list(_word_rows(found, groups)):
        title = "Words that set the sides apart, with the ratio of their rates"
        print_table(["", "More often", "Words"], rows, title=title)
        print_text("* passes a false discovery rate of 5%; the others may be chance.", "dim")
    else:
        print_heading("These books are too few or too alike for any word to set the sides apart.")


def _word_rows(found: Comparison, groups: list[str]) -> Iterator[tuple[str, str, str]]:
    for kind, label in WORD_KINDS.items():
        for (group, characters), words in found.telling_words(kind).items():
            if group in (*groups, EVERY_BOOK):
                side = ", ".join(name for name in (group, characters) if name != EVERY_BOOK) or group
                yield (
                    label,
                    side,
                    ", ".join(f"{word.word} {word.ratio:.1f}{'*' * word.is_sure}" for word in words[:_WORDS]),
                )
                label = ""


def _print_unknown(found: Comparison) -> None:
    characters: Counter[str] = Counter()
    for each in found.pronouns:
        characters[each.pronouns] += each.characters
    unknown = characters.pop("unknown")
    others = sum(number for name, number in characters.items() if name not in GENDERS)
    print()
    facts = f"No gender is known for {unknown:,} of {count(characters.total() + unknown, 'character')}"
    facts += f', and "they" or "it" is used of {others:,}' if others else ""
    print_text(f"{facts}. The shares of she and he are of those two together.")


COMMANDS = [compare]
