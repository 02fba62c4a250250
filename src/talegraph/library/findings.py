"""What was found in the books: the cast, edges, plot, ties and scenes, and measures of them."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING, Unpack

from talegraph.errors import UnknownNameError
from talegraph.library.documents import Documents
from talegraph.records.cast import Doubt
from talegraph.records.edges import EdgeFilter, EdgeOptions
from talegraph.records.listings import (
    ListedEdge,
    ListedEvent,
    ListedTie,
    Member,
)
from talegraph.store.listings.edges import list_edges
from talegraph.store.names import better_known_namesake, one_of

if TYPE_CHECKING:
    from talegraph.records.corpus.comparison import Comparison
    from talegraph.records.story.network import Measures, Profile, Relationship
    from talegraph.records.story.scenes import ListedPlace, ListedScene
    from talegraph.records.story.text import Line
    from talegraph.store.listings.stats import Stats


def _of_events(filters: EdgeOptions) -> EdgeFilter:
    if filters.get("network"):
        raise UnknownNameError("`network=` is for measures, graphs and exports")
    return EdgeFilter(**filters)


class Findings(Documents):
    def cast(self, document: str | None = None, *, chapters: tuple[int, int] | None = None) -> list[Member]:
        """The characters of each document in turn, or of the whole series; the most mentioned first."""
        from talegraph.store.listings.scenes import list_cast

        library, ids, chosen = self._so_far(document, EdgeFilter(chapters=chapters))
        return list_cast(library.store, ids, chosen)

    def characters(self, name: str, document: str | None = None) -> list[Member]:
        """Those who go by a name, in any document."""
        return self.store.find_members(name, self.document_ids(document))

    def character(self, name: str, document: str | None = None) -> Member:
        """The one character who goes by a name."""
        found = self.characters(name, document)
        if len(found) > 1:
            choices = one_of(f"{member.name} in {member.documents[0]}" for member in found)
            elsewhere = len({member.documents for member in found}) > 1 and not self.series
            advice = "; say which document is meant, with `document=`" if elsewhere else ""
            raise UnknownNameError(f"{name!r} could be {choices}{advice}")
        return found[0]

    def alias_reasons(self, name: str, document: str | None = None) -> dict[str, str]:
        """Each of a character's aliases, with why it is theirs."""
        with self.store.reading():
            member = self.character(name, document)
            books = (character for id_ in member.documents for character in self.store.characters(id_))
            reasons = dict(
                pair for character in books if character.id == member.id for pair in character.reasons
            )
        return {alias: reasons.get(alias, "") for alias in member.aliases}

    def namesake(self, name: str, document: str | None = None) -> Member | None:
        """A better known character whom a reader may mean by another's alias, such as a bare surname."""
        return better_known_namesake(name, self.cast(document))

    def doubts(self, document: str | None = None) -> list[tuple[str, Doubt]]:
        """The merges and splits most worth checking, each with its document's id."""
        with self.store.reading():
            found = [(id_, doubt) for id_ in self.document_ids(document) for doubt in self.store.doubts(id_)]
        if self.series:
            found = list({(doubt.action, doubt.names): (id_, doubt) for id_, doubt in found}.values())
        return sorted(found, key=lambda pair: -pair[1].weight)

    def lines(
        self,
        name: str,
        *,
        to: str | None = None,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
    ) -> list[Line]:
        """What one character says, to anybody or `to` one other, in the order of the book."""
        from talegraph.store.listings.text import list_lines

        return list_lines(self.store, self.document_ids(document), name, to, EdgeFilter(chapters=chapters))

    def edges(
        self,
        *names: str,
        document: str | None = None,
        limit: int | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> list[ListedEdge]:
        """Edges with evidence, the most significant first: all, one character's, or those among several."""
        return list_edges(self.store, self.document_ids(document), names, _of_events(filters), limit)

    def plot(
        self,
        *names: str,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        limit: int | None = None,
    ) -> list[ListedEvent]:
        """The main events in the book's order: all, one character's, or those among several.

        `limit` keeps that many of the most important.
        """
        from talegraph.store.listings.story import list_plot

        library, ids, chosen = self._so_far(document, EdgeFilter(chapters=chapters))
        return list_plot(library.store, ids, names, chosen, limit)

    def scenes(
        self,
        *names: str,
        place: str | None = None,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
    ) -> list[ListedScene]:
        """The scenes in the book's order: all, or those in which all of the named are present."""
        from talegraph.store.listings.scenes import list_scenes

        library, ids, chosen = self._so_far(document, EdgeFilter(chapters=chapters))
        return list_scenes(library.store, ids, chosen, names, place)

    def places(
        self, name: str | None = None, *, document: str | None = None, chapters: tuple[int, int] | None = None
    ) -> list[ListedPlace]:
        """The places of each document in turn, the named ones first: all, or those that go by a name."""
        from talegraph.store.listings.scenes import list_places

        library, ids, chosen = self._so_far(document, EdgeFilter(chapters=chapters))
        return list_places(library.store, ids, chosen, name)

    def ties(self, *names: str, document: str | None = None) -> list[ListedTie]:
        """Who is what to whom, the main characters first: all, one character's, or those among several."""
        from talegraph.store.listings.story import list_named_ties

        return list_named_ties(self.store, self.document_ids(document), names)

    def relationships(
        self,
        *names: str,
        document: str | None = None,
        limit: int | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> list[Relationship]:
        """One record a pair, with kinship, warmth and timeline: all, one character's, or among several."""
        from talegraph.store.listings.network import list_relationships

        return list_relationships(self.store, self.document_ids(document), names, _of_events(filters), limit)

    def measures(
        self, document: str | None = None, *, top: int | None = None, **filters: Unpack[EdgeOptions]
    ) -> list[Measures]:
        """Centralities and communities, for each document or for the whole series."""
        from talegraph.store.listings.network import list_measures

        return list_measures(self.store, self.document_ids(document), EdgeFilter(**filters), top)

    def stats(
        self,
        document: str | None = None,
        *,
        top: int | None = None,
        groups: int = 0,
        model: str | PathLike[str] | None = None,
        **filters: Unpack[EdgeOptions],
    ) -> Stats:
        """The measures, with the edge-labelling paper's tables and, on request, its groups of sentences."""
        from talegraph.store.listings.stats import stats_of

        return stats_of(self.store, self.document_ids(document), EdgeFilter(**filters), groups, model, top)

    def compare(
        self, *by: str, document: str | None = None, top: int | None = None, network: str = "contacts"
    ) -> Comparison:
        """Compare books by a column of their metadata, their characters by "pronouns", or both."""
        from talegraph.store.listings.comparison import comparison_of

        return comparison_of(self.store, document, by, top, network)

    def profile(self, name: str, document: str | None = None, **filters: Unpack[EdgeOptions]) -> Profile:
        """A character's entry in the story bible, with what they do and undergo and how much they speak."""
        from talegraph.store.listings.entries import absent_profile, full_profile, named_so_far

        library, ids, chosen = self._so_far(document, _of_events(filters))
        if library is self:
            return full_profile(self.store, ids, self.character(name, document), chosen)
        if member := named_so_far(library.store, ids, name, self.store):
            return full_profile(library.store, ids, member, chosen)
        return absent_profile(name)
