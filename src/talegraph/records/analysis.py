"""Everything that is known about one document."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from talegraph.records.cast import Cast
from talegraph.records.document import Document
from talegraph.records.events import Event, Relation
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.scenes import Place, Scene
from talegraph.records.story.ties import Bond
from talegraph.records.versions import Versions

if TYPE_CHECKING:
    from talegraph.records.reading import Reading


@dataclass(frozen=True, eq=False)
class Analysis:
    document: Document
    reading: Reading
    cast: Cast
    events: Sequence[Event]
    relations: tuple[Relation, ...]
    versions: Versions = field(default_factory=Versions)
    plot: tuple[PlotEvent, ...] = ()  # the most important first
    ties: tuple[Bond, ...] = ()  # a pair's stand together, its main one first
    scenes: tuple[Scene, ...] = ()  # in text order
    places: tuple[Place, ...] = ()  # the named ones first, and then by their mentions

    def __repr__(self) -> str:
        sizes = f"characters: {len(self.cast.characters)}, events: {len(self.events)}"
        return f"<Analysis {self.document.id!r}, {sizes}, relations: {len(self.relations)}>"
