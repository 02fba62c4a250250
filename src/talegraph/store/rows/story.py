"""A document's plot and ties as rows, and as records again."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, repeat

from talegraph.records.document import Span
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond, Ground
from talegraph.store.rows.fields import BETWEEN_TWO, columns_between_two, records_in, transposed
from talegraph.store.rows.tables import Tables

_SHOWN = ("evidence", "since", "until")


def story_tables(plot: Sequence[PlotEvent], ties: Sequence[Bond]) -> Tables:
    retellings = [
        (number, *span)
        for number, event in enumerate(plot)
        for span in sorted(set(event.tellings) - {(event.start, event.end)})
    ]
    grounds = [
        (number, shows, place, None if chapter is None else int(chapter) + 1, int(start), int(end), word)
        for number, tie in enumerate(ties)
        for shows, each in (("tie", tie.evidence), ("beginning", [tie.since]), ("end", [tie.until]))
        for place, (chapter, start, end, word) in enumerate(filter(None, each))
    ]
    return {
        "plot": columns_between_two(PlotEvent, plot, without=["tellings"]),
        "retellings": transposed([tuple(map(int, row)) for row in retellings], "event", "start", "end"),
        "ties": columns_between_two(Bond, ties, without=_SHOWN),
        "tie_evidence": transposed(grounds, "tie", "shows", "number", "chapter", "start", "end", "word"),
    }


def plot(db: sqlite3.Connection, document_id: str) -> tuple[PlotEvent, ...]:
    retold: dict[int, list[Span]] = defaultdict(list)
    query = 'SELECT event, start, "end" FROM retellings WHERE document = ?'
    for number, start, end in db.execute(query, [document_id]):
        retold[number].append((start, end))
    events = records_in(db, "plot", PlotEvent, document_id, BETWEEN_TWO, tellings=repeat(()))
    return tuple(
        replace(event, tellings=tuple(sorted([(event.start, event.end), *retold[number]])))
        for number, event in enumerate(events)
    )


def ties(db: sqlite3.Connection, document_id: str) -> tuple[Bond, ...]:
    grounds: dict[tuple[int, str], tuple[Ground, ...]] = defaultdict(tuple)
    query = """
        SELECT tie, shows, chapter - 1, start, "end", word FROM tie_evidence
        WHERE document = ? ORDER BY tie, shows, number"""
    for tie, shows, *ground in db.execute(query, [document_id]):
        grounds[tie, shows] += (Ground(*ground),)
    return records_in(
        db,
        "ties",
        Bond,
        document_id,
        BETWEEN_TWO,
        evidence=(grounds[tie, "tie"] for tie in count()),
        since=(next(iter(grounds[tie, "beginning"]), None) for tie in count()),
        until=(next(iter(grounds[tie, "end"]), None) for tie in count()),
    )
