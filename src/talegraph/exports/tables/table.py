"""What a table is, and the keys on which all tables join."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from talegraph.exports.fields import generator
from talegraph.exports.selection import Selection
from talegraph.records.analysis import Analysis

Row = dict[str, Any]
PLACE = {"chapter": int, "start": int, "end": int}
CHARACTER_COLUMNS = ("source", "target", "speaker", "character", "narrator")
CHARACTERS_COLUMNS = ("addressees", "agents", "patients", "characters", "mentioned")  # a cell lists several


class Table(NamedTuple):
    columns: dict[str, type]
    rows: Callable[[Selection], Iterable[Row]]


def texts(names: str) -> dict[str, type]:
    return dict.fromkeys(names.split(), str)


def numbers(names: str, kind: type = int) -> dict[str, type]:
    return dict.fromkeys(names.split(), kind)


def by_document(columns: dict[str, type], rows: Callable[[Selection, Analysis], Iterable[Row]]) -> Table:
    """A table whose rows get their document, their generator and their characters' keys."""
    single = [name for name in CHARACTER_COLUMNS if name in columns]
    several = [name for name in CHARACTERS_COLUMNS if name in columns]

    def all_rows(selection: Selection) -> Iterator[Row]:
        for analysis in selection.analyses:
            origin = {"document": analysis.document.id, "generator": generator([analysis])}
            prefix = selection.prefix(analysis.document.id)
            for row in rows(selection, analysis):
                for name in single:
                    row[name] = row[name] and prefix + row[name]
                for name in several:
                    row[name] = "; ".join([prefix + id_ for id_ in row[name]])
                yield row | origin

    return Table(texts("document") | columns | texts("generator"), all_rows)
