"""What is worked out from a library when it is asked for: relationships, measures and answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from talegraph.library.listings import Listings
from talegraph.records.edges import EdgeFilter, EdgeOptions

if TYPE_CHECKING:
    from talegraph.records.network import Measures, Profile, Relationship


class Studies(Listings):
    def relationships(
        self, *names: str, document: str | None = None, **filters: Unpack[EdgeOptions]
    ) -> list[Relationship]:
        """One record a pair, with kinship, warmth and timeline: all, one character's, or among several."""
        from talegraph.store.network import list_relationships

        return list_relationships(self.store, self._ids(document), names, EdgeFilter(**filters))

    def measures(self, document: str | None = None, **filters: Unpack[EdgeOptions]) -> list[Measures]:
        """Centralities and communities, for each document or for the whole series."""
        from talegraph.store.network import list_measures

        return list_measures(self.store, self._ids(document), EdgeFilter(**filters))

    def profile(self, name: str, document: str | None = None, **filters: Unpack[EdgeOptions]) -> Profile:
        """What a character does, what is done to them, how they are described and how much they speak."""
        from talegraph.store.network import profile_of

        return profile_of(
            self.store, self._ids(document), self.character(name, document), EdgeFilter(**filters)
        )
