"""The command that tells what happens, and how other commands print main events and ties."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

from talegraph.cli import options
from talegraph.cli.hints import note_missing_chapters, note_namesakes
from talegraph.cli.listings.so_far import open_so_far
from talegraph.cli.output import excerpt, place, print_json, print_line, print_more, print_text
from talegraph.english.story.correction_wording import how_sure
from talegraph.english.story.plot_wording import PLOT_PHRASES
from talegraph.english.story.tie_wording import seen_from
from talegraph.records.listings import ListedEvent, ListedTie

_SHOWN = 30
_EVIDENCE_WIDTH = 320


def plot(
    path: options.LibraryPath,
    names: Annotated[
        list[str] | None,
        Argument(metavar="NAME...", help="One character's events, or those among the characters named."),
    ] = None,
    chapters: options.Chapters = None,
    document: options.DocumentName = None,
    sentences: Annotated[
        bool, Option("--sentences/--no-sentences", help="Show each event's sentence.")
    ] = True,
    limit: options.TableLimit = None,
    as_json: options.Json = False,
) -> None:
    """List the main events, in the order of the book.

    Each has its chapter, its sentence, and the chance that it really happens between those two. What is only
    feared, planned or rumoured is left out. A limit keeps the most important. With --chapters, nothing from
    later in the book is given away.
    """
    library, document, span = open_so_far(path, document, chapters)
    note_namesakes(library, document, *names or ())
    if as_json:
        print_json(library.plot(*names or (), document=document, chapters=span, limit=limit))
        return
    found = library.plot(*names or (), document=document, chapters=span)
    if not found:
        print_text("No main events were found. talegraph edges lists the lesser ones.")
        note_missing_chapters(library, document, span)
    shown = library.plot(
        *names or (), document=document, chapters=span, limit=_SHOWN if limit is None else limit
    )
    several_documents = len(library.document_ids(document)) > 1
    print_events(shown, _EVIDENCE_WIDTH * sentences, several_documents=several_documents)
    print_more(len(found) - len(shown), "event")


def print_events(
    events: Sequence[ListedEvent], width: int, *, several_documents: bool, indent: int = 0
) -> None:
    """Each with that much of its sentence."""
    for event in events:
        told = event.evidence
        facts = place(told.document if several_documents else None, told.chapter, told.chapter_title, None)
        print_line(
            (event.source, "bold"),
            (f" {PLOT_PHRASES[event.kind]} ", "cyan"),
            (f"{event.target} " if event.target else "", "bold"),
            (f" ({', '.join([*facts, how_sure(event.confidence, event.reason)])})", "dim"),
            indent=indent,
        )
        if width:
            print_text(excerpt(told.text, width), indent=indent + 4)


def ties_of(character_id: str, ties: Sequence[ListedTie]) -> str:
    """What someone is to others, as in "sister of Ann and Bea; later wife of Tom"."""
    others: dict[str, list[str]] = defaultdict(list)
    for tie in ties:
        role, other = seen_from(character_id, tie)
        others[role].append(other)
    return "; ".join(f"{role} {_listed(names)}" for role, names in others.items())


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


COMMANDS = [plot]
