"""All that the page shows of a document, or of a series as one long book whose chapters are its books.

web/types.d.ts has the shape. Positions count code points.
"""

from collections.abc import Sequence

from talegraph.explorer.book.clusters import edge_clusters
from talegraph.explorer.book.concepts import graph_data, sentence_table
from talegraph.explorer.book.events import event_data
from talegraph.explorer.book.excerpts import excerpts
from talegraph.explorer.book.families import family_data
from talegraph.explorer.book.guises import alias_uses, guises
from talegraph.explorer.book.people import members, pairs
from talegraph.explorer.book.spans import sentence_spans, span_tables
from talegraph.explorer.book.story import headline_data, story_data
from talegraph.explorer.columns import Table, coded, numbers, plain_columns, span_columns
from talegraph.network.contacts import pair_weights
from talegraph.network.picture.cast_map import cast_map
from talegraph.network.picture.choosing import LIMITS
from talegraph.network.picture.narrative import narrative_of
from talegraph.records.analysis import Analysis
from talegraph.records.document import Chapter
from talegraph.records.edges import FIELDS_OF_GRAIN
from talegraph.store import Store
from talegraph.store.listings.network import chronicle_of
from talegraph.story.lookup import Lookup


def book_data(
    store: Store, ids: Sequence[str], *, evidence_only: bool = False, served: bool = False
) -> Table:
    """With `evidence_only` it has no text but the sentences that show its main findings.

    A page that is `served` asks the server for a document's events, graphs and opening, so it lacks those.
    """
    with store.reading():
        lookups = [Lookup(store.analysis(id_)) for id_ in ids]
        chronicles = [chronicle_of(store, lookup) for lookup in lookups]
    books = [lookup.analysis for lookup in lookups]
    is_whole = len(books) == 1 and not evidence_only
    # These come first, since they need the most memory while they are made.
    indexes = (
        {"events": event_data(store, books[0]), "graphs": graph_data(books[0])}
        if is_whole and not served
        else {}
    )
    narrative = narrative_of(books)
    drawn = cast_map(narrative, pair_weights(chronicles))
    uses = [] if served and len(books) == 1 else list(alias_uses(books, narrative.starts))
    data = {
        **(_of_one(books[0]) if len(books) == 1 else _of_several(books, narrative.starts)),
        "length": narrative.length,
        "characters": members(narrative.characters, chronicles, drawn, guises(narrative.characters, uses)),
        "namings": {"start": numbers(use.start for use in uses), "as": coded(use[:2] for use in uses)},
        "relationships": pairs(chronicles, dict(zip(ids, narrative.starts))),
        "clusters": edge_clusters(narrative),
        **story_data(narrative.plot, drawn.ties, narrative.length),
        "headlines": headline_data(drawn.lines),
        "grains": FIELDS_OF_GRAIN,
        "limits": LIMITS._asdict(),
        "families": family_data(narrative, drawn.trees),
        **span_tables(lookups, narrative.starts),
    }
    text = "".join(book.document.text for book in books)
    if is_whole:
        return data | {"texts": [(0, text)], "sentences": sentence_table(books[0])} | indexes
    sentences = sentence_spans(books, narrative.starts)
    if evidence_only:
        sentences = excerpts(narrative, drawn.ties, data["relationships"], sentences)
    spans = span_columns(sentences)
    texts = [(start, text[start:end]) for start, end in sentences] if evidence_only else [(0, text)]
    return data | {"texts": texts, "sentences": spans, "paragraphs": spans, "excerpted": evidence_only}


def _of_one(book: Analysis) -> Table:
    document = book.document
    return {
        "id": document.id,
        "title": document.title,
        "chapters": plain_columns(document.chapters, "title", "start", "end"),
        "paragraphs": span_columns(document.paragraphs),
        "doubts": [{"action": d.action, "names": d.names, "reason": d.reason} for d in book.cast.doubts],
    }


def _of_several(books: Sequence[Analysis], starts: Sequence[int]) -> Table:
    documents = [book.document for book in books]
    parts = [Chapter(each.title, start, start + len(each.text)) for each, start in zip(documents, starts)]
    return {
        "title": f"{documents[0].title} – {documents[-1].title}",
        "books": [document.id for document in documents],
        "chapters": plain_columns(parts, "title", "start", "end"),
        "doubts": [],
    }
