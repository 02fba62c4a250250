"""Bringing the cast and the later stages up to date from the stored readings, without reading again."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from talegraph.errors import MissingPartError, UnknownNameError
from talegraph.pipeline.recipe import Recipe, Recipes
from talegraph.pipeline.versions import revised_versions
from talegraph.records.cast import Character
from talegraph.records.corrections import Stage
from talegraph.records.events import LABELLINGS, Relation
from talegraph.store import Store, writing
from talegraph.store.origins.paths import conceal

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


def revise(
    store: Store, progress: Callable[[float], None] | None = None, *, first: Stage = Stage.CAST
) -> int:
    """Redo every document whose recipe is out of date. Returns how many there were.

    A caller who knows that the saved results of the earlier stages still hold names the `first` to redo.
    """
    report = progress or (lambda fraction: None)
    return _revise_series(store, report, first) if store.series else _revise_each(store, report, first)


def is_revised(store: Store) -> bool:
    return not _stale(store, Recipes(store))


def _stale(store: Store, recipes: Recipes) -> dict[str, str]:
    """The documents that are out of date, each with the digest that it should have."""
    states = store.states()
    if recipes.series:  # every book's cast depends on all the others, so they change together
        texts = sorted((id_, state.origin.digest) for id_, state in states.items())
        digest = writing.digest(recipes.for_series.digest, texts)
        return dict.fromkeys(store.ids(), digest) if any(s.recipe != digest for s in states.values()) else {}
    wanted = {id_: recipes.for_document(id_).digest for id_ in states}
    return {id_: digest for id_, digest in wanted.items() if states[id_].recipe != digest}


def _revise_each(store: Store, report: Callable[[float], None], first: Stage) -> int:
    stale = deque(_stale(store, Recipes(store)))
    total = len(stale)
    while stale:
        with store.writing():
            recipes, deadline = Recipes(store), time.monotonic() + _SECONDS_A_TRANSACTION
            if recipes.series:  # another build has made it one meanwhile
                return _revise_series(store, report, first)
            while stale and time.monotonic() < deadline:
                if store.states(id_ := stale.popleft()):  # or it was removed meanwhile
                    recipe = recipes.for_document(id_)
                    _redo(store, [id_], recipe, recipe.digest, first)
                report(1 - len(stale) / total)
    return total


def _revise_series(store: Store, report: Callable[[float], None], first: Stage) -> int:
    with store.writing():
        recipes = Recipes(store)
        if stale := _stale(store, recipes):
            _redo(store, list(stale), recipes.for_series, min(stale.values()), first, report)
        return len(stale)


def _redo(
    store: Store,
    ids: Sequence[str],
    recipe: Recipe,
    digest: str,
    first: Stage,
    report: Callable[[float], None] = lambda fraction: None,
) -> None:
    """Save new casts with all that follows from them: one document's, or those of a whole series."""
    from talegraph.cast.corrections.amending import amend_casts
    from talegraph.pipeline import stages
    from talegraph.pipeline.corrections.judging import judge
    from talegraph.records.analysis import Analysis
    from talegraph.store.listings.network import keep_told
    from talegraph.story.telling import tell

    books = [(store.document(id_), store.reading_of(id_)) for id_ in ids]
    recipe = recipe.placed_in([document for document, _ in books])
    if first == Stage.CAST:
        casts = stages.series_casts(books, recipe)
    else:
        casts = amend_casts(books, [store.cast(id_) for id_ in ids], recipe.corrections)
    analyses = []
    for (document, reading), cast in zip(books, casts):
        events = store.events(document.id)
        if first <= Stage.EDGES:
            relations = stages.relations_of(document, reading, cast, events, recipe)
        else:
            relations = _renamed(store.relations(document.id), store.characters(document.id), cast.characters)
        plot = store.plot(document.id) if first > Stage.PLOT else ()
        versions = revised_versions(store.versions(document.id), recipe)
        analyses.append(Analysis(document, reading, cast, events, relations, versions, plot))
        report(len(analyses) / len(books))
    with store.writing() as db:
        told = tell(analyses, recipe.corrections, keep_plot=first > Stage.PLOT)
        writing.put_outcomes(db, judge(recipe.placed, [each.analysis for each in told]))
        for each in told:
            writing.put_cast(db, each.analysis, digest)
            keep_told(store, each)


def _renamed(
    relations: Sequence[Relation], before: Sequence[Character], after: Sequence[Character]
) -> tuple[Relation, ...]:
    ids = {old.id: new.id for old, new in zip(before, after)}
    return tuple(
        replace(each, source=ids[each.source], target=ids[each.target], speaker=ids.get(each.speaker or ""))
        for each in relations
    )
