"""The commands that correct the cast. Corrections are saved in the library and outlive a rebuild."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import talegraph
from talegraph.cli.options import DocumentName, Json, LibraryPath, Overwrite
from talegraph.cli.output import count, print_json, print_path, print_table, print_text
from talegraph.english.story.correction_wording import summarise
from talegraph.library import Library
from talegraph.records.cast import Correction
from talegraph.records.corrections import SavedCorrection


def merge(
    path: LibraryPath,
    names: Annotated[list[str], Argument(metavar="NAME...", help="An alias of each character.")],
    document: DocumentName = None,
) -> None:
    """Make two or more characters one."""
    _apply(talegraph.open(path), [Correction("merge", tuple(names))], document)


def split(
    path: LibraryPath,
    aliases: Annotated[list[str], Argument(metavar="ALIAS...", help="The aliases to take away.")],
    document: DocumentName = None,
) -> None:
    """Make some of a character's aliases a character of their own."""
    _apply(talegraph.open(path), [Correction("split", tuple(aliases))], document)


def rename(
    path: LibraryPath,
    old: Annotated[str, Argument(metavar="OLD", help="Any alias of the character.")],
    new: Annotated[str, Argument(metavar="NEW", help="The name to show.")],
    document: DocumentName = None,
) -> None:
    """Give a character another name."""
    _apply(talegraph.open(path), [Correction("rename", (old, new))], document)


def drop(
    path: LibraryPath,
    names: Annotated[list[str], Argument(metavar="NAME...", help="An alias of each.")],
    document: DocumentName = None,
) -> None:
    """Take out of the cast what is not a character."""
    _apply(talegraph.open(path), [Correction("drop", (name,)) for name in names], document)


def add(
    path: LibraryPath,
    aliases: Annotated[list[str], Argument(metavar="ALIAS...", help="What the text calls the character.")],
    document: DocumentName = None,
) -> None:
    """Add one character who was missed."""
    _apply(talegraph.open(path), [Correction("add", tuple(aliases))], document)


def speaker(
    path: LibraryPath,
    quotation: Annotated[
        str, Argument(metavar="WORDS", help="Words of the quotation, or @ and a character position in it.")
    ],
    name: Annotated[str, Argument(metavar="NAME", help="Who says it.")],
    document: DocumentName = None,
) -> None:
    """Say who speaks a quotation. The turns around it are decided again."""
    library = talegraph.open(path)
    library.characters(name)  # first, so that swapped arguments are answered as such
    if re.fullmatch(r"@[0-9]{1,12}", quotation):
        position = int(quotation[1:])
    else:
        document, position = library.find_quotation(quotation, document)
    _apply(library, [Correction("speaker", (name,), position)], document)


def cast_file(
    path: LibraryPath,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The CSV file to write.")],
    document: DocumentName = None,
    overwrite: Overwrite = False,
) -> None:
    """Write the cast as a table to edit in a spreadsheet and pass to talegraph correct."""
    print_path("Wrote", talegraph.open(path).write_cast_file(output, document=document, overwrite=overwrite))


def correct(
    path: LibraryPath,
    file: Annotated[Path, Argument(metavar="FILE", help="An edited cast file.", readable=False)],
    document: DocumentName = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the corrections, and save none.")] = False,
) -> None:
    """Make the cast agree with an edited cast file."""
    library = talegraph.open(path)
    changes = library.read_cast_file(file, document=document)
    if not changes:
        print_text("The cast already agrees with the file.")
    elif dry_run:
        for change in changes:
            print_text(summarise(change))
    else:
        _apply(library, changes, None)


def corrections(path: LibraryPath, as_json: Json = False) -> None:
    """List the saved corrections."""
    saved = talegraph.open(path).corrections()
    if as_json:
        print_json(saved)
    elif saved:
        rows = [(each.number, each.summary, _owner(each)) for each in saved]
        print_table(["Number", "Correction", "Document"], rows)
    else:
        print_text("There are no corrections.")


def _owner(saved: SavedCorrection) -> str | None:
    return f"{saved.document} (set aside: that text is not here)" if saved.waiting else saved.document


def undo(
    path: LibraryPath,
    number: Annotated[
        int | None, Argument(metavar="NUMBER", help="As talegraph corrections lists it; else the last.")
    ] = None,
) -> None:
    """Take back a correction."""
    undone = talegraph.open(path).undo(number)
    print_text(f"Took back: {undone.summary}")


def _apply(library: Library, changes: list[Correction], document: str | None) -> None:
    library.correct(*changes, document=document)
    for saved in library.corrections()[-len(changes) :]:
        print_text(f"{saved.number}. {saved.summary}")
    print_text(f"Saved {count(len(changes), 'correction')}; talegraph undo takes back the last.", "dim")


COMMANDS = [merge, split, rename, drop, add, speaker, cast_file, correct, corrections, undo]
