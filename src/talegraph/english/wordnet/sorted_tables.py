"""Gzipped lines of tab-separated fields. A look-up is a bisection, so nothing is parsed ahead of need."""

import gzip
from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).parent / "tables"


@cache
def lines_of(table: str) -> list[str]:
    return gzip.decompress((_FOLDER / f"{table}.tsv.gz").read_bytes()).decode().split("\n")


def load_tables() -> None:
    """Load now what would otherwise be loaded on first need."""
    for path in _FOLDER.glob("*.tsv.gz"):
        lines_of(path.name.removesuffix(".tsv.gz"))


def look_up(table: str, key: str) -> list[str]:
    """The fields of the line of a sorted table whose first field is the key, or nothing."""
    lines = lines_of(table)
    index = bisect_left(lines, key)
    fields = lines[index].split("\t") if index < len(lines) else []
    return fields if fields[:1] == [key] else []


def write_table(table: str, lines: Iterable[str]) -> None:
    """For the scripts that make the tables. The same lines give the same bytes."""
    (_FOLDER / f"{table}.tsv.gz").write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
