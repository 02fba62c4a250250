"""The commands that list scenes and places."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Annotated

from typer import Argument, Option

from talegraph.cli import options
from talegraph.cli.hints import note_missing_chapters, note_namesakes
from talegraph.cli.listings.so_far import open_so_far
from talegraph.cli.output import (
    DOCUMENTS_SHOWN,
    count,
    excerpt,
    place,
    print_heading,
    print_json,
    print_line,
    print_more,
    print_more_documents,
    print_table,
    print_text,
)
from talegraph.english.story.bible_wording import chapter_runs, runs
from talegraph.records.story.scenes import ListedPlace, ListedScene

_SCENES_SHOWN, _PLACES_SHOWN, _NAMES_SHOWN = 40, 20, 8
_OPENING_WIDTH, _CELL_WIDTH = 90, 30


def scenes(
    path: options.LibraryPath,
    names: Annotated[
        list[str] | None, Argument(metavar="NAME...", help="Only scenes in which all of these are present.")
    ] = None,
    at: Annotated[
        str | None, Option("--place", metavar="NAME", help="Only scenes that are set there.")
    ] = None,
    chapters: options.Chapters = None,
    document: options.DocumentName = None,
    limit: options.TableLimit = None,
    as_json: options.Json = False,
) -> None:
    """List the scenes, with who is present and where.

    Each also has who is only spoken of, who narrates, and its first words. With --chapters, nothing from
    later in the book is given away.
    """
    library, document, span = open_so_far(path, document, chapters)
    note_namesakes(library, document, *names or ())
    found = library.scenes(*names or (), place=at, document=document, chapters=span)
    if as_json:
        print_json(found[: limit or None])
        return
    if not found:
        print_text("No scenes were found.")
        note_missing_chapters(library, document, span)
    shown = found[: _SCENES_SHOWN if limit is None else limit or None]
    print_scenes(shown, several_documents=len(library.document_ids(document)) > 1)
    print_more(len(found) - len(shown), "scene")


def print_scenes(found: Sequence[ListedScene], *, several_documents: bool) -> None:
    for (id_, number, title), own in groupby(found, attrgetter("document", "chapter", "chapter_title")):
        if heading := place(id_ if several_documents else None, number, title, None):
            print_heading(", ".join(heading))
        for scene in own:
            print_line(
                (f"{scene.place}: " if scene.place else "", "cyan"),
                (_some(scene.characters) or "Nobody known", "bold"),
                (f"  ({count(scene.words, 'word')}{_told_by(scene)})", "dim"),
                indent=2,
            )
            print_text(excerpt(f"{scene.opening} …", _OPENING_WIDTH), indent=6)
            if scene.mentioned:
                print_text(f"Spoken of: {_some(scene.mentioned)}", "dim", indent=6)


def _told_by(scene: ListedScene) -> str:
    return f", told by {scene.narrator}" if scene.narrator not in (None, "Narrator") else ""


def _some(names: Sequence[str], most: int = _NAMES_SHOWN) -> str:
    return ", ".join(names[:most]) + (f" +{len(names) - most}" if len(names) > most else "")


def places(
    path: options.LibraryPath,
    name: Annotated[str | None, Argument(metavar="NAME", help="One place, with its scenes.")] = None,
    chapters: options.Chapters = None,
    document: options.DocumentName = None,
    limit: options.TableLimit = None,
    as_json: options.Json = False,
) -> None:
    """List the places, with who is there and when.

    Named places come first, the most mentioned first, and then settings such as "the kitchen". With
    --chapters, nothing from later in the book is given away.
    """
    library, document, span = open_so_far(path, document, chapters)
    found = library.places(name, document=document, chapters=span)
    if as_json:
        print_json(found[: limit or None])
        return
    if not found:
        print_text("No places were found.")
        note_missing_chapters(library, document, span)
    several_documents = len(library.document_ids(document)) > 1
    documents = list(dict.fromkeys(each.document for each in found))
    listed = set(documents if limit == 0 else documents[:DOCUMENTS_SHOWN])
    for (id_, named), group in groupby(found, attrgetter("document", "named")):
        if id_ not in listed:
            break
        own = list(group)
        shown = own[: _PLACES_SHOWN if limit is None else limit or None]
        if several_documents:
            print_heading(id_)
        elif own[0] is not found[0]:
            print()
        if name is None:
            first = "Place" if named else "Unnamed place"
            columns = first, "Mentions", "Scenes", "Set in chapters", "Who is there", "Also called" * named
            print_table(columns, map(_row, shown))
        for each in shown if name is not None else ():
            _print_place(each)
            set_there = library.scenes(place=name, document=id_, chapters=span)
            print_scenes([s for s in set_there if s.place_id == each.id], several_documents=False)
        print_more(len(own) - len(shown), "place")
    print_more_documents(len(documents) - len(listed))


def _row(found: ListedPlace) -> tuple[object, ...]:
    others = [alias for alias in found.aliases if alias != found.name]
    chapters = excerpt(runs(found.chapters), _CELL_WIDTH // 2)
    return (
        found.name,
        found.mentions,
        len(found.scenes),
        chapters,
        _some(found.characters, 2),
        _some(others, 1),
    )


def _print_place(found: ListedPlace) -> None:
    others = ", ".join(alias for alias in found.aliases if alias != found.name)
    print_line((found.name, "bold"), (f"  also {others}" if others else "", "dim"))
    chapters = f", in {chapter_runs(found.mentioned_in)}" if found.mentioned_in else ""
    print_text(f"Mentioned {count(found.mentions, 'time')}{chapters}.")
    if found.characters:
        print_text(f"Who is there: {', '.join(found.characters)}.")


COMMANDS = [scenes, places]
