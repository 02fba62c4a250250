"""Corrections as rows, and as records again."""

import json
import sqlite3
from dataclasses import asdict

from talegraph.english.story.correction_wording import summarise
from talegraph.records.cast import Correction
from talegraph.records.corrections import Hold, Kept, SavedCorrection

_WAITING = "its text is not in the library"


def saved(db: sqlite3.Connection) -> list[SavedCorrection]:
    query = """
        SELECT number, document, action, names, position, value, "end", first_chapter, last_chapter, giver,
            words, waiting, lapsed
        FROM corrections ORDER BY number"""
    found = []
    for row in db.execute(query):
        number, document, action, names, position, value, end, first, last, by, words, waiting, lapsed = row
        chapters = first and (first, last)
        correction = Correction(action, tuple(json.loads(names)), position, None, value, end, chapters, by)
        why, summary = _WAITING if waiting else lapsed, summarise(correction, words)
        found.append(SavedCorrection(number, document, correction, words, bool(waiting), why, summary))
    return found


def kept(db: sqlite3.Connection) -> list[Kept]:
    """Those whose text is in the library."""
    holds = db.execute("SELECT hold FROM corrections ORDER BY number").fetchall()
    if not holds:
        return []
    from talegraph.store.parts import decode

    return [Kept(each, decode(hold, Hold)) for each, (hold,) in zip(saved(db), holds) if not each.waiting]


def insert(db: sqlite3.Connection, each: SavedCorrection, hold: Hold) -> int:
    """Returns its number, which is the next one if it has none."""
    first, last = each.correction.chapters or (None, None)
    row = asdict(each) | asdict(each.correction)
    row |= {"document": each.document, "first": first, "last": last}
    row |= {"names": json.dumps(row["names"], ensure_ascii=False), "hold": _as_json(hold)}
    statement = """
        INSERT INTO corrections (number, document, action, names, position, value, "end", first_chapter,
            last_chapter, giver, words, hold, lapsed, waiting, sketch)
        VALUES (nullif(:number, 0), :document, :action, :names, :position, :value, :end, :first, :last, :by,
            :words, :hold, :lapsed, :waiting,
            coalesce((SELECT sketch FROM documents WHERE id = :document), x''))
        RETURNING number"""
    [(number,)] = db.execute(statement, row)
    return number


def _as_json(hold: Hold) -> str:
    return json.dumps(asdict(hold), ensure_ascii=False)
