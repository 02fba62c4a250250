"""Relationships, profiles and measures of a library's documents, whose chronicles it saves on first need."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from talegraph.errors import UnknownNameError
from talegraph.network import chronicle
from talegraph.network.chronicle import Chronicle
from talegraph.network.relationships import relationships
from talegraph.records.edges import EdgeFilter
from talegraph.records.listings import Member
from talegraph.records.network import Measures, Profile, Relationship
from talegraph.store.names import find_members
from talegraph.store.queries import Store

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis


def casts(store: Store, ids: Sequence[str]) -> Iterator[list[Chronicle]]:
    """The chronicles of each document in turn, or of all the books of a series together."""
    books = (
        chronicle.unpack(blob, store.document(id_), store.relations(id_))
        for id_, blob in store.derived_each(chronicle.FORMAT, _packed_chronicle, ids=ids)
    )
    return iter([list(books)]) if store.series else ([book] for book in books)


def _packed_chronicle(analysis: Analysis) -> bytes:
    from talegraph.network.observing import observe

    return chronicle.pack(observe(analysis))


def list_relationships(
    store: Store, ids: Sequence[str], names: Sequence[str], edge_filter: EdgeFilter
) -> list[Relationship]:
    """All, those of one character, or those among several; the heaviest first."""
    members = store.members(ids)
    named = [find_members(name, members) for name in names]
    if len(named) > 1 and all(found == named[0] for found in named):
        raise UnknownNameError(f"{' and '.join(names)} are one character, {named[0][0].name}")
    people: dict[str, list[str]] = {id_: [] for id_ in ids}
    for member in (member for found in named for member in found):
        for id_ in ids if store.series else member.documents:
            people[id_].append(member.id)
    wanted = [id_ for id_ in ids if len(set(people[id_])) >= min(len(names), 2)]
    found = [
        relationship
        for books in casts(store, wanted)
        if books
        for relationship in relationships(books, edge_filter, people[books[0].document.id])
    ]
    return sorted(found, key=lambda relationship: -relationship.weight)


def list_measures(store: Store, ids: Sequence[str], edge_filter: EdgeFilter) -> list[Measures]:
    """Of each document's network, or of a series' one."""
    from talegraph.network.measures import measures

    return [measures(books, edge_filter) for books in casts(store, ids) if books]


def profile_of(store: Store, ids: Sequence[str], member: Member, edge_filter: EdgeFilter) -> Profile:
    from talegraph.network.profiles import profiles

    analyses = store.analyses(ids if store.series else member.documents)
    return replace(profiles(analyses, edge_filter, [member.id])[0], aliases=member.aliases)
