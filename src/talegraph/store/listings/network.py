"""Relationships and measures of a library's documents.

A build saves the chronicle of each document. One that is missing is observed on first need, and saved.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, TypedDict

from talegraph.records.cast import Character
from talegraph.records.edges import EdgeFilter
from talegraph.records.story.network import Measures, Relationship
from talegraph.records.story.scenes import Scene
from talegraph.store import parts
from talegraph.store.names import find_distinct
from talegraph.store.queries import Store
from talegraph.story.interactions import Contact, Feeling, Interactions, Presence
from talegraph.story.relationships import relationships

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis
    from talegraph.story.lookup import Lookup
    from talegraph.story.telling import Told

# A change in what is observed needs a new name.
CHRONICLE = "chronicle/6"


class _Notes(TypedDict):
    """All of a chronicle but the document, its relations and its ties, which a library already holds."""

    characters: tuple[Character, ...]
    presence: tuple[Presence, ...]
    meetings: tuple[Contact, ...]
    speeches: tuple[Contact, ...]
    feelings: tuple[Feeling, ...]


def indexes_of(told: Told) -> dict[str, bytes]:
    """What was observed on the way, to be saved so that nothing need observe it again."""
    return {CHRONICLE: _packed(told.interactions)} if told.interactions else {}


def chronicle_of(store: Store, lookup: Lookup) -> Interactions:
    """For a caller who has the document in hand."""
    analysis = lookup.analysis
    store.keep(analysis)
    [(_, blob)] = store.derived_each(
        CHRONICLE, lambda _: _observed(analysis, lookup), ids=[analysis.document.id]
    )
    return Interactions(analysis.document, analysis.relations, analysis.ties, **parts.unpack(blob, _Notes))


def list_relationships(
    store: Store, ids: Sequence[str], names: Sequence[str], edge_filter: EdgeFilter, limit: int | None = None
) -> list[Relationship]:
    """All, those of one character, or those among several; the heaviest first."""
    with store.reading():
        members = store.members(ids)
        cast_sizes = Counter(document for member in members for document in member.documents)
        people: dict[str, list[str]] = {id_: [] for id_ in ids}
        for member in chain.from_iterable(find_distinct(names, members)):
            for id_ in ids if store.series else member.documents:
                people[id_].append(member.id)
        with_pairs = ids if store.series else [id_ for id_ in ids if cast_sizes[id_] >= 2]
        wanted = [id_ for id_ in with_pairs if len(set(people[id_])) >= min(len(names), 2)]
        found = [
            relationship
            for books in chronicles_by_cast(store, wanted)
            for relationship in relationships(books, edge_filter, people[books[0].document.id], limit)
        ]
    return sorted(found, key=lambda relationship: -relationship.weight)[: limit or None]


def list_measures(
    store: Store, ids: Sequence[str], edge_filter: EdgeFilter, top: int | None = None
) -> list[Measures]:
    """Of each document's network, or of a series' one."""
    from talegraph.network.measures import measures

    def scenes(books: Sequence[Interactions]) -> list[Scene]:
        wanted = books if edge_filter.network == "scenes" else ()
        return [scene for book in wanted for scene in store.scenes(book.document.id)]

    with store.reading():
        return [measures(books, edge_filter, top, scenes(books)) for books in chronicles_by_cast(store, ids)]


def chronicles_by_cast(store: Store, ids: Sequence[str]) -> Iterable[list[Interactions]]:
    """The chronicles of each document in turn, or of all the books of a series together."""
    books = (
        Interactions(store.document(id_), store.relations(id_), store.ties(id_), **parts.unpack(blob, _Notes))
        for id_, blob in store.derived_each(CHRONICLE, _observed, ids=ids)
    )
    return [list(books)] if ids and store.series else ([book] for book in books)


def _observed(analysis: Analysis, lookup: Lookup | None = None) -> bytes:
    from talegraph.story.observing import observe

    return _packed(observe(analysis, lookup))


def _packed(chronicle: Interactions) -> bytes:
    return parts.pack({name: getattr(chronicle, name) for name in _Notes.__annotations__})
