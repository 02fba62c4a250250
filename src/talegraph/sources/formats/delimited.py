"""Tables as spreadsheets save them: any usual separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from talegraph.sources.files import LARGEST_TEXT, decode, read_bytes
from talegraph.sources.items import Item, Options, Refusal, blaming

SEPARATORS = ",;\t|"
ROWS_SEARCHED = 30  # for the header
ROWS_TRIED, CHARACTERS_TRIED = 300, 1_000_000  # with each separator


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by `column_key`, without white space at either end


def column_key(name: str) -> str:
    """
    >>> column_key(" Main_Name "), column_key("main name")
    ('main name', 'main name')
    """
    return " ".join(re.split(r"[\s_\ufeff-]+", name.casefold())).strip()


def read_table(path: str | PathLike[str], headers: Collection[str], encoding: str | None = None) -> list[Row]:
    """The rows below the first row that has one of `headers` as a cell. Raises `SourceError`."""
    with blaming(path):
        data = read_bytes(Item(Path(path), "", "", Options(format="csv")))
        return parse_table(decode(data, encoding), headers)


def parse_table(text: str, headers: Collection[str], advice: str = "") -> list[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_TEXT))
    wanted = {column_key(header) for header in headers}
    fits = {separator: fit for separator in SEPARATORS if (fit := _fit(text, separator, wanted))}
    if not fits:
        first = text.strip().partition("\n")[0][:80]
        raise Refusal(f"no column is called {_either(headers)} (its first line is {first!r}){advice}")
    separator = max(fits, key=fits.__getitem__)
    records = _records(text, separator, strict=True)
    keyed = ([column_key(cell) for cell in cells] for _, cells in records)
    header = next(keys for keys in keyed if wanted.intersection(keys))
    if twice := sorted(key for key in wanted if header.count(key) > 1):
        raise Refusal(f"two columns are called {twice[0]!r}; rename one")
    rows = []
    for line, cells in records:
        if any(cells[len(header) :]):
            raise Refusal(f"line {line} has more cells than the header; quote cells that hold {separator!r}")
        if [column_key(cell[:100]) for cell in cells] != header:  # joined files repeat the header
            rows.append(Row(line, dict.fromkeys(header, "") | dict(zip(header, cells))))
    return rows


def _either(names: Collection[str]) -> str:
    return " or ".join(map(repr, list(names)[:3]))


def _fit(text: str, separator: str, wanted: set[str]) -> tuple[int, int] | None:
    """How wide the header is with this separator, and how few rows are wider."""
    records = [cells for _, cells in islice(_records(text[:CHARACTERS_TRIED], separator), ROWS_TRIED)]
    for index, cells in enumerate(records[:ROWS_SEARCHED]):
        if wanted & set(map(column_key, cells)):
            return len(cells), -sum(len(row) > len(cells) for row in records[index:])
    return None


def _records(text: str, separator: str, strict: bool = False) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with the line on which it starts."""
    quote = None if separator == "\t" and _has_bare_quotes(text) else '"'
    lines = io.StringIO(text.rstrip("\x1a\0"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict, quotechar=quote)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"line {line} has a stray or unclosed quotation mark ({error})") from error


def _has_bare_quotes(text: str) -> bool:
    """Programs write tab-separated dialogue as it is, where spreadsheets would double its marks."""
    try:
        for _ in csv.reader(io.StringIO(text), delimiter="\t", strict=True):
            pass
    except csv.Error:
        return True
    return False
