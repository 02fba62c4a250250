"""The export command."""

import shutil
import sys
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from talegraph.cli import options
from talegraph.cli.output import note
from talegraph.exports.formats import FIGURES, FORMATS, TABLES

Output = Annotated[
    Path,
    Option("--output", "-o", metavar="FILE", readable=False, help="Where to write; - is standard output."),
]
Format = Annotated[
    str | None,
    Option("--format", "-f", metavar="FORMAT", help=f"If not that of the extension: {', '.join(FORMATS)}."),
]
Table = Annotated[
    str | None, Option("--table", metavar="NAME", help=f"For csv and parquet: {', '.join(TABLES)}.")
]
Figure = Annotated[str | None, Option("--figure", metavar="|".join(FIGURES), help="For svg, png and pdf.")]
Top = Annotated[
    int | None, Option("--top", min=1, metavar="N", help="Only the most mentioned characters of each cast.")
]


def export(
    library: options.LibraryPath,
    output: Output,
    format: Format = None,
    table: Table = None,
    figure: Figure = None,
    document: options.DocumentName = None,
    top: Top = None,
    grain: options.Grain = "label",
    verbs: options.Verbs = None,
    labels: options.Labels = None,
    supersenses: options.Supersenses = None,
    chapters: options.Chapters = None,
    unasserted: options.Unasserted = False,
    min_weight: options.MinWeight = 1,
) -> None:
    """Write a library as JSON, a graph, tables, RDF, a script or a figure."""
    from tempfile import TemporaryDirectory

    from talegraph.exports import export_store
    from talegraph.store import Store

    edge_filter = options.edge_filter(grain, verbs, labels, supersenses, chapters, unasserted, min_weight)

    def write(path: Path, format: str | None) -> list[Path]:
        store = Store(library)
        return export_store(
            store,
            path,
            format,
            document=document,
            edge_filter=edge_filter,
            top=top,
            table=table,
            figure=figure,
        )

    if output != Path("-"):
        note(f"Wrote {', '.join(map(str, write(output, format)))}")
    elif format == "neo4j":
        raise BadParameter("neo4j has two files, so it needs a folder", param_hint="--output")
    else:
        with (
            TemporaryDirectory() as folder,
            write(Path(folder, "export.out"), format or "json")[0].open("rb") as file,
        ):
            shutil.copyfileobj(file, sys.stdout.buffer)


COMMANDS = [export]
