"""The queue put to a language model, in such a way that no reply has to be paid for twice.

The open questions and the replies so far are kept in the library after each request. The answers become
corrections together, when the run ends or breaks off, since each saving works out the plot and ties again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import msgspec

from talegraph.errors import ModelError, ReplyError
from talegraph.models.chat import ChatModel, Prompt
from talegraph.pipeline.review.reviewer import Reviewer
from talegraph.records.cast import PERSON
from talegraph.records.review import Answer, Question, ReviewReport
from talegraph.records.versions import __version__
from talegraph.review.requests import LARGEST, Request, pack
from talegraph.store import Store, unfinished
from talegraph.store.writing import digest

_PATIENCE = 3  # useless replies, with no good one before them, after which the rest would be money lost


@dataclass(frozen=True, slots=True)
class ModelReview:
    questions: int
    requests: int
    tokens_used: int = 0  # as the server counts them, if it does
    failures: tuple[str, ...] = ()  # for each request without a usable reply, why; its questions stay open
    stopped: str | None = None  # why the run broke off. The same call takes it up again
    report: ReviewReport | None = None  # None if there was nothing to save


class _Work(msgspec.Struct):
    """Of one document."""

    questions: list[Question] = []  # not yet answered
    answers: list[Answer] = []  # not yet saved


class ModelRun:
    """A review by one model. One that has the same choice of questions is the same run, until it is done."""

    def __init__(
        self,
        store: Store,
        reviewer: Reviewer,
        model: ChatModel,
        ids: Sequence[str],
        budget: int | None,
        kinds: Sequence[str],
        limit: int | None,
        context: int | None,
    ) -> None:
        if model.name.casefold() == PERSON:
            raise ModelError(f"a model cannot be called {PERSON!r}, which marks your own corrections")
        self._store, self._reviewer, self._model = store, reviewer, model
        self._context = context or LARGEST
        self._name = f"review/{digest(__version__, model.name, ids, budget, kinds, limit or None)}"
        kept = unfinished.load(store, self._name)
        self._work = {id_: msgspec.json.decode(data, type=_Work) for id_, data in kept.items()}
        self._is_begun = bool(kept)  # something has been paid for
        if kept:
            model.tell("Taking up an unfinished review: what was answered is not sent again.")
            return
        for question in reviewer.questions(ids, budget, kinds, model.name, self._context)[: limit or None]:
            self._work.setdefault(question.document, _Work()).questions.append(question)

    def run(self, dry_run: bool, progress: Callable[[str, float], None] | None) -> ModelReview:
        questions = [question for work in self._work.values() for question in work.questions]
        requests = pack(questions, self._context)
        self._model.announce([_prompt(request) for request in requests], dry_run=dry_run)
        if dry_run:
            return ModelReview(len(questions), len(requests))
        unfinished.check_writable(self._store)
        failures: list[str] = []
        stopped, used_before = None, self._model.tokens_used
        try:
            for done, request in enumerate(requests):
                if progress:
                    progress(f"Asking {self._model.name}", done / len(requests))
                try:
                    self._ask(request)
                except ReplyError as error:
                    failures.append(str(error))
                    self._model.tell(f"Request {done + 1} of {len(requests)}: {error}")
                if len(failures) == done + 1 == _PATIENCE < len(requests):
                    raise ModelError(f"none of the first {_PATIENCE} replies could be used")
        except ModelError as error:
            stopped = str(error)
        report, used = (
            self._save(is_done=not (stopped and self._is_begun)),
            self._model.tokens_used - used_before,
        )
        return ModelReview(len(questions), len(requests), used, tuple(failures), stopped, report)

    def _ask(self, request: Request) -> None:
        document, asked = request.questions[0].document, {question.id for question in request.questions}
        work = self._work[document]
        work.answers += self._model.reply(_prompt(request), request.read)
        work.questions = [question for question in work.questions if question.id not in asked]
        self._keep(*[document] if self._is_begun else self._work)
        self._is_begun = True

    def _save(self, *, is_done: bool) -> ReviewReport | None:
        answers = [answer for work in self._work.values() for answer in work.answers]
        with self._store.writing():
            report = self._reviewer.save(answers, self._model.name, None) if answers else None
            self._work = {id_: _Work([] if is_done else work.questions) for id_, work in self._work.items()}
            self._keep(*self._work)
        return report

    def _keep(self, *documents: str) -> None:
        with self._store.writing():
            for document in documents:
                work = self._work[document]
                data = msgspec.json.encode(work) if work.questions or work.answers else None
                unfinished.keep(self._store, self._name, document, data)


def _prompt(request: Request) -> Prompt:
    return Prompt(request.instructions, request.prompt, request.schema)
