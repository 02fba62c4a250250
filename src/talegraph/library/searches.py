"""Questions, events and clusters, whose indexes are built on first need."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from talegraph.library.documents import Documents
from talegraph.records.edges import EdgeFilter

if TYPE_CHECKING:
    from talegraph.models.chat import ChatModel
    from talegraph.questions import Questions
    from talegraph.questions.replies import Reply
    from talegraph.records.story.text import ProseAnswer
    from talegraph.search.results import Clusters, FoundEvents, SentenceGraph


class Searches(Documents):
    def ask(
        self,
        question: str,
        *,
        method: str = "default",
        limit: int = 5,
        optimiser: str = "adam",
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        events: bool = True,
    ) -> Reply:
        """A short answer with its sentences and, unless `events` is false, their events and clusters.

        The first question builds the indexes, which takes a while.
        """
        first, last = EdgeFilter(chapters=chapters).chapters or (0, sys.maxsize)
        ids = self.document_ids(document) if chapters or document is not None else ()
        library = self.until(last, document) if ids else self
        since = dict.fromkeys(ids, first)
        reply = library._questions.ask(
            question, method=method, limit=limit, optimiser=optimiser, since=since, events=events
        )
        if reply.answer and (models := self.store.versions(reply.passages[0].document).reviewers):
            credit = f"the answer may rest on corrections by {' and '.join(models)}"
            return replace(reply, warnings=(*reply.warnings, credit))
        return reply

    def ask_model(
        self,
        question: str,
        model: ChatModel,
        *,
        limit: int = 5,
        document: str | None = None,
        chapters: tuple[int, int] | None = None,
        dry_run: bool = False,
    ) -> ProseAnswer:
        """A language model's answer in prose, which cites the passages that `ask` finds and sends it."""
        from talegraph.questions.prose import answer_in_prose

        found = self.ask(question, limit=limit, document=document, chapters=chapters, events=False)
        return answer_in_prose(self.store, found, model, dry_run=dry_run)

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
        return self._questions.events(slots, document, chapters, unasserted, limit)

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
        from talegraph.search.clusters import Sought

        return self._questions.clusters(Sought(objects or "classes", n, holding, limit, front), document)

    def sentence_graph(
        self, position: int, document: str | None = None, *, strict: bool = False
    ) -> SentenceGraph:
        """The conceptual graph and n-grams of the sentence at a position. `strict` gives only the paper's."""
        return self._questions.sentence_graph(self.document_id(document), position, strict=strict)

    @cached_property
    def _questions(self) -> Questions:
        from talegraph.questions import Questions

        return Questions(self.store, progress=self._progress)
