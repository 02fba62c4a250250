"""Collections that hold a document a row: CSV, TSV and JSON Lines."""

import json
import warnings
from collections.abc import Iterator
from dataclasses import replace

from talegraph.records.document import Document
from talegraph.sources.files import decode
from talegraph.sources.formats.delimited import Row, column_key, parse_table
from talegraph.sources.formats.plain import parse_text
from talegraph.sources.items import Item, Refusal, SourceWarning
from talegraph.sources.language import SHORTEST_CHECKED, check_english

# The first of each that a table has is used, unless an option names another.
TEXT_COLUMNS = ("text", "body", "content", "story", "passage", "paragraph", "sentence", "abstract", "review")
CLASS_COLUMNS = ("class", "label", "category", "topic")
ROWS_SAMPLED = 100  # for their language
ADVICE = "; name the one that holds the text with --text-column"


def read_rows(data: bytes, item: Item) -> Iterator[Document]:
    """The whole table is checked before its first document is given."""
    options = item.options
    headers = [options.text_column] if options.text_column else TEXT_COLUMNS
    if item.format == "jsonl":
        rows = _json_rows(decode(data, options.encoding))
    else:
        rows = parse_table(decode(data, options.encoding), headers, "" if options.text_column else ADVICE)
    if not rows:
        raise Refusal("the table has no rows")
    columns = list(dict.fromkeys(key for row in rows for key in row.cells if key))
    text_column = _column(columns, options.text_column, TEXT_COLUMNS)
    if text_column is None:
        raise Refusal(f"its fields are {', '.join(columns)}{ADVICE}")
    class_column = _column(columns, options.class_column, CLASS_COLUMNS)
    told = [row for row in rows if row.cells.get(text_column)]
    if not told:
        raise Refusal(f"the column {text_column!r} is empty")
    ids = _ids(told, _column(columns, options.id_column, ("id",)), required=bool(options.id_column))
    sample = told[:: len(told) // ROWS_SAMPLED + 1]
    check_english(" ".join(row.cells[text_column][:SHORTEST_CHECKED] for row in sample))
    if len(told) < len(rows):
        line = next(row.line for row in rows if not row.cells.get(text_column))
        loss = f"{len(rows) - len(told)} of its rows had no text, the first on line {line}"
        warnings.warn(f"{item.name}: {loss}", SourceWarning, stacklevel=2)
    spellings: dict[str, str] = {}
    for row, name in zip(told, ids):
        id = f"{item.id}#{name}"
        class_name = row.cells.get(class_column, "") if class_column else ""
        class_name = spellings.setdefault(column_key(class_name), class_name)  # "Sport" is "sport"
        class_name = class_name or (id if item.class_name == item.id else item.class_name)
        document = parse_text(row.cells[text_column], id, class_name)
        yield replace(document, title=row.cells["title"]) if row.cells.get("title") else document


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


def _json_rows(text: str) -> list[Row]:
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if not (line := line.strip("\ufeff\x1a \t")):
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply")
            raise Refusal(f"line {number} is not JSON ({cause}); each line must be one object") from error
        if not isinstance(record, dict):
            raise Refusal(f'line {number} is not a JSON object, such as {{"text": "..."}}')
        rows.append(Row(number, {column_key(key): _json_cell(value) for key, value in record.items()}))
    return rows


def _json_cell(value: object) -> str:
    if isinstance(value, list):
        return "\n\n".join(part for part in value if isinstance(part, str))
    text = "" if value is None else str(value)
    return text.encode(errors="replace").decode().replace("\0", " ").strip()  # JSON allows half a character
