"""Bringing the cast and the later stages up to date from the stored readings, without reading again."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from talegraph.errors import MissingPartError, UnknownNameError
from talegraph.pipeline.recipe import Recipe, Recipes
from talegraph.pipeline.versions import revised_versions
from talegraph.records.events import LABELLINGS
from talegraph.store import Store, writing
from talegraph.store.origins.paths import conceal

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
            raise UnknownNameError("a model folder is only for the paper's labels: add `labels='paper'`")
        return {} if labels is None else {"labels": labels, "model": ""}
    from talegraph.models import sbert

    folder = None if model is None else Path(model).expanduser().resolve()
    sbert.load(folder)
    return {"labels": labels, "model": conceal(folder, keep_name=False) if folder else ""}


def reader_settings(reader: str | PathLike[str] | None) -> dict[str, str]:
    """The setting for a folder with another reader, or for "default". None keeps the library's own."""
    if reader is None or str(reader) == "default":
        return {} if reader is None else {"reader": ""}
    from talegraph.reader.network import GRAPHS

    folder = Path(reader).expanduser().resolve()
    for name in (*(f"{graph}.onnx" for graph in GRAPHS), "vocab.txt"):
        if not (folder / name).is_file():
            raise MissingPartError(f"{reader}: not the folder of a reader, since it has no {name}")
    return {"reader": conceal(folder, keep_name=False)}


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
    stale = deque(
        id_ for id_, state in store.states().items() if state.recipe != recipes.for_document(id_).digest
    )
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

    if not store.states(document_id):
        return  # removed meanwhile
    recipe = recipes.for_document(document_id)
    document, reading = store.document(document_id), store.reading_of(document_id)
    _save_casts(
        store, [(document, reading)], [stages.cast_of(document, reading, recipe)], recipe, recipe.digest
    )


def _save_casts(
    store: Store,
    books: Sequence[tuple[Document, Reading]],
    casts: Sequence[Cast],
    recipe: Recipe,
    digest: str,
    report: Callable[[float], None] = lambda fraction: None,
) -> None:
    """Save new casts with all that follows from them: one document's, or those of a whole series."""
    from talegraph.pipeline import stages
    from talegraph.records.analysis import Analysis
    from talegraph.store.listings.network import keep_told
    from talegraph.story.telling import tell

    analyses = []
    for (document, reading), cast in zip(books, casts):
        events = store.events(document.id)
        relations = stages.relations_of(document, reading, cast, events, recipe)
        versions = revised_versions(store.versions(document.id), recipe)
        analyses.append(Analysis(document, reading, cast, events, relations, versions))
        report(len(analyses) / len(books))
    with store.writing() as db:
        for told in tell(analyses):
            writing.put_cast(db, told.analysis, digest)
            keep_told(store, told)


def _revise_series(store: Store, report: Callable[[float], None]) -> int:
    """Every book's cast depends on all the others, so they change together."""
    with store.writing():
        recipe, states = Recipes(store).for_series, store.states()
        digest = writing.digest(recipe.digest, sorted((id_, s.origin.digest) for id_, s in states.items()))
        if all(state.recipe == digest for state in states.values()):
            return 0
        from talegraph.pipeline import stages

        books = [(store.document(id_), store.reading_of(id_)) for id_ in store.ids()]
        _save_casts(store, books, stages.series_casts(books, recipe), recipe, digest, report)
        return len(books)
