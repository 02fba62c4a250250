"""Open questions, which are kept in the library until it changes, and answers saved as corrections."""

from collections.abc import Sequence

from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.records.cast import PERSON
from talegraph.records.review import KINDS, Answer, Question, ReviewReport
from talegraph.records.versions import __version__
from talegraph.store import Store, parts
from talegraph.store.names import one_of
from talegraph.store.writing import digest


class Reviewer:
    """It remembers the questions that it gave out, so that one answer does not outdate the others."""

    def __init__(self, store: Store) -> None:
        self._store, self._given = store, dict[str, Question]()

    def questions(
        self,
        ids: Sequence[str],
        budget: int | None,
        kinds: Sequence[str],
        by: str,
        context: int | None = None,
    ) -> list[Question]:
        kinds = [kinds] if isinstance(kinds, str) else kinds
        if unknown := [kind for kind in kinds if kind not in KINDS]:
            raise UnknownNameError(f"no questions of the kind {unknown[0]!r}: choose {one_of(KINDS)}")
        if budget is not None and budget < 1:
            raise TalegraphError("`budget=` is a number of tokens, at least 1")
        asked = list(ids), budget, list(dict.fromkeys(kinds or KINDS)), _giver(by), context

        def find() -> bytes:
            from talegraph.pipeline.review.queue import open_questions  # which loads the plot and the ties

            return parts.pack(open_questions(self._store, *asked))

        with self._store.reading():
            saved = self._store.derived(f"review/1 {digest(__version__, *asked)}", find)
        chosen: list[Question] = parts.unpack(saved, list[Question])
        self._given |= {question.id: question for question in chosen}
        return chosen

    def save(self, answers: Sequence[Answer], by: str, revision: str | None) -> ReviewReport:
        from talegraph.pipeline.review.answers import save_answers
        from talegraph.pipeline.review.queue import find_questions

        ids = {each.question for each in answers if isinstance(each.question, str)}
        known = {id_: self._given[id_] for id_ in ids if id_ in self._given}
        with self._store.writing():
            known |= find_questions(self._store, ids - known.keys())
            report = save_answers(self._store, answers, known, _giver(by), revision)
        dropped = [answer for answer, _ in report.dropped]
        for question in (answer.question for answer in answers if answer not in dropped):
            self._given.pop(question if isinstance(question, str) else question.id, None)
        return report


def _giver(by: str) -> str:
    if not (name := " ".join(by.split())):
        raise TalegraphError(f"`by=` is {PERSON!r} or the name of a model")
    return PERSON if name.casefold() == PERSON else name
