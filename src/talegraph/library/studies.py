"""What is worked out from a library when it is asked for: relationships, measures and answers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Unpack

from talegraph.library.listings import Listings
from talegraph.records.edges import EdgeFilter, EdgeOptions

if TYPE_CHECKING:
    from talegraph.questions import Questions
    from talegraph.questions.replies import Clusters, FoundEvents, Reply, SentenceGraph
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

    def ask(
        self, question: str, *, method: str = "default", limit: int = 5, optimiser: str = "adam"
    ) -> Reply:
        """A short answer with its sentences. The first question builds the indexes, which takes a while."""
        return self._questions.ask(question, method=method, limit=limit, optimiser=optimiser)

    def events(
        self,
        *,
        who: str | None = None,
        did: str | None = None,
        whom: str | None = None,
        what: str | None = None,
        where: str | None = None,
        when: str | None = None,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        unasserted: bool = False,
        limit: int = 50,
    ) -> FoundEvents:
        """The events that fit every slot given, in the order of the text. A limit of 0 gives all."""
        slots = {"who": who, "did": did, "whom": whom, "what": what, "where": where, "when": when}
        return self._questions.events(
            **slots, document=document, chapters=chapters, unasserted=unasserted, limit=limit
        )

    def clusters(
        self,
        *,
        objects: str | None = None,
        n: int = 2,
        holding: Sequence[str] = (),
        document: str | None = None,
        limit: int = 20,
        front: bool = True,
    ) -> Clusters:
        """The conceptual n-grams that classes, documents, chapters or characters share."""
        return self._questions.clusters(
            objects=objects, n=n, holding=holding, document=document, limit=limit, front=front
        )

    def sentence_graph(self, position: int, document: str | None = None) -> SentenceGraph:
        """The conceptual graph and n-grams of the sentence that holds this position of the text."""
        return self._questions.sentence_graph(self.document_id(document), position)

    @cached_property
    def _questions(self) -> Questions:
        from talegraph.questions import Questions

        return Questions(self.store)
