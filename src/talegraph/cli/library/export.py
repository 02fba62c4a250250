"""The export command."""

import shutil
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

import talegraph
from talegraph.cli import options
from talegraph.cli.output import note
from talegraph.exports.formats import FIGURES, FORMATS, TABLES

Output = Annotated[
    Path,
    Option("--output", "-o", metavar="FILE", readable=False, help="Where to write; - is standard output."),
]
Format = Annotated[
    str | None,
    Option(
        "--format", "-f", metavar="FORMAT", help=f"If not that of the extension: {', '.join(FORMATS)}, html."
    ),
]
Table = Annotated[
    str | None, Option("--table", metavar="NAME", help=f"For csv and parquet: {', '.join(TABLES)}.")
]
Figure = Annotated[str | None, Option("--figure", metavar="|".join(FIGURES), help="For svg, png and pdf.")]
Names = Annotated[
    list[str] | None, Option("--character", metavar="NAME", help="Only this character. Repeatable.")
]
EvidenceOnly = Annotated[
    bool, Option("--evidence-only", help="For html: hold only the quoted sentences, not the whole text.")
]


def export(
    library: options.LibraryPath,
    output: Output,
    format: Format = None,
    table: Table = None,
    figure: Figure = None,
    evidence_only: EvidenceOnly = False,
    document: options.DocumentName = None,
    network: options.Network = None,
    top: options.Top = None,
    names: Names = None,
    grain: options.Grain = "label",
    verbs: options.Verbs = None,
    labels: options.Labels = None,
    supersenses: options.Supersenses = None,
    chapters: options.Chapters = None,
    unasserted: options.Unasserted = False,
    min_weight: options.MinWeight = 1,
    overwrite: options.Overwrite = False,
) -> None:
    """Write a library as JSON, a graph, tables, a script, BookNLP's files, a figure or the explorer."""
    from tempfile import TemporaryDirectory

    edge_filter = options.edge_filter(
        grain, verbs, labels, supersenses, chapters, unasserted, min_weight, network
    )

    def write(path: Path, format: str | None) -> list[Path]:
        return talegraph.open(library).export(
            path,
            format,
            document=document,
            top=top,
            names=names or (),
            table=table,
            figure=figure,
            evidence_only=evidence_only,
            overwrite=overwrite,
            **asdict(edge_filter),
        )

    if output != Path("-"):
        files = write(output, format)
        note(f"Wrote {files[0]}" if len(files) == 1 else f"Wrote {len(files):,} files in {output}")
    elif format and format.lower() in FORMATS and FORMATS[format.lower()].is_folder:
        raise BadParameter(f"{format} has several files, so it needs a folder", param_hint="--output")
    else:
        with TemporaryDirectory() as folder:
            [written] = write(Path(folder, "export.out"), format or "json")
            with written.open("rb") as file:
                shutil.copyfileobj(file, sys.stdout.buffer)


COMMANDS = [export]
