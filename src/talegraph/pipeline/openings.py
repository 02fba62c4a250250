"""The library as it would be if its books ended with a chapter, so that nothing later can show.

A filter would not do: who is who, a character's name, and which events and ties are believed all rest on
the whole book. So the stored reading is cut, and every later stage is run again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import astuple, fields, replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from talegraph.errors import TalegraphError
from talegraph.pipeline.recipe import Recipe, Recipes
from talegraph.pipeline.tuning import tuned
from talegraph.pipeline.versions import current_versions
from talegraph.records.corrections import Placed
from talegraph.records.document import Document
from talegraph.store import Store, writing
from talegraph.store.openings import Opening
from talegraph.store.origins import Origin

if TYPE_CHECKING:
    from talegraph.records.reading import Mentions, Quotations, Reading, Tokens
    from talegraph.story.telling import Told

Table = TypeVar("Table", "Mentions", "Quotations")
Ends = Mapping[str, int | None]  # for each document, its last chapter; None if it stays whole

_TELLING = ("plot", "tie", "add-tie")  # corrections that say what happens, perhaps without saying where


def opening_of(
    store: Store, ids: Sequence[str], last: int, progress: Callable[[str, float], None] | None = None
) -> Store:
    """These documents up to their chapter `last`, and in a series the whole of the books before them."""
    if last < 1:
        raise TalegraphError(f"no chapter {last}: chapters are counted from 1")
    with store.reading():
        everything = store.ids()
        earlier = everything[: everything.index(ids[0])] if store.series and ids else []
        ends: Ends = dict.fromkeys(earlier) | {
            id_: last if last < len(store.chapters(id_)) else None for id_ in ids
        }
        if len(ends) == len(everything) and not any(ends.values()):
            return store
        key = writing.digest(ends, store.revision(), astuple(current_versions(Recipe())))
        return Opening(store, key, partial(_fill, store, ends, progress))


@tuned()
def _fill(whole: Store, ends: Ends, progress: Callable[[str, float], None] | None, opening: Store) -> None:
    recipes = Recipes(whole)
    casts = [list(ends)] if recipes.series else [[id_] for id_ in ends]
    with opening.writing() as db:
        writing.put_settings(db, whole.settings())
        for done, ids in enumerate(casts):
            if progress:
                progress("Reading up to the chapter", done / len(casts))
            recipe = recipes.for_series if recipes.series else recipes.for_document(ids[0])
            for analysis, _ in _told(whole, {id_: ends[id_] for id_ in ids}, recipe):
                origin = Origin("", "", writing.document_digest(analysis.document))
                writing.put_document(db, analysis.document.id, writing.make_entry(analysis), origin, "")


def _told(store: Store, ends: Ends, recipe: Recipe) -> list[Told]:
    from talegraph.pipeline import stages
    from talegraph.records.analysis import Analysis
    from talegraph.story.telling import tell

    books = [cut(store.document(id_), store.reading_of(id_), last) for id_, last in ends.items()]
    recipe = recipe.placed_in([document for document, _ in books])
    if recipe.kept and (any(ends.values()) or (store.series and len(ends) < len(store.ids()))):
        texts = "\n".join(map(store.text, store.ids() if store.series else ends))
        recipe = replace(recipe, placed=tuple(_known_by_then(recipe, [each for each, _ in books], texts)))
    analyses = []
    for (document, reading), cast in zip(books, stages.series_casts(books, recipe)):
        events = tuple(event for event in store.events(document.id) if event.token < len(reading.tokens))
        relations = stages.relations_of(document, reading, cast, events, recipe)
        analyses.append(Analysis(document, reading, cast, events, relations, store.versions(document.id)))
    return tell(analyses, recipe.corrections)


def _known_by_then(recipe: Recipe, documents: Sequence[Document], whole_text: str) -> Iterator[Placed]:
    """The corrections, without those of later words and without names that only later chapters use."""
    by_id = {document.id: document for document in documents}

    def comes_later(name: str) -> bool:
        parts = (word for word in name.split() if word[0].isupper() and word in whole_text)
        return any(all(part not in document.text for document in documents) for part in parts)

    for (saved, _), placed in zip(recipe.kept, recipe.placed):
        made, document = saved.correction, by_id.get(saved.document or "")
        if made.chapters and document:
            first, last = made.chapters[0], min(made.chapters[1], len(document.chapters))
            if first <= last and not any(map(comes_later, made.names)):
                yield replace(placed, chapters=(first, last), lapsed=saved.lapsed)
        elif made.position is not None:
            names_later = made.action == "setting" and any(map(comes_later, made.names))
            if document and made.position < len(document.text) and not names_later:
                yield placed
        elif placed.action == "add":
            if names := tuple(name for name in placed.names if not comes_later(name)):
                yield replace(placed, names=names)
        elif placed.action == "merge":
            yield replace(placed, value="") if comes_later(placed.value) else placed
        elif placed.action not in _TELLING and not any(map(comes_later, placed.names)):
            yield placed


def cut(document: Document, reading: Reading, last: int | None) -> tuple[Document, Reading]:
    """A book up to the end of its chapter `last`, counted from 1."""
    import numpy as np

    if last is None:
        return document, reading
    end = document.chapters[last - 1].end
    paragraphs = tuple(span for span in document.paragraphs if span[0] < end)
    shorter = replace(
        document,
        text=document.text[:end],
        paragraphs=paragraphs,
        chapters=document.chapters[:last],
        speeches=tuple(speech for speech in document.speeches if speech.start < end),
        parses=document.parses[: len(paragraphs)],
    )
    size = int(reading.tokens.start.searchsorted(end))
    mentions, quotations = _before(reading.mentions, size), _before(reading.quotations, size)
    known = quotations.speaker_mentions < len(mentions)
    order = np.argsort(~known, axis=1, kind="stable")  # what pads comes last
    quotations = replace(
        quotations,
        speaker_mentions=np.take_along_axis(np.where(known, quotations.speaker_mentions, -1), order, 1),
        mention_probabilities=np.take_along_axis(quotations.mention_probabilities * known, order, 1),
    )
    tokens = _first_tokens(reading.tokens, size)
    return shorter, replace(reading, tokens=tokens, mentions=mentions, quotations=quotations)


def _before(table: Table, token: int) -> Table:
    rows = slice(int(table.start_token.searchsorted(token)))
    return replace(table, **{column.name: getattr(table, column.name)[rows] for column in fields(table)})


def _first_tokens(tokens: Tokens, size: int) -> Tokens:
    """With no word left in the vocabulary that only later tokens have."""
    import numpy as np

    columns = {column.name: getattr(tokens, column.name)[:size] for column in fields(tokens)}
    used, numbers = np.unique([columns["word"], columns["lemma"]], return_inverse=True)
    columns["word"], columns["lemma"] = numbers.reshape(2, size).astype(np.int32)
    columns["strings"] = tuple(tokens.strings[number] for number in used.tolist())
    for name in "sentence_starts", "paragraph_starts":
        columns[name] = getattr(tokens, name)[getattr(tokens, name) < size]
    return replace(tokens, **columns)
