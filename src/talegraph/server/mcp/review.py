"""The tools for the review queue."""

from typing import Annotated

from pydantic import BaseModel, Field

from talegraph.library import Library
from talegraph.records.review import KINDS, Answer, Question
from talegraph.records.story.plot import PLOT_KINDS
from talegraph.server.mcp.replies import Json, known, page
from talegraph.server.mcp.tools import Document, Limit, Offset

_MOST_ANSWERS, _CHANGES_SHOWN = 100, 20
_STATEMENTS = (
    'If the question has `people`, it may instead be statements, such as "Ada rescue Ben; Cy parent '
    f'Ada; Di die", each with a kind of tie or one of: {", ".join(PLOT_KINDS)}. `people` has the other names '
    'taken for each: mend it with "Mrs. Roe is Ada" or "Mrs. Roe is someone else".'
)


class Given(BaseModel):
    id: str
    answer: Annotated[str, Field(description=f"One of the choices. {_STATEMENTS}", max_length=1000)]
    passage: Annotated[int | None, Field(description="The start of the passage that shows it.")] = None


class ReviewTools:
    def __init__(self, library: Library, by: str) -> None:
        self._library, self._by = library, by

    def review_queue(
        self,
        kind: Annotated[str | None, Field(description=f"Only one of: {', '.join(KINDS)}.")] = None,
        document: Document = None,
        offset: Offset = 0,
        limit: Limit = 8,
    ) -> Json:
        """List the doubts whose answers would change the findings most, each with its choices and passages.
        Names in [brackets] are talegraph's guesses at who speaks or is meant. An event counts only if it
        really happens. If there is an `answer_review` tool, it saves answers; then start again from offset 0.
        """
        several = len(self._library.document_ids()) > 1

        def show(question: Question) -> Json:
            return known(
                id=question.id,
                document=question.document if several else None,
                question=question.text,
                choices=question.choices,
                people=question.people,
                passages=[
                    known(chapter=each.chapter, start=each.start, end=each.end, text=each.glossed)
                    for each in question.passages
                ],
            )

        queue = self._library.review(document, kinds=[kind] if kind else [], by=self._by)
        return page(queue, show, offset, limit)

    def answer_review(self, answers: Annotated[list[Given], Field(max_length=_MOST_ANSWERS)]) -> Json:
        """Save answers to questions of `review_queue`, several at a time. Each but "unsure" must cite one of
        its question's passages. They are marked as yours, can be undone, and never override the user's own.
        """
        given = [Answer(each.id, each.answer, each.passage) for each in answers]
        report = self._library.answer_review(given, by=self._by)
        saved = report.saved.corrections
        changed = [each for each in saved if each.number not in report.confirming and not each.lapsed]
        return {"saved": len(saved)} | known(
            changed=[each.summary for each in changed[:_CHANGES_SHOWN]],
            not_applied=[f"{each.summary}: {each.lapsed}" for each in saved if each.lapsed],
            dropped=[{"id": answer.question, "why": why} for answer, why in report.dropped],
        )
