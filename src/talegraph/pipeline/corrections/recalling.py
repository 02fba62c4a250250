"""What each stage found before corrections were laid over it, so that a correction redoes only what it must.

A result is stamped with the books, the settings and the corrections that bear on its stage, and serves while
those stay the same. All are held in memory for the books that were last revised. The finished ones are also
saved, once there are corrections; until then the library's own rows are what was found.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Any

from talegraph.pipeline.recipe import Recipe
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast
from talegraph.records.corrections import ACTIONS, Result, Stage
from talegraph.records.events import Relation
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.scenes import Place, Scene
from talegraph.records.story.ties import Bond
from talegraph.records.versions import __version__
from talegraph.store import Store, derived, parts
from talegraph.store.writing import digest

# The steps whose results are saved: the type of each, and where an analysis has it.
_SAVED: dict[str, tuple[Any, Callable[[Analysis], object]]] = {
    "cast": (list[Cast], attrgetter("cast")),
    "relations": (list[tuple[Relation, ...]], attrgetter("relations")),
    "plot": (list[tuple[PlotEvent, ...]], attrgetter("plot")),
    "ties": (list[tuple[Bond, ...]], attrgetter("ties")),
    "scenes": (list[tuple[tuple[Scene, ...], tuple[Place, ...]]], attrgetter("scenes", "places")),
}
_PREFIX = "found/1 "  # a change in those records needs a new one


class Recaller:
    """The `Recall` for one revision of a document or a series. Use it inside a transaction that writes."""

    def __init__(self, store: Store, before: Sequence[Analysis], recipe: Recipe, uncorrected: bool) -> None:
        """`uncorrected`: the analyses were made by this recipe, but with no correction."""
        self._store, self._before, self._recipe, self._uncorrected = store, before, recipe, uncorrected
        self._first = before[0].document.id  # whose rows hold the results of them all
        readings = [(book.document.id, store.reading_state(book.document.id)) for book in before]
        self._common = digest(__version__, recipe.labels, str(recipe.model), readings)
        self._redone: set[Stage] = set()

    def __call__(self, stage: Stage, name: str, step: Callable[[], Result]) -> Result:
        bearing = [c for c in self._recipe.corrections if ACTIONS[c.action].redoes.bears_on(stage)]
        stamp, held = digest(self._common, repr(bearing)), self._store.found
        # Redone under the same stamp, an earlier stage may still differ from what another version saved.
        may_stay = not any(each.bears_on(stage) for each in self._redone)
        if not may_stay or held.get(name, ("",))[0] != stamp:
            held.pop(name, None)
            found = self._saved(name, stamp, bool(bearing)) if may_stay and name in _SAVED else None
            if found is None:
                found = step()
                self._redone |= {stage} if name in _SAVED else set()
            held[name] = stamp, found
        return held[name][1]

    def _saved(self, name: str, stamp: str, is_touched: bool) -> Any:
        kind, part = _SAVED[name]
        if self._uncorrected and not is_touched:
            return list(map(part, self._before))
        blob = derived.saved(self._store, self._first, _PREFIX + name, stamp)
        return blob and parts.unpack(blob, kind)

    def save(self) -> None:
        with self._store.writing() as db:
            for name in _SAVED:
                stamp, found = self._store.found[name]
                if not self._recipe.kept:
                    derived.drop(db, self._first, _PREFIX + name)
                elif not derived.saved(self._store, self._first, _PREFIX + name, stamp):
                    derived.put(db, self._first, _PREFIX + name, stamp, parts.pack(found))
