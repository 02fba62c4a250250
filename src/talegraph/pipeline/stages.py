"""One document through every stage: reading, cast, events, labelled relations, plot, ties and scenes."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

from talegraph.cast import find_series_cast
from talegraph.cast.corrections.amending import amend_casts
from talegraph.english.people.given_names import listed_nicknames
from talegraph.english.wordnet.sorted_tables import load_tables
from talegraph.events import find_events
from talegraph.labels import label_relations
from talegraph.labels.revision import Labelled
from talegraph.models.scorers import load_scorer
from talegraph.models.sessions import release_memory
from talegraph.pipeline.recipe import Recipe
from talegraph.pipeline.versions import current_versions
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast
from talegraph.records.corrections import Recall, Stage, afresh
from talegraph.records.document import Document
from talegraph.records.events import Event, Relation
from talegraph.records.reading import Reading, Tokens
from talegraph.story.telling import Told, tell

_LONG_BOOK = 2_000_000  # characters; each stage of one hands back its memory before the next begins


def analyse(
    document: Document,
    recipe: Recipe,
    *,
    earlier: tuple[Document, Reading] | None = None,
    threads: int = 1,
    progress: Callable[[float], None] | None = None,
    meanwhile: Callable[[], None] | None = None,
) -> Told:
    """Whatever needs no more than the parse is done while the reader's threads work, `meanwhile` too."""
    from talegraph import reader  # a correction needs only the later stages
    from talegraph.reader.network import load_network

    def prepare() -> None:
        load_tables()
        listed_nicknames()
        _load_scorers()
        if meanwhile:
            meanwhile()

    network = load_network(recipe.reader) if recipe.reader else load_network()
    read = partial(
        reader.read, document, workers=threads, progress=progress, network=network, earlier=earlier
    )
    read = partial(read, while_encoding=prepare) if threads > 1 else read
    is_long = len(document.text) > _LONG_BOOK
    if threads > 1 and not is_long:
        reading, events = _read_and_find_events(read)
    else:
        reading = read()
        if is_long:
            network.unload()
        events = find_events(reading.tokens)
    [cast] = series_casts([(document, reading)], recipe)
    relations = relations_of(document, reading, cast, events, recipe)
    analysis = Analysis(document, reading, cast, events, relations, current_versions(recipe))
    [told] = tell([analysis], recipe.corrections)
    return told


@cache
def _load_scorers() -> None:
    for stage in "cast", "labels", "story":
        for path in (Path(__file__).parents[1] / stage).rglob("*.scorer.json"):
            load_scorer(path)


def _read_and_find_events(read: Callable[..., Reading]) -> tuple[Reading, tuple[Event, ...]]:
    """The tokens are ready before the reading is, and a thread takes them up at once."""
    tokens: Future[Tokens] = Future()
    with ThreadPoolExecutor(1) as thread:
        events = thread.submit(lambda: find_events(tokens.result()))
        try:
            reading = read(while_linking=tokens.set_result)
            if not tokens.done():  # the text has no words
                tokens.set_result(reading.tokens)
        finally:
            tokens.cancel()  # frees the thread if the reader has failed
        return reading, events.result()


def series_casts(
    books: Sequence[tuple[Document, Reading]], recipe: Recipe, recall: Recall = afresh
) -> list[Cast]:
    found = recall(Stage.SPEAKERS, "cast", lambda: find_series_cast(books, recipe.recasting, recall))
    release_after([document for document, _ in books])
    return amend_casts(books, found, recipe.corrections)


def release_after(documents: Sequence[Document]) -> None:
    if sum(len(document.text) for document in documents) > _LONG_BOOK:
        release_memory()


def relations_of(
    document: Document,
    reading: Reading,
    cast: Cast,
    events: Sequence[Event],
    recipe: Recipe,
    last: Labelled | None = None,
) -> tuple[Relation, ...]:
    return label_relations(
        document, reading, cast, events, method=recipe.labels, model=recipe.model, last=last
    )
