"""Excel workbooks: each visible sheet that has the header is a table."""

import io
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from talegraph.sources.formats.archives import open_archive
from talegraph.sources.formats.delimited import Header, Record, Row, no_header, rows_below
from talegraph.sources.items import Refusal

LAST_ROW = 1_048_576  # that Excel has


def parse_workbook(data: bytes, header: Header) -> dict[str, list[Row]]:
    """The rows by the names of their sheets."""
    with open_archive(data, "an Excel workbook"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # openpyxl names each feature that it could not save again
        try:
            workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            shown = (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible")
            sheets = {sheet.title: list(_records(sheet)) for sheet in shown}
        except (KeyError, IndexError, TypeError, SyntaxError) as error:
            raise Refusal(f"the workbook is damaged ({error})") from error
    places = {name: header.find(records) for name, records in sheets.items()}
    tables = {
        name: rows_below(iter(sheets[name][at:]), header) for name, at in places.items() if at is not None
    }
    if not tables:
        raise no_header(
            header, next((", ".join(records[0][1]) for records in sheets.values() if records), "")
        )
    return tables


def _records(sheet: Any) -> Iterator[Record]:
    sheet.reset_dimensions()  # a sheet's stated size is often wrong, either way
    for number, values in zip(range(1, LAST_ROW + 1), sheet.iter_rows(values_only=True)):
        last = max((index for index, value in enumerate(values) if value is not None), default=-1)
        if any(cells := [_cell(value) for value in values[: last + 1]]):
            yield number, cells


def _cell(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else unescape(str(value)).strip()
