"""Tables as spreadsheets save them: any usual separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from talegraph.sources.decoding import decode
from talegraph.sources.files import LARGEST_TEXT, read_bytes
from talegraph.sources.items import Item, Options, Refusal, blaming

SEPARATORS = ",;\t|"
ROWS_SEARCHED = 30  # for the header
ROWS_TRIED, CHARACTERS_TRIED = 300, 1_000_000  # with each separator
LONGEST_NAME = 60  # characters in the name of a column
ADVICE = "; name the one that holds the text with `text_column=`"

_FENCE = re.compile(r"```\w*")  # around a table that was copied from Markdown

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells


class NoHeader(Refusal):
    """No row of a table is the header that was looked for."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by `column_key`, without white space at either end


def column_key(name: str) -> str:
    """
    >>> column_key(" Main_Name "), column_key("main name")
    ('main name', 'main name')
    """
    return " ".join(re.split(r"[\s_\ufeff-]+", name.casefold())).strip()


@dataclass(frozen=True)
class Header:
    """The row that is looked for: it has a cell with one of these names."""

    names: Collection[str]
    is_guess: bool = False

    @cached_property
    def keys(self) -> set[str]:
        return {column_key(name) for name in self.names}

    def find(self, records: Sequence[Record]) -> int | None:
        for index, (_, cells) in enumerate(records[:ROWS_SEARCHED]):
            if any(column_key(cell[:100]) in self.keys for cell in cells):
                return None if self.is_guess and _is_data(records[: index + 1]) else index
        return None

    def used(self, keys: Sequence[str]) -> set[str]:
        """Those of a table's columns that are read, and so must not stand twice."""
        return self.keys


def _is_data(records: Sequence[Record]) -> bool:
    """Whether the last row lies below the real header, and has a cell such as "review" by chance."""
    *above, (line, cells) = records
    width = sum(map(bool, cells))
    as_wide = [(start, row) for start, row in above if sum(map(bool, row)) >= width > 1]
    if not as_wide:
        return False
    is_set_apart = line > above[-1][0] + 1
    return not are_names(cells) or (not is_set_apart and any(are_names(row) for _, row in as_wide))


def are_names(cells: list[str]) -> bool:
    return not any(len(cell) > LONGEST_NAME or re.fullmatch(r"[\d\W]+|.* .*[.!]", cell) for cell in cells)


def read_table(path: str | PathLike[str], headers: Collection[str], encoding: str | None = None) -> list[Row]:
    """The rows below the first row that has one of `headers` as a cell. Raises `SourceError`."""
    with blaming(path):
        data = read_bytes(Item(Path(path), "", "", Options(format="csv")))
        return parse_table(decode(data, encoding), Header(headers))


def parse_table(text: str, header: Header) -> list[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_TEXT))
    fits = {separator: fit for separator in SEPARATORS if (fit := _fit(text, separator, header))}
    if not fits:
        raise no_header(header, text[:CHARACTERS_TRIED].strip().partition("\n")[0])
    separator = max(fits, key=fits.__getitem__)
    records = islice(_records(text, separator, strict=True), -fits[separator][2], None)
    return rows_below(records, header, separator)


def no_header(header: Header, first_line: str) -> NoHeader:
    names = " or ".join(map(repr, list(header.names)[:3]))
    return NoHeader(
        f"no column is called {names} (its first line is {first_line[:80]!r}){ADVICE * header.is_guess}"
    )


def rows_below(records: Iterator[Record], header: Header, separator: str = "") -> list[Row]:
    """The first record is the header. Given a separator, a row that is too wide has been cut at it."""
    keys = [column_key(cell) for cell in next(records)[1]]
    if twice := sorted(key for key in header.used(keys) if keys.count(key) > 1):
        raise Refusal(f"two columns are called {twice[0]!r}; rename one")
    rows = []
    for line, cells in records:
        if separator and any(cells[len(keys) :]):
            raise Refusal(f"line {line} has more cells than the header; quote cells that hold {separator!r}")
        if [column_key(cell[:100]) for cell in cells] != keys:  # joined files repeat the header
            rows.append(Row(line, dict.fromkeys(keys, "") | dict(zip(keys, cells))))
    return rows


def _fit(text: str, separator: str, header: Header) -> tuple[int, int, int] | None:
    """How wide the header is with this separator, how few rows are wider, and how few are above it."""
    records = list(islice(_records(text[:CHARACTERS_TRIED], separator), ROWS_TRIED))
    if (index := header.find(records)) is None:
        return None
    width = len(records[index][1])
    return width, -sum(len(cells) > width for _, cells in records[index:]), -index


def _records(text: str, separator: str, strict: bool = False) -> Iterator[Record]:
    """The rows that are not empty."""
    quote = None if separator == "\t" and _has_bare_quotes(text) else '"'
    lines = io.StringIO(text.rstrip("\x1a\0"))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict, quotechar=quote)
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]) and not _FENCE.fullmatch(cells[0]):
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
