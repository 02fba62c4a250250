"""Bringing casts and labels up to date from the stored readings, without reading a book again."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from talegraph.errors import UnknownNameError
from talegraph.pipeline.recipe import Recipe, Recipes
from talegraph.records.events import LABELLINGS
from talegraph.store import Store, writing

if TYPE_CHECKING:
    from talegraph.records.cast import Cast
    from talegraph.records.document import Document
    from talegraph.records.reading import Reading

_SECONDS_A_TRANSACTION = 1.0


def labelling_settings(labels: str | None, model: str | PathLike[str] | None) -> dict[str, str]:
    """The settings for a labelling, once it is known to work here. None keeps the library's own."""
    if labels not in (None, *LABELLINGS):
        raise UnknownNameError(f"no labelling {labels!r}: choose {' or '.join(LABELLINGS)}")
    if labels != "paper":
        if model is not None:
            raise UnknownNameError("a model folder is only for the paper's labels: add --labels paper")
        return {} if labels is None else {"labels": labels, "model": ""}
    from talegraph.models import sbert

    folder = None if model is None else Path(model).expanduser().absolute()
    sbert.load(folder)
    return {"labels": labels, "model": str(folder or "")}


def change_settings(store: Store, settings: dict[str, str]) -> None:
    if not settings.items() <= store.settings().items():
        with store.writing() as db:
            writing.put_settings(db, settings)


def revise(store: Store, progress: Callable[[float], None] | None = None) -> int:
    """Redo every document whose recipe is out of date. Returns how many there were."""
    report = progress or (lambda fraction: None)
    return _revise_series(store, report) if store.series else _revise_each(store, report)


def _revise_each(store: Store, report: Callable[[float], None]) -> int:
    recipes = Recipes(store)
    saved = store.rows("SELECT id, recipe FROM documents")
    stale = deque(id_ for id_, recipe in saved if recipe != recipes.for_document(id_).digest)
    total = len(stale)
    while stale:
        with store.writing():
            recipes, deadline = Recipes(store), time.monotonic() + _SECONDS_A_TRANSACTION
            if recipes.series:  # another build has made it one meanwhile
                return _revise_series(store, report)
            while stale and time.monotonic() < deadline:
                _revise_document(store, stale.popleft(), recipes)
                report(1 - len(stale) / total)
    return total


def _revise_document(store: Store, document_id: str, recipes: Recipes) -> None:
    from talegraph.pipeline import stages

    if not store.rows("SELECT 1 FROM documents WHERE id = ?", document_id):
        return  # removed meanwhile
    recipe = recipes.for_document(document_id)
    document, reading = store.document(document_id), store.reading_of(document_id)
    _save_cast(store, document, reading, stages.cast_of(document, reading, recipe), recipe, recipe.digest)


def _save_cast(
    store: Store, document: Document, reading: Reading, cast: Cast, recipe: Recipe, digest: str
) -> None:
    """Save a new cast with the relations that it gives, and keep all at hand for the page."""
    from talegraph.pipeline import stages
    from talegraph.records.analysis import Analysis

    events = store.events(document.id)
    relations = stages.relations_of(document, reading, cast, events, recipe)
    with store.writing() as db:
        writing.put_cast(db, document.id, writing.cast_tables(reading.tokens, cast, relations), digest)
        store.keep(Analysis(document, reading, cast, events, relations))


def _revise_series(store: Store, report: Callable[[float], None]) -> int:
    """Every book's cast depends on all the others, so they change together."""
    with store.writing():
        recipe = Recipes(store).for_series
        digest = writing.digest(recipe.digest, store.rows("SELECT id, digest FROM documents ORDER BY id"))
        if not store.rows("SELECT 1 FROM documents WHERE recipe != ?", digest):
            return 0
        from talegraph.pipeline import stages

        books = [(store.document(id_), store.reading_of(id_)) for id_ in store.ids()]
        for done, ((document, reading), cast) in enumerate(zip(books, stages.series_casts(books, recipe)), 1):
            _save_cast(store, document, reading, cast, recipe, digest)
            report(done / len(books))
        return len(books)
