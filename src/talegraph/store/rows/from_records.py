"""An analysis as the columns of the tables. Workers do this; only the parent process inserts them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from operator import attrgetter

import numpy as np

from talegraph.comparison.tallying import tally
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast, Character, Doubt, Quote, Reference
from talegraph.records.document import Chapter, Document, Skipped, chapter_at
from talegraph.records.events import Event, Relation
from talegraph.records.reading import Tokens
from talegraph.store.packing import pack_reading
from talegraph.store.parts import encode, pack
from talegraph.store.rows.fields import columns_between_two, columns_of, transposed, types_of
from talegraph.store.rows.scenes import scene_tables
from talegraph.store.rows.story import story_tables
from talegraph.store.rows.tables import Columns, Tables

_NOT_LAYOUT = ("id", "title", "class_name", "text", "chapters", "skipped", "stated")
_METADATA = ("source", "number", "name", "value")


def analysis_tables(analysis: Analysis) -> Tables:
    document, tokens = analysis.document, analysis.reading.tokens
    layout = {name: getattr(document, name) for name in types_of(Document) if name not in _NOT_LAYOUT}
    return {
        "texts": {"text": [document.text]},
        "metadata": transposed([("", n, *each) for n, each in enumerate(document.stated)], *_METADATA),
        "layouts": {"layout": [encode(layout).decode()]},
        "chapters": columns_of(Chapter, document.chapters, first=1),
        "skipped": columns_of(Skipped, document.skipped),
        "readings": {"data": [pack_reading(analysis.reading)]},
        "sentences": _sentences(document, tokens),
        "events": columns_of(Event, analysis.events, without=["arguments"]),
        "roles": _roles(tokens, analysis.events),
        "mentions": _mentions(tokens, analysis.cast.references, range(len(analysis.cast.references))),
        "tallies": {"data": [pack(tally(analysis))]},
        **_corrigible_tables(analysis),
    }


def changed_tables(analysis: Analysis, before: Analysis) -> tuple[Tables, dict[str, list[int]]]:
    """What a correction or a labelling has changed, and the numbers of the mentions that are among it.

    Tallies that are out of date go, and a comparison makes them again.
    """
    references, tables = analysis.cast.references, _corrigible_tables(analysis, before)
    pairs = enumerate(zip_longest(before.cast.references, references))
    numbers = [number for number, (old, new) in pairs if old is not new and old != new]
    tables["mentions"] = _mentions(
        analysis.reading.tokens, references, [n for n in numbers if n < len(references)]
    )
    if tables.keys() & {"characters", "relations", "scenes"}:
        tables["tallies"] = {"data": []}
    return tables, {"mentions": numbers}


def _corrigible_tables(analysis: Analysis, before: Analysis | None = None) -> Tables:
    """Those that are as `before` are left out."""

    def differ(*parts: str) -> bool:
        return before is None or any(get(before) != get(analysis) for get in map(attrgetter, parts))

    tables: Tables = {}
    if differ("cast.characters", "cast.quotes", "cast.references"):
        tables |= _cast_tables(analysis.reading.tokens, analysis.cast)
    if differ("cast.doubts"):
        tables["doubts"] = columns_of(Doubt, analysis.cast.doubts)
    if differ("relations"):
        tables["relations"] = columns_between_two(Relation, analysis.relations)
    if differ("plot", "ties"):
        tables |= story_tables(analysis.plot, analysis.ties)
    if differ("scenes", "places"):
        tables |= scene_tables(analysis.scenes, analysis.places)
    return tables


def _cast_tables(tokens: Tokens, cast: Cast) -> Tables:
    quotes = _within_cast(cast)
    mentions = Counter(chain.from_iterable(reference.characters for reference in cast.references))
    quote_columns = columns_of(Quote, quotes, without=["addressees"])
    addressees = [
        (n, *addressee) for n, quote in enumerate(quotes) for addressee in enumerate(quote.addressees)
    ]
    return {
        "characters": _characters(cast.characters, mentions, Counter(quote_columns["speaker"])),
        "aliases": _aliases(cast.characters),
        "quotes": quote_columns | _spans(tokens, quote_columns["start_token"], quote_columns["end_token"]),
        "addressees": transposed(addressees, "quote", "number", "character"),
    }


def _within_cast(cast: Cast) -> list[Quote]:
    """In a series, a speaker or addressee may have been found whom only another book mentions."""
    known = {None, *(character.id for character in cast.characters)}
    return [
        quote
        if quote.speaker in known and known.issuperset(quote.addressees)
        else replace(
            quote,
            speaker=quote.speaker if quote.speaker in known else None,
            addressees=tuple(filter(known.__contains__, quote.addressees)),
        )
        for quote in cast.quotes
    ]


def _spans(tokens: Tokens, start_tokens: Sequence[int], end_tokens: Sequence[int]) -> Columns:
    first, last = np.array(start_tokens, int), np.array(end_tokens, int) - 1
    return {"start": tokens.start[first].tolist(), "end": tokens.end[last].tolist()}


def _sentences(document: Document, tokens: Tokens) -> Columns:
    columns = transposed(tokens.sentences, "start_token", "end_token")
    columns |= _spans(tokens, columns["start_token"], columns.pop("end_token"))
    chapters = [chapter_at(document, start) for start in columns["start"]]
    return columns | {"number": range(len(chapters)), "chapter": chapters}


def _roles(tokens: Tokens, events: Sequence[Event]) -> Columns:
    rows = [
        (event_number, number, argument.role, int(argument.token), argument.preposition)
        for event_number, event in enumerate(events)
        for number, argument in enumerate(event.arguments)
    ]
    columns = transposed(rows, "event", "number", "role", "head_token", "preposition")
    return columns | _spans(tokens, columns["head_token"], [token + 1 for token in columns["head_token"]])


def _characters(characters: Sequence[Character], mentions: Counter[str], quotes: Counter[str]) -> Columns:
    return columns_of(Character, characters, without=["aliases", "reasons"]) | {
        "mentions": [mentions[character.id] for character in characters],
        "quotes": [quotes[character.id] for character in characters],
    }


def _aliases(characters: Sequence[Character]) -> Columns:
    rows = [
        (character.id, number, alias, dict(character.reasons).get(alias))
        for character in characters
        for number, alias in enumerate(character.aliases)
    ]
    return transposed(rows, "character", "number", "alias", "reason")


def _mentions(tokens: Tokens, references: Sequence[Reference], numbers: Sequence[int]) -> Columns:
    rows = [
        (references[number], number, member, character)
        for number in numbers
        for member, character in enumerate(references[number].characters)
    ]
    places = transposed(rows, "reference", "number", "member", "character")
    columns = columns_of(Reference, places.pop("reference"), without=["characters"]) | places
    return columns | _spans(tokens, columns["start_token"], columns["end_token"])
