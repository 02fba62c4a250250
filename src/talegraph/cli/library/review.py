"""The command that asks the questions which are most worth answering, and saves the answers."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

import talegraph
from talegraph.cli.changes import print_reviewed
from talegraph.cli.llm import DryRun, Llm, Model, Timeout, chosen_model, review_by_model
from talegraph.cli.options import DocumentName, Json, LibraryPath, Overwrite
from talegraph.cli.output import (
    count,
    print_command,
    print_heading,
    print_json,
    print_more,
    print_path,
    print_text,
    short_path,
)
from talegraph.records.cast import PERSON
from talegraph.records.review import Question

_SHOWN = 5


def review(
    path: LibraryPath,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write the questions as JSON Lines.")
    ] = None,
    answers: Annotated[
        Path | None, Option(metavar="FILE", help="Save the answers in this file.", readable=False)
    ] = None,
    by: Annotated[
        str | None, Option("--by", metavar="GIVER", help="Who answers: 'person', or a model's name.")
    ] = None,
    budget: Annotated[
        int | None, Option(min=1, metavar="TOKENS", help="By default 30,000 for 100,000 words.")
    ] = None,
    kinds: Annotated[
        list[str] | None,
        Option("--kind", metavar="KIND", help="Only alias, tie, plot, speaker or passage. Repeatable."),
    ] = None,
    limit: Annotated[
        int | None, Option("--limit", "-n", min=0, metavar="N", help="Only the first questions; 0 gives all.")
    ] = None,
    document: DocumentName = None,
    llm: Llm = None,
    model: Model = None,
    context: Annotated[
        int | None,
        Option(min=1000, metavar="TOKENS", help="The size of a request to --llm, if not 3,600."),
    ] = None,
    timeout: Timeout = None,
    dry_run: DryRun = False,
    overwrite: Overwrite = False,
    as_json: Json = False,
) -> None:
    """Settle the doubts that matter most, yourself or with a model.

    Each question has a few passages and a closed set of answers. Write them to a file with -o, fill in
    'answer' and 'passage', and give it back with --answers. Answers are saved as corrections.
    With --llm, a language model answers them.
    """
    if chat := chosen_model(llm, model, timeout, dry_run):
        if output or answers or by:
            raise BadParameter("--llm takes no -o, --answers or --by: the model answers, in its own name")
        choice = {"document": document, "budget": budget, "kinds": kinds or (), "limit": limit}
        return review_by_model(path, chat, as_json, **choice, context=context, dry_run=dry_run)
    if context:
        raise BadParameter("--context goes with --llm URL")
    if answers and (output or budget or kinds or limit or document):
        raise BadParameter("--answers takes only --by and --json")
    if answers and by is None:
        raise BadParameter("say who gave the answers: --by person, or --by and the name of a model")
    library = talegraph.open(path)
    if answers and by is not None:
        report = library.answer_review(library.read_answers(answers), by=by)
        return print_json(report) if as_json else print_reviewed(report)
    found = library.review(document, budget=budget, kinds=kinds or (), by=by or PERSON)
    questions = found[: limit or None]
    if not questions and not as_json:
        return print_text("No question fits in that budget." if budget else "There are no open questions.")
    if output:
        written = library.write_review(questions, output, overwrite=overwrite)
        if as_json:
            return print_json({"file": str(written), "questions": len(questions)})
        print_path(f"Wrote {count(len(questions), 'question')}", written)
        print_text("Fill in each 'answer', and under 'passage' the 'start' of the one that shows it. Then:")
        return print_command(
            "review", short_path(path), "--answers", short_path(written), "--by", by or PERSON
        )
    if as_json:
        return print_json([_plain(question) for question in questions])
    shown = questions[:_SHOWN] if limit is None else questions
    for question in shown:
        _print_question(question, len(library.document_ids()) > 1)
    print_more(len(found) - len(shown), "question")
    return print_text("To answer them, write them to a file with -o, or open talegraph view.", "dim")


def _plain(question: Question) -> dict[str, object]:
    return {
        field.name: getattr(question, field.name) for field in fields(question) if field.name != "effects"
    }


def _print_question(question: Question, with_document: bool) -> None:
    print_heading(question.text + f" ({question.document})" * with_document)
    choices = question.choices if question.kind != "tie" else (*question.choices[:4], "…")
    choices = (*choices, "or statements such as 'Ada rescue Ben'") if question.people else choices
    print_text(f"Now: {question.current}. Answers: {', '.join(choices)}", "dim", indent=2)
    for passage in question.passages:
        print_text(f"@{passage.start} {passage.glossed}", indent=2)


COMMANDS = [review]
