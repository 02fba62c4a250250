"""The command that searches for events."""

from typing import Annotated

from typer import Option

from talegraph.cli import options
from talegraph.cli.hints import note_missing_chapters, note_unknown_names
from talegraph.cli.output import excerpt, note, print_cut_short, print_json, print_line, print_text
from talegraph.cli.search.searching import Searching

_SHOWN = 20
_SUMMARY_WIDTH, _PASSAGE_WIDTH = 200, 300


def events(
    path: options.LibraryPath,
    who: Annotated[
        str | None, Option("--who", metavar="NAME", help="Who does it: any alias, or a noun.")
    ] = None,
    did: Annotated[
        str | None,
        Option("--did", "--verb", metavar="VERB", help="A verb in any form, a label or a supersense."),
    ] = None,
    whom: Annotated[str | None, Option("--whom", metavar="NAME", help="To or with whom.")] = None,
    what: Annotated[str | None, Option("--what", metavar="WORDS", help="To what.")] = None,
    where: Annotated[str | None, Option("--where", metavar="WORDS", help="Words of the place.")] = None,
    when: Annotated[str | None, Option("--when", metavar="WORDS", help="Words of the time.")] = None,
    document: options.DocumentName = None,
    chapters: options.Chapters = None,
    unasserted: options.Unasserted = False,
    limit: options.TableLimit = None,
    as_json: options.Json = False,
) -> None:
    """Search events: who did what, to whom, where, when.

    Events are listed in the order of the text. Only those that it asserts are shown, unless --unasserted is
    given. --json gives all that a search finds, but with nothing to search for only the first 20.
    """
    span = options.chapter_range(chapters)
    is_search = any((who, did, whom, what, where, when, document, chapters))
    is_limited_unasked = limit is None
    if limit is None:
        limit = 0 if as_json and is_search else _SHOWN
    with Searching(path) as searching:
        found = searching.library.events(
            who=who,
            did=did,
            whom=whom,
            what=what,
            where=where,
            when=when,
            document=document,
            chapters=span,
            unasserted=unasserted,
            limit=limit,
        )
    if as_json:
        print_json(found.events)
        if found.more and is_limited_unasked:
            note(f"talegraph: these are the first {limit} events: search for some, or give -n 0 for all")
        return
    if not found.events:
        print_text("No events were found.")
        note_unknown_names(searching.library, who, whom)
        note_missing_chapters(searching.library, document, span)
    for event in found.events:
        label = f"  [{event.label}]" if event.label and event.label != event.verb else ""
        print_line((excerpt(event.summary, _SUMMARY_WIDTH), "bold"), (label, "cyan"))
        searching.print_passage(event.passage, _PASSAGE_WIDTH, indent=4)
    if found.more:
        print_cut_short()


COMMANDS = [events]
