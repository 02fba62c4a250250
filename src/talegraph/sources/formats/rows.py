"""Collections that hold a document a row: CSV, TSV, JSON and Excel."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from talegraph.english.publishing.columns import CLASS_COLUMNS, TEXT_COLUMNS
from talegraph.records.document import Document
from talegraph.sources import files
from talegraph.sources.decoding import decode
from talegraph.sources.formats.delimited import ADVICE, Header, Row, column_key, parse_table
from talegraph.sources.formats.json_rows import parse_json_array, parse_json_lines
from talegraph.sources.formats.plain import parse_text
from talegraph.sources.items import Item, Refusal, warn
from talegraph.sources.language import SHORTEST_REFUSED, check_english, foreign_language

ROWS_SAMPLED = 100  # for their language
SHORTEST_JUDGED = 40  # characters in a row whose language is judged by itself

# A row or a string, found in the bytes, so that one that is too large is refused before it is copied.
_DELIMITED_ROW = re.compile(rb'(?:[^"\r\n]++|(?<![^,;|"\r\n\t])"[^"]*+"|")++')
_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')


class Text(NamedTuple):
    """A row that has a text, under the name that it has in its file."""

    name: str
    text: str
    class_name: str
    title: str
    line: int


def read_rows(data: bytes, item: Item, format: str) -> Iterator[Document]:
    """The whole file is checked before its first document is given."""
    chosen = item.options.text_column
    tables = parse_tables(
        data, item, format, Header([chosen]) if chosen else Header(TEXT_COLUMNS, is_guess=True)
    )
    tables = {sheet: rows for sheet, rows in tables.items() if rows}
    if not tables:
        raise Refusal("the table has no rows")
    place = "in row" if format in ("json", "xlsx") else "on line"
    texts = [
        text._replace(name=f"{sheet}/{text.name}") if len(tables) > 1 else text
        for sheet, rows in tables.items()
        for text in _texts(rows, item, place)
    ]
    _check_languages(texts, item, place)
    spellings: dict[str, str] = {}
    for text in texts:
        id = f"{item.id}#{text.name}"
        class_name = spellings.setdefault(column_key(text.class_name), text.class_name)  # "Sport" is "sport"
        class_name = class_name or (id if item.class_name == item.id else item.class_name)
        document = parse_text(text.text, id, class_name, item.options)
        yield replace(document, title=text.title) if text.title else document


def parse_tables(data: bytes, item: Item, format: str, header: Header) -> dict[str, list[Row]]:
    """The rows of each sheet. Only a workbook's sheets have names."""
    if format == "xlsx":
        from talegraph.sources.formats.sheets import parse_workbook

        return parse_workbook(data, header)
    _check_row_sizes(data, _JSON_STRING if format.startswith("json") else _DELIMITED_ROW)
    text = decode(data, item.options.encoding)
    if format in ("csv", "tsv"):
        return {"": parse_table(text, header)}
    has_lines = re.match(
        r"\s*\{.*\}\s*\n\s*\{" if format == "json" else r"(?!\s*\[\s*\{)", text
    )  # whatever its name
    return {"": parse_json_lines(text) if has_lines else parse_json_array(text)}


def _check_row_sizes(data: bytes, row: re.Pattern[bytes]) -> None:
    limit = files.LARGEST_TEXT
    for match in row.finditer(data) if len(data) > limit else ():
        if match.end() - match.start() > limit:
            line = data.count(b"\n", 0, match.start()) + 1
            raise Refusal(f"line {line} holds more than the limit of {limit // 1_000_000} MB for one text")


def _texts(rows: list[Row], item: Item, place: str) -> Iterator[Text]:
    options = item.options
    columns = list(dict.fromkeys(key for row in rows for key in row.cells if key))
    text_column = _column(columns, options.text_column, TEXT_COLUMNS)
    if text_column is None:
        raise Refusal(f"its fields are {', '.join(columns)}{ADVICE}")
    class_column = _column(columns, options.class_column, CLASS_COLUMNS)
    told = [row for row in rows if row.cells.get(text_column)]
    if not told:
        raise Refusal(f"the column {text_column!r} is empty")
    ids = _ids(told, _column(columns, options.id_column, ("id",)), required=bool(options.id_column))
    if len(told) < len(rows):
        line = next(row.line for row in rows if not row.cells.get(text_column))
        warn(item, f"{len(rows) - len(told)} of its rows had no text, the first {place} {line}")
    for (line, cells), name in zip(told, ids):
        class_name = cells.get(class_column, "") if class_column else ""
        yield Text(name, cells[text_column], class_name, cells.get("title", ""), line)


def _check_languages(texts: list[Text], item: Item, place: str) -> None:
    sample = texts[:: len(texts) // ROWS_SAMPLED + 1]
    doubt = check_english(" ".join(text.text[:SHORTEST_REFUSED] for text in sample))
    judged = () if doubt else (text for text in texts if len(text.text) >= SHORTEST_JUDGED)
    if foreign := [text for text in judged if foreign_language(text.text)]:
        doubt = f"{len(foreign)} of its rows may not be in English, the first {place} {foreign[0].line}"
    warn(item, doubt)


def _column(columns: list[str], chosen: str | None, usual: tuple[str, ...]) -> str | None:
    if chosen is None:
        return next((name for name in usual if name in columns), None)
    if column_key(chosen) not in columns:
        raise Refusal(f"no column is called {chosen!r}; it has {', '.join(columns)}")
    return column_key(chosen)


def _ids(rows: list[Row], column: str | None, required: bool) -> list[str]:
    """The cells of the id column. Rows are numbered if there is none that tells them apart."""
    numbers = [str(number + 1) for number in range(len(rows))]
    if column is None:
        return numbers
    lines: dict[str, int] = {}
    for row in rows:
        id = row.cells.get(column, "")
        if not id or id in lines:
            if not required:
                return numbers
            fault = f"has the id {id!r}, as line {lines[id]} does" if id else "has no id"
            raise Refusal(f"line {row.line} {fault}")
        lines[id] = row.line
    return list(lines)
