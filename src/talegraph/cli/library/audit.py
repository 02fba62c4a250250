"""The command that measures how often talegraph is wrong about a library's books."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

import talegraph
from talegraph.cli.changes import print_saved
from talegraph.cli.options import DocumentName, Json, LibraryPath, Overwrite
from talegraph.cli.output import print_command, print_json, print_path, print_table, print_text, short_path


def audit(
    path: LibraryPath,
    marked: Annotated[
        Path | None, Argument(metavar="FILE", help="A sample that you have marked.", readable=False)
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Draw a sample into this CSV file.")
    ] = None,
    size: Annotated[int, Option("--size", "-n", min=1, metavar="N", help="How many of each kind.")] = 50,
    seed: Annotated[int, Option(min=0, metavar="N", help="Another seed draws another sample.")] = 0,
    kinds: Annotated[
        list[str] | None,
        Option("--kind", metavar="KIND", help="Only speaker, reference, edge, tie or plot. Repeatable."),
    ] = None,
    document: DocumentName = None,
    overwrite: Overwrite = False,
    save: Annotated[bool, Option("--save", help="Correct what the file marks as wrong.")] = False,
    as_json: Json = False,
) -> None:
    """Measure the errors on a random sample that you mark.

    Draw a sample with -o, and write yes or no in its column 'right'. Then give that file, for the accuracy
    with 95% intervals and a sentence for a methods section.
    """
    if (marked is None) == (output is None) or (save and output):
        raise BadParameter("give -o FILE to draw a sample, or else the marked FILE, with --save if you wish")
    library = talegraph.open(path)
    if output:
        written = library.write_audit(
            output, size=size, seed=seed, kinds=kinds or (), document=document, overwrite=overwrite
        )
        if as_json:
            return print_json({"sample": str(written)})
        print_path("Wrote", written)
        print_text("Write yes or no under 'right' and, if you wish, the truth under 'should be'. Then:")
        return print_command("audit", short_path(library.path), short_path(written))
    result = library.audit(marked or "", save=save)
    if as_json:
        return print_json(result)
    rows = [
        (e.kind, e.population, e.marked, e.right, f"{e.accuracy:.1%}", f"{e.low:.1%} to {e.high:.1%}")
        for e in result.figures
    ]
    print_table(["Kind", "Found", "Marked", "Right", "Accuracy", "95% interval"], rows)
    for paragraph in (*result.notes, result.methods):
        print_text(f"\n{paragraph}")
    if result.saved:
        print_text()
        print_saved(result.saved)
    return None


COMMANDS = [audit]
