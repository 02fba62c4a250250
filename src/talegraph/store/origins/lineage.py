"""The rows that say which text a document or a correction is about, whatever its file is called now."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

# How a document arrived, until a build has worked out which earlier one it continues.
NEW = "new"  # a text that the library did not have
EDITED = "edited"  # one that is like the text that had its id
SHIFTED = "shifted"  # a text that it had under another id, such as a row that has moved down


class Text(NamedTuple):
    """A document as it is known by its wording."""

    id: str
    source: str
    sketch: bytes
    arrival: str


class Claim(NamedTuple):
    """The corrections that were made to one text."""

    document: str
    sketch: bytes
    waiting: bool
    corrections: int

    @property
    def id(self) -> str:
        return self.document


def texts(db: sqlite3.Connection) -> dict[str, Text]:
    rows = db.execute("SELECT id, source, sketch, arrival FROM documents ORDER BY length(id), id")
    return {row[0]: Text(*row) for row in rows}


def sketch(db: sqlite3.Connection, document_id: str) -> bytes | None:
    rows = db.execute("SELECT sketch FROM documents WHERE id = ?", [document_id])
    return next((sketch for (sketch,) in rows), None)


def any_arrivals(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM documents WHERE arrival != ''").fetchone())


def settle_arrivals(db: sqlite3.Connection) -> None:
    db.execute("UPDATE documents SET arrival = '' WHERE arrival != ''")


def claims(db: sqlite3.Connection) -> list[Claim]:
    rows = db.execute("""
        SELECT document, sketch, waiting, count(*) FROM corrections WHERE document IS NOT NULL
        GROUP BY 1, 2, 3 ORDER BY waiting, max(number) DESC""")
    return [Claim(document, sketch, bool(waiting), size) for document, sketch, waiting, size in rows]


def hand_over(db: sqlite3.Connection, heirs: Iterable[tuple[Claim, Text | None]]) -> None:
    """Give each claim's corrections to a text, or leave them waiting. All move at once, as rows can swap."""
    query = "SELECT number FROM corrections WHERE (document, sketch, waiting) = (?, ?, ?)"
    changes = [
        (heir.id, heir.sketch, False, number) if heir else (claim.document, claim.sketch, True, number)
        for claim, heir in heirs
        for (number,) in db.execute(query, claim[:3])
    ]
    db.executemany("UPDATE corrections SET document = ?, sketch = ?, waiting = ? WHERE number = ?", changes)
