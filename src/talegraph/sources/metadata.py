"""Tables of metadata: a row for each document, with any columns."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from talegraph.english.publishing.columns import KEY_COLUMNS, MISSING_VALUES
from talegraph.records.corpus.metadata import column_name, is_date
from talegraph.sources.files import read_bytes
from talegraph.sources.formats.delimited import ROWS_SEARCHED, Header, NoHeader, Record, Row, are_names
from talegraph.sources.formats.rows import parse_tables
from talegraph.sources.items import TABLES, Item, Refusal, blaming, warn
from talegraph.sources.recognition import true_format

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b]")
_WHOLE = re.compile(r"-?\d+\.00?")  # as pandas writes a column of years with a gap in it
# The marks for thousands and for decimals. A column is read by the first pair that fits all of it.
_NOTATIONS = (("", "."), (",", "."), (".", ","), (" ", ","), (" ", "."), ("'", "."))
_LAST_YEAR = 2100  # a larger number among dates is a spreadsheet's count of days
_AMBIGUOUS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


class _FullHeader(Header):
    """Every column is used, so no two may have one name, and a single cell is a title above the table."""

    def find(self, records: Sequence[Record]) -> int | None:
        wide = [index for index, (_, cells) in enumerate(records[:ROWS_SEARCHED]) if _reach(cells) > 1]
        if self.names:
            index = super().find([records[index] for index in wide])
            return None if index is None else wide[index]
        reach = max((_reach(records[index][1]) for index in wide), default=0)
        index = next((index for index in wide if _reach(records[index][1]) == reach), None)
        return index if index is not None and are_names(records[index][1]) else None

    def used(self, keys: Sequence[str]) -> set[str]:
        return set(keys) - {""}


def _reach(cells: Sequence[str]) -> int:
    return max((number for number, cell in enumerate(cells, 1) if cell), default=0)


def read_metadata(path: Path) -> list[Row]:
    """The rows of all its sheets, with their cells by `column_name`. Raises `SourceError`."""
    item = Item(path, "", "")
    with blaming(item.name):
        data = read_bytes(item)
        format = true_format(data, item)
        if format not in (*TABLES, "text"):
            raise Refusal(f"metadata must be a table: {', '.join(TABLES)}")
        try:
            rows = _rows(data, item, "csv" if format == "text" else format)
        except Refusal as refusal:  # that option is about the books
            raise Refusal(
                re.sub(r"(?:[;,]| that)[^;,]*`encoding=.*", "; save it as UTF-8", str(refusal))
            ) from None
        if not rows:
            raise Refusal("the table has no rows")
    names = dict.fromkeys(name for row in rows for name in row.cells)
    columns = {
        column_name(name): _tidied([row.cells.get(name, "") for row in rows], name, item) for name in names
    }
    return [Row(row.line, dict(zip(columns, cells))) for row, *cells in zip(rows, *columns.values())]


def _rows(data: bytes, item: Item, format: str) -> list[Row]:
    """Failing a usual name for the key, the header is the first row that is as wide as the table."""
    for names in (KEY_COLUMNS, ()):
        try:
            tables = parse_tables(data, item, format, _FullHeader(names, is_guess=True))
        except NoHeader:
            continue
        return [row for rows in tables.values() for row in rows]
    raise Refusal("it has no header of two columns or more, such as file,author,year")


def _tidied(column: list[str], name: str, item: Item) -> list[str]:
    """One spelling for each value, whichever program saved the table."""
    cells = [unicodedata.normalize("NFC", " ".join(_UNSEEN.sub("", cell).split())) for cell in column]
    cells = ["" if cell in MISSING_VALUES else cell for cell in cells]
    if any(map(is_date, cells)) and (
        serials := [c for c in cells if c.isdecimal() and float(c) > _LAST_YEAR]
    ):
        warn(
            item,
            f"in {name}, numbers such as {serials[0]} stand among dates and are left out; save them as dates",
        )
        cells = ["" if cell in serials else cell for cell in cells]
    for thousands, decimal in _NOTATIONS:
        whole = rf"\d+|[1-9]\d{{0,2}}(?:{re.escape(thousands)}\d{{3}})+" if thousands else r"\d+"
        if all(re.fullmatch(rf"-?(?:{whole})(?:{re.escape(decimal)}\d+)?", cell) for cell in cells if cell):
            marked = [cell for cell in cells if not cell.lstrip("-").isdigit() and cell]
            if marked and all(map(_AMBIGUOUS.fullmatch, marked)):
                read = marked[0].replace(thousands, "")
                warn(
                    item,
                    f"in {name}, {marked[0]} is read as {read}; if that is wrong, save it as plain numbers",
                )
            cells = [cell.replace(thousands, "").replace(decimal, ".") for cell in cells]
            break
    return [cell.partition(".")[0] if _WHOLE.fullmatch(cell) else cell for cell in cells]
