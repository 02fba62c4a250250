"""The command that answers questions."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

from talegraph.cli import options
from talegraph.cli.llm import DryRun, Llm, Model, Timeout, ask_in_prose, chosen_model
from talegraph.cli.output import excerpt, print_heading, print_json, print_line, print_text
from talegraph.cli.search.searching import Searching

if TYPE_CHECKING:
    from talegraph.questions.replies import Reply

_PASSAGE_WIDTH = 700
_SURE_ENOUGH = 0.4


def ask(
    path: options.LibraryPath,
    question: Annotated[str | None, Argument(metavar="QUESTION", help="In plain English.")] = None,
    batch: Annotated[
        Path | None,
        Option("--batch", metavar="FILE", help="Ask each line of a file; - reads standard input."),
    ] = None,
    chapters: options.Chapters = None,
    document: options.DocumentName = None,
    method: Annotated[
        str, Option("--method", metavar="default|paper", help="paper uses the router and n-grams alone.")
    ] = "default",
    optimiser: Annotated[
        str, Option("--optimiser", metavar="adam|rmsprop|sgd|sign", help="How the router is trained.")
    ] = "adam",
    limit: Annotated[int, Option("--limit", "-n", min=1, metavar="N", help="How many passages to show.")] = 5,
    llm: Llm = None,
    model: Model = None,
    timeout: Timeout = None,
    dry_run: DryRun = False,
    as_json: options.Json = False,
) -> None:
    """Ask a question; get a short answer and its sentences.

    The first question builds the library's indexes, and downloads the small models that it lacks.
    With --batch, each line gets one line of JSON. With --chapters, nothing from later in the book is given
    away. With --llm, a language model answers in prose from the passages, and cites them.
    """
    if bool(question and question.strip()) == (batch is not None):
        raise BadParameter("give either a question or --batch FILE")
    lines = [question or ""] if batch is None else _lines(batch)
    searching, span = Searching(path), options.chapter_range(chapters)
    if chat := chosen_model(llm, model, timeout, dry_run):
        if method != "default":
            raise BadParameter("--llm goes with the default method")
        ask_in_prose(
            searching, lines, chat, limit, document, span, dry_run=dry_run, as_json=as_json or bool(batch)
        )
        return
    for line in lines:
        with searching:
            reply = searching.library.ask(
                line, method=method, optimiser=optimiser, limit=limit, document=document, chapters=span
            )
        searching.warn(reply.warnings)
        if as_json or batch:
            print_json(reply)
        else:
            _print_reply(searching, reply)


def _lines(path: Path) -> list[str]:
    from talegraph.sources.decoding import decode
    from talegraph.sources.items import blaming

    with blaming(path):
        text = decode(sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes())
    return text.removesuffix("\n").split("\n") if text else []


def _print_reply(searching: Searching, reply: Reply) -> None:
    is_doubtful = reply.confidence is not None and reply.confidence < _SURE_ENOUGH
    print_line(
        (reply.answer or reply.reason or "", "bold"), (" (a guess: read the passages)" * is_doubtful, "dim")
    )
    if reply.passages:
        print_heading("Passages" if reply.answer else "Nearest passages")
    for passage in reply.passages:
        searching.print_passage(passage, _PASSAGE_WIDTH, 2)
        for event in reply.events:
            if (event.passage.document, event.passage.start) == (passage.document, passage.start):
                print_text(excerpt(event.summary, 160), "cyan", indent=6)
    _print_classes(searching, reply)


def _print_classes(searching: Searching, reply: Reply) -> None:
    classes = "classes" if searching.several_documents else "chapters"
    if likely := [each for each in reply.classes if each.probability >= 0.01]:
        print_heading(f"Likely {classes}")
        print_text(", ".join(f"{each.name} {each.probability:.0%}" for each in likely), indent=2)
    if reply.clusters:
        print_heading(f"These {classes} are close, and share")
    for cluster in reply.clusters:
        searching.print_cluster(cluster, 2, indent=2)


COMMANDS = [ask]
