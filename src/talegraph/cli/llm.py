"""What the commands that use a language model share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Exit, Option

from talegraph.cli.output import note, place, print_heading, print_json, print_line, print_text

if TYPE_CHECKING:
    from talegraph.cli.search.searching import Searching
    from talegraph.models.chat import ChatModel
    from talegraph.records.story.text import ProseAnswer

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
    said: set[str] = set()
    failed = False
    for question in questions:
        with searching:
            answer = searching.library.ask_model(
                question, model, limit=limit, document=document, chapters=chapters, dry_run=dry_run
            )
        for warning in set(answer.warnings) - said:
            note(warning)
            said.add(warning)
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
