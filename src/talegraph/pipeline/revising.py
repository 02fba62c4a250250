"""Bringing the cast and the later stages up to date from the stored readings, without reading again."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from talegraph.errors import MissingPartError, UnknownNameError
from talegraph.pipeline.recipe import Recipe, Recipes
from talegraph.pipeline.versions import revised_versions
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


def revise(store: Store, progress: Callable[[float], None] | None = None) -> int:
    """Redo every document whose recipe is out of date. Returns how many there were."""
    report = progress or (lambda fraction: None)
    stale = deque(_stale(store))
    total = len(stale)
    while stale:
        with store.writing():
            recipes, deadline = Recipes(store), time.monotonic() + _SECONDS_A_TRANSACTION
            if recipes.series:
                if ids := _stale(store):  # unless another program was first
                    _redo(store, ids, recipes.for_series, report)
                return len(ids)
            while stale and time.monotonic() < deadline:
                if store.states(id_ := stale.popleft()):  # or it was removed meanwhile
                    _redo(store, [id_], recipes.for_document(id_))
                report(1 - len(stale) / total)
    return total


def _stale(store: Store) -> list[str]:
    """In a series, every book's cast depends on all the others, so they change together."""
    with store.reading():
        recipes, states = Recipes(store), store.states()
        if recipes.series:
            wanted = _digest(store, recipes.for_series)
            return store.ids() if any(state.recipe != wanted for state in states.values()) else []
    return [id_ for id_, state in states.items() if state.recipe != recipes.for_document(id_).digest]


def _digest(store: Store, recipe: Recipe) -> str:
    """What a document has once it is made by this recipe."""
    if not store.series:
        return recipe.digest
    return writing.digest(recipe.digest, sorted((id_, s.origin.digest) for id_, s in store.states().items()))


def _redo(
    store: Store, ids: Sequence[str], recipe: Recipe, report: Callable[[float], None] = lambda fraction: None
) -> None:
    """Save what the recipe changes in one document, or in the books of a series."""
    from talegraph.labels.revision import Labelled
    from talegraph.pipeline import stages
    from talegraph.pipeline.corrections.judging import judge
    from talegraph.pipeline.corrections.recalling import Recaller
    from talegraph.records.analysis import Analysis
    from talegraph.store.listings.network import indexes_of
    from talegraph.story.telling import tell

    def relations() -> Iterator[tuple[Relation, ...]]:
        labelled = recall(Stage.READING, "triples", lambda: [Labelled() for _ in before])
        for done, (old, cast, last) in enumerate(zip(before, casts, labelled), 1):
            yield stages.relations_of(old.document, old.reading, cast, old.events, recipe, last)
            report(done / len(before))

    before = [store.analysis(id_) for id_ in ids]
    recipe = recipe.placed_in([old.document for old in before])
    plain = _digest(store, replace(recipe, kept=()))
    recall = Recaller(store, before, recipe, all(store.states(id_)[id_].recipe == plain for id_ in ids))
    casts = stages.series_casts([(old.document, old.reading) for old in before], recipe, recall)
    analyses = [
        Analysis(old.document, old.reading, cast, old.events, edges, revised_versions(old.versions, recipe))
        for old, cast, edges in zip(before, casts, recall(Stage.EDGES, "relations", lambda: [*relations()]))
    ]
    told, digest = tell(analyses, recipe.corrections, recall), _digest(store, recipe)
    with store.writing() as db:
        writing.put_outcomes(db, judge(recipe.placed, [each.analysis for each in told]))
        for old, new in zip(before, told):
            writing.put_changes(db, old, new.analysis, digest)
            writing.put_indexes(db, old.document.id, indexes_of(new))
            store.keep(new.analysis)
        recall.save()
    stages.release_after([old.document for old in before])
