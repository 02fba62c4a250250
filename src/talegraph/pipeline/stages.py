"""One document through every stage: reading, cast, events, labelled relations."""

from collections.abc import Callable, Sequence

from talegraph.cast import find_cast, find_series_cast
from talegraph.english.people.given_names import listed_nicknames
from talegraph.english.wordnet.sorted_tables import load_tables
from talegraph.events import find_events
from talegraph.labels import label_relations
from talegraph.pipeline.recipe import Recipe
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast
from talegraph.records.document import Document
from talegraph.records.events import Event, Relation
from talegraph.records.reading import Reading


def analyse(
    document: Document,
    recipe: Recipe,
    *,
    threads: int = 1,
    progress: Callable[[float], None] | None = None,
    meanwhile: Callable[[], None] | None = None,
) -> Analysis:
    """Whatever needs no more than the parse is done while the reader's threads work, `meanwhile` too."""
    from talegraph import reader  # a correction needs only the later stages

    def prepare() -> None:
        load_tables()
        listed_nicknames()
        if meanwhile:
            meanwhile()

    events: list[Event] = []
    reading = reader.read(
        document,
        workers=threads,
        progress=progress,
        while_encoding=prepare if threads > 1 else None,
        while_linking=lambda tokens: events.extend(find_events(tokens)),
    )
    cast = cast_of(document, reading, recipe)
    relations = relations_of(document, reading, cast, events, recipe)
    return Analysis(document, reading, cast, tuple(events), relations)


def cast_of(document: Document, reading: Reading, recipe: Recipe) -> Cast:
    return find_cast(document, reading, tuple(recipe.corrections_in({document.id: document.text})))


def series_casts(books: Sequence[tuple[Document, Reading]], recipe: Recipe) -> list[Cast]:
    texts = {document.id: document.text for document, _ in books}
    return find_series_cast(books, tuple(recipe.corrections_in(texts)))


def relations_of(
    document: Document, reading: Reading, cast: Cast, events: Sequence[Event], recipe: Recipe
) -> tuple[Relation, ...]:
    return label_relations(document, reading, cast, events, method=recipe.labels, model=recipe.model)
