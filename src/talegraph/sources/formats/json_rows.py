"""Rows in JSON: an object a line, or an array of objects."""

import json

from talegraph.sources.formats.delimited import Row, column_key
from talegraph.sources.items import Refusal

EXAMPLE = '{"text": "..."}'


def parse_json_lines(text: str) -> list[Row]:
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip("\ufeff\x1a \t"):
            record = _parse(line, number, "; each line must be one object")
            if not isinstance(record, dict):
                raise Refusal(f"line {number} is not a JSON object, such as {EXAMPLE}")
            rows.append(_row(number, record))
    return rows


def parse_json_array(text: str) -> list[Row]:
    """The array may hold bare texts, or be the one array of objects in an object, as in {"data": [...]}."""
    records = _parse(text.rstrip("\x1a\0"), 1)
    if isinstance(records, dict):
        arrays = [v for v in records.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        records = arrays[0] if len(arrays) == 1 else [records]
    if not isinstance(records, list) or not all(isinstance(record, dict | str) for record in records):
        raise Refusal(f"it is not a JSON array of rows, such as [{EXAMPLE}]")
    return [
        _row(number, record if isinstance(record, dict) else {"text": record})
        for number, record in enumerate(records, 1)
    ]


def _parse(source: str, first_line: int, advice: str = "") -> object:
    try:
        return json.loads(source)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        raise Refusal(
            f"line {line} is not JSON ({getattr(error, 'msg', 'nested too deeply')}){advice}"
        ) from error


def _row(number: int, record: dict[str, object]) -> Row:
    return Row(number, {column_key(key): _cell(value) for key, value in record.items()})


def _cell(value: object) -> str:
    if isinstance(value, list):
        return "\n\n".join(_cell(part) for part in value if isinstance(part, str))
    text = "" if value is None or isinstance(value, dict) else str(value)
    return text.encode(errors="replace").decode().replace("\0", " ").strip()  # JSON allows half a character
