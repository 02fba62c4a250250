"""The long tables of things that stand somewhere in the text, each in text order."""

from collections.abc import Callable, Sequence
from itertools import chain
from operator import itemgetter

import numpy as np

from talegraph.explorer.columns import Table, coded, numbers, plain_columns
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE
from talegraph.records.document import Span
from talegraph.records.edges import evidence_rank
from talegraph.story.lookup import Lookup
from talegraph.story.profiles.traits import find_traits
from talegraph.story.scenes.corrections import FIXED

_POSITIONS = ("start", "end", "verbStart", "verbEnd")


def span_tables(lookups: Sequence[Lookup], starts: Sequence[int]) -> Table:
    """Of books that begin at these positions."""
    tables = {name: _joined(list(map(make, lookups)), starts) for name, make in _TABLES.items()}
    return tables | {"places": _places([lookup.analysis for lookup in lookups], starts)}


def sentence_spans(books: Sequence[Analysis], starts: Sequence[int]) -> list[Span]:
    spans = (book.reading.tokens.sentence_spans for book in books)
    return [(by + start, by + end) for own, by in zip(spans, starts) for start, end in own]


def _places(books: Sequence[Analysis], starts: Sequence[int]) -> list[Table]:
    """Each with the words that the text has for it, and where it first has them."""
    places: dict[str, Table] = {}
    for book, by in zip(books, starts):
        for place in book.places:
            row: Table = {"name": place.name, "named": place.named, "aliases": place.aliases, "uses": {}}
            row = places.setdefault(place.name, row)
            for start, end in place.mentions:
                row["uses"].setdefault(" ".join(book.document.text[start:end].split()), by + start)
    return [row | {"uses": list(row["uses"].items())} for row in places.values()]


def _joined(tables: Sequence[Table], starts: Sequence[int]) -> Table:
    def column(name: str) -> Table:
        if name in _POSITIONS:
            return numbers(np.concatenate([np.asarray(t[name], int) + by for t, by in zip(tables, starts)]))
        return coded(chain.from_iterable(table[name] for table in tables))

    return {name: column(name) for name in tables[0]}


def _spans(analysis: Analysis, start_tokens: list[int], end_tokens: list[int]) -> Table:
    tokens = analysis.reading.tokens
    first, last = np.fromiter(start_tokens, int), np.fromiter(end_tokens, int) - 1
    return {"start": tokens.start[first], "end": tokens.end[last]}


def _mentions(lookup: Lookup) -> Table:
    """A row for each character that a reference names, so that "they" has several."""
    references = sorted(lookup.analysis.cast.references, key=lambda r: (r.start_token, -r.end_token))
    rows = [reference for reference in references for _ in reference.characters]
    return {
        **_spans(lookup.analysis, [r.start_token for r in rows], [r.end_token for r in rows]),
        **plain_columns(rows, "form"),
        "character": [character for reference in references for character in reference.characters],
        "sure": [reference.confidence >= SURE for reference in rows],
    }


def _traits(lookup: Lookup) -> Table:
    """Each word for what a character does, undergoes or is described as."""
    found = sorted(find_traits(lookup, asserted_only=True), key=itemgetter(3))
    tokens = [token for _, _, _, token, _ in found]
    names = {name: map(itemgetter(n), found) for n, name in enumerate(("character", "kind", "word"))}
    return names | _spans(lookup.analysis, tokens, [token + 1 for token in tokens])


def _quotes(lookup: Lookup) -> Table:
    quotes = lookup.analysis.cast.quotes
    return {
        **_spans(lookup.analysis, [each.start_token for each in quotes], [each.end_token for each in quotes]),
        **plain_columns(quotes, "speaker", "addressees", "reason"),
        "sure": [quote.confidence >= SURE for quote in quotes],
    }


def _relations(lookup: Lookup) -> Table:
    analysis = lookup.analysis
    relations = sorted(analysis.relations, key=lambda relation: relation.start)
    ranks = {rank: place for place, rank in enumerate(sorted(set(map(evidence_rank, relations))))}
    verbs = [analysis.events[relation.event].token for relation in relations]
    verb_spans = _spans(analysis, verbs, [token + 1 for token in verbs])
    return {
        **plain_columns(relations, "start", "end", "source", "target", "phrase", "label", "supersense"),
        **plain_columns(
            relations, "verb", "synset", "status", "asserted", "speaker", "significance", "event"
        ),
        "verbStart": verb_spans["start"],
        "verbEnd": verb_spans["end"],
        "sure": [relation.confidence >= SURE for relation in relations],
        "rank": [ranks[evidence_rank(relation)] for relation in relations],
    }


def _scenes(lookup: Lookup) -> Table:
    scenes, names = lookup.analysis.scenes, {place.id: place.name for place in lookup.analysis.places}
    columns = plain_columns(scenes, "start", "end", "characters", "mentioned", "narrator")
    places = [names.get(scene.place or "") for scene in scenes]
    return columns | {"place": places, "fixed": [scene.reason in FIXED for scene in scenes]}


def _place_mentions(lookup: Lookup) -> Table:
    rows = sorted((*span, place.name) for place in lookup.analysis.places for span in place.mentions)
    return {name: list(map(itemgetter(n), rows)) for n, name in enumerate(("start", "end", "place"))}


_TABLES: dict[str, Callable[[Lookup], Table]] = {
    "mentions": _mentions,
    "traits": _traits,
    "quotes": _quotes,
    "relations": _relations,
    "scenes": _scenes,
    "placeMentions": _place_mentions,
}
