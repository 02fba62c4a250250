"""Relationships and measures as pandas DataFrames."""

from collections.abc import Iterable
from dataclasses import astuple, fields
from typing import TYPE_CHECKING

from talegraph.errors import import_extra
from talegraph.records.story.network import Centrality, Measures, Relationship

if TYPE_CHECKING:
    from pandas import DataFrame

_SIDE = "source target source_name target_name"


def _frame(rows: Iterable[tuple], columns: str) -> "DataFrame":
    return import_extra("pandas", "pandas").DataFrame(list(rows), columns=columns.split())


def relationships_frame(relationships: Iterable[Relationship]) -> "DataFrame":
    """A row for each side of each pair. `role` is what the source is to the target."""
    rows = (
        (
            "; ".join(pair.documents),
            *pair.ids[::order],
            *pair.names[::order],
            pair.category,
            "; ".join(tie.role if tie.source == side.source else tie.converse for tie in pair.ties),
            pair.together,
            side.events,
            side.speeches,
            side.warmth,
            side.tone,
            len(side.turning_points),
        )
        for pair in relationships
        for side, order in zip(pair.sides, (1, -1))
    )
    columns = f"document {_SIDE} category role together events speeches warmth tone turning_points"
    return _frame(rows, columns).astype({"warmth": float})


def timeline_frame(relationships: Iterable[Relationship]) -> "DataFrame":
    """A row for each side of each pair in each chapter."""
    rows = (
        (
            episode.document,
            episode.chapter,
            *pair.ids[::order],
            *pair.names[::order],
            episode.together,
            episode.events[side],
            episode.speeches[side],
            episode.warmth[side],
        )
        for pair in relationships
        for side, order in enumerate((1, -1))
        for episode in pair.chapters
    )
    frame = _frame(rows, f"document chapter {_SIDE} together events speeches warmth")
    return frame.astype({"chapter": "Int64", "warmth": float})


def centrality_frame(measures: Iterable[Measures]) -> "DataFrame":
    """A row for each character."""
    rows = (("; ".join(each.documents), *astuple(one)) for each in measures for one in each.characters)
    return _frame(rows, " ".join(["document", *(field.name for field in fields(Centrality))]))
