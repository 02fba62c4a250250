"""What the commands that use a language model share."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Exit, Option

from talegraph.cli.output import count, note, place, print_heading, print_json, print_line, print_text

if TYPE_CHECKING:
    from talegraph.cli.search.searching import Searching
    from talegraph.models.chat import ChatModel
    from talegraph.records.story.text import ProseAnswer

_RESUMING = "the replies so far are kept, and the same command goes on from here"

Llm = Annotated[
    str | None,
    Option(
        "--llm",
        metavar="URL",
        help="Send passages to this OpenAI-compatible server. A key is read from TALEGRAPH_API_KEY.",
    ),
]
Model = Annotated[str | None, Option("--model", metavar="NAME", help="The server's name for its model.")]
Timeout = Annotated[
    float | None,
    Option("--timeout", min=0.1, max=86400, metavar="SECONDS", help="How long a reply may take, if not 300."),
]
DryRun = Annotated[bool, Option("--dry-run", help="Say how much text --llm would send where, and stop.")]


def chosen_model(
    llm: str | None, model: str | None, timeout: float | None, dry_run: bool
) -> ChatModel | None:
    if llm is None:
        if model is not None or timeout is not None or dry_run:
            raise BadParameter("--model, --timeout and --dry-run go with --llm URL")
        return None
    if not model:
        raise BadParameter("--llm needs --model NAME")
    from talegraph.models.chat import ChatModel

    return ChatModel(llm, model, timeout=timeout, tell=note)


def review_by_model(path: Path, model: ChatModel, as_json: bool, **choices: Any) -> None:
    """`choices` are those of `Library.review_with`."""
    from talegraph.cli.changes import print_reviewed
    from talegraph.cli.search.searching import Searching

    try:
        with Searching(path) as searching:
            done = searching.library.review_with(model, **choices)
    except KeyboardInterrupt:
        note(f"talegraph: {_RESUMING}")
        raise
    if as_json:
        print_json(done)
    elif done.report:
        print_reviewed(done.report)
    elif choices["dry_run"]:
        print_text(f"Nothing was sent. There would be {count(done.questions, 'question')}.")
    else:
        print_text("No question was answered." if done.questions else "There are no open questions.")
    if done.tokens_used:
        note(f"The server counted {count(done.tokens_used, 'token')}.")
    if done.stopped:
        note(f"talegraph: {done.stopped}")
        if done.report:
            note(f"talegraph: {_RESUMING}")
    elif done.failures:
        failed = f"{len(done.failures)} of {count(done.requests, 'request')}"
        note(f"talegraph: no usable reply came to {failed}; those questions stay open")
    if done.stopped or done.failures:
        raise Exit(1)


def ask_in_prose(
    searching: Searching,
    questions: Sequence[str],
    model: ChatModel,
    limit: int,
    document: str | None,
    chapters: tuple[int, int] | None,
    *,
    dry_run: bool,
    as_json: bool,
) -> None:
    """A question that gets no usable reply still gets its passages, and the rest are still asked."""
    failed = False
    for question in questions:
        with searching:
            answer = searching.library.ask_model(
                question, model, limit=limit, document=document, chapters=chapters, dry_run=dry_run
            )
        searching.warn(answer.warnings)
        if as_json:
            print_json(answer)
        else:
            _print_prose(answer, several_documents=searching.several_documents)
        failed |= answer.failed
    if failed:
        raise Exit(1)


def _print_prose(answer: ProseAnswer, *, several_documents: bool) -> None:
    """With the passages that it cites or, failing an answer, all of them."""
    by = f" (by {answer.model})" if answer.answer else ""
    print_line((answer.answer or answer.reason or "", "bold"), (by, "dim"))
    cited = {number for statement in answer.statements for number in statement.passages}
    if answer.passages:
        print_heading("Passages" if cited else "Nearest passages")
    for number, each in enumerate(answer.passages, 1):
        if number in cited or not cited:
            where = place(
                each.document if several_documents else None, each.chapter, each.chapter_title, None
            )
            print_line((f"[{number}] ", "cyan"), (", ".join([*where, f"{each.start}-{each.end}"]), "dim"))
            print_text(" ".join(each.text.split()), indent=4)
