"""What the story's stages take from a text and its parse, whoever is who. No correction changes it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np

from talegraph.records.document import Document
from talegraph.records.events import Event
from talegraph.records.reading import Reading

Result = TypeVar("Result")


class Once:
    """Keeps what the stages make of it."""

    def __init__(self) -> None:
        self._made: dict[object, Any] = {}

    def once(self, make: Callable[[Self], Result]) -> Result:
        if make not in self._made:
            self._made[make] = make(self)
        return self._made[make]


class Groundwork(Once):
    """Each part is made when it is first needed. Whoever tells a story again can keep it."""

    def __init__(self, document: Document, reading: Reading, events: Sequence[Event]) -> None:
        super().__init__()
        self.document, self.reading, self.tokens, self._events = document, reading, reading.tokens, events

    @cached_property
    def clauses(self) -> dict[int, Event]:
        """By predicate, which is "kind" in "he was kind"."""
        heads, deprels = self.tokens.heads, self.tokens.deprels
        return {
            heads[event.token] if deprels[event.token] == "cop" else event.token: event
            for event in self._events
        }

    @cached_property
    def chapter_of(self) -> np.ndarray:
        """For each token: an index into the document's chapters, or -1."""
        found = np.full(len(self.tokens), -1, np.int32)
        for index, chapter in enumerate(self.document.chapters):
            first, last = self.tokens.start.searchsorted(np.array([chapter.start, chapter.end], np.int32))
            found[first:last] = index
        return found
