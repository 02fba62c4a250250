"""The commands that correct the cast. Corrections are saved in the library and outlive a rebuild."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import talegraph
from talegraph.cli.changes import print_saved, print_undone
from talegraph.cli.library import fix
from talegraph.cli.options import DocumentName, Json, LibraryPath, Overwrite
from talegraph.cli.output import note, print_json, print_path, print_table, print_text
from talegraph.english.story.correction_wording import summarise
from talegraph.library import Library
from talegraph.records.cast import PERSON, Correction


def merge(
    path: LibraryPath,
    names: Annotated[list[str], Argument(metavar="NAME...", help="An alias of each character.")],
    name: Annotated[str, Option("--name", metavar="NAME", help="The name to show for them.")] = "",
    document: DocumentName = None,
) -> None:
    """Make two or more characters one."""
    library = talegraph.open(path)
    bearers = {alias: library.characters(alias, document) for alias in names}
    _apply(library, [Correction("merge", tuple(names), value=name)], document)
    for alias, (bearer, *others) in bearers.items():
        if not others and set(alias.lower().split()).isdisjoint(bearer.name.lower().split()):
            note(f"{alias} stood for all of {bearer.name}. To move only that name, undo and split it first.")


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
    _apply(library, [fix.placed(library, Correction("speaker", (name,)), quotation, document)], document)


def cast_file(
    path: LibraryPath,
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The CSV file to write.")],
    document: DocumentName = None,
    overwrite: Overwrite = False,
) -> None:
    """Write the cast as a table to edit, for talegraph correct."""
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


By = Annotated[
    str | None, Option("--by", metavar="GIVER", help="All those that a model of this name gave, or 'person'.")
]


def corrections(path: LibraryPath, by: By = None, as_json: Json = False) -> None:
    """List the saved corrections, and which no longer apply."""
    library = talegraph.open(path)
    saved = library.corrections(by)
    if as_json:
        return print_json(saved)
    if not saved:
        return print_text("There are no corrections." if by is None else f"There are no corrections by {by}.")
    columns: dict[str, list[object]] = {
        "Number": [each.number for each in saved],
        "Correction": [each.summary for each in saved],
        "Document": [each.document for each in saved],
    }
    if any(each.correction.by != PERSON for each in saved):
        columns["By"] = [each.correction.by for each in saved]
    if any(each.lapsed for each in saved):
        columns["Applies"] = ["no" if each.lapsed else "yes" for each in saved]
    print_table(list(columns), zip(*columns.values()))
    for each in filter(lambda each: each.lapsed, saved):
        print_text(
            f"{each.number} {'is set aside' if each.waiting else 'does not apply'}: {each.lapsed}.", "yellow"
        )
    return None


def undo(
    path: LibraryPath,
    numbers: Annotated[
        list[int] | None,
        Argument(metavar="NUMBER...", help="As talegraph corrections lists them; else the last."),
    ] = None,
    by: By = None,
    dependents: Annotated[
        str | None,
        Option(
            metavar="undo|keep", help="For corrections that depend on these: undo them, or keep them listed."
        ),
    ] = None,
) -> None:
    """Take back corrections."""
    print_undone(talegraph.open(path).take_back(*numbers or (), by=by, dependents=dependents))


def _apply(library: Library, changes: list[Correction], document: str | None) -> None:
    print_saved(library.correct(*changes, document=document))


COMMANDS = [merge, split, rename, drop, add, speaker, *fix.COMMANDS, cast_file, correct, corrections, undo]
