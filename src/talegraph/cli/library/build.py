"""The commands that read books and label them."""

import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import talegraph
from talegraph.cli.changes import print_redraft
from talegraph.cli.library.summary import common_lead, print_summary
from talegraph.cli.options import Json, LibraryPath
from talegraph.cli.output import count, note, print_json, print_path, print_text, progress
from talegraph.errors import LibraryError
from talegraph.library import Library
from talegraph.records.listings import BuildReport

Model = Annotated[
    Path | None,
    Option(metavar="FOLDER", help="A copy of all-MiniLM-L6-v2 for the paper's labels, to avoid a download."),
]


def _column(what: str) -> object:
    return Option(metavar="NAME", help=f"In a table, the column that holds {what}.")


def build(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH...", help="Files and folders, or - for standard input.", readable=False),
    ],
    output: Annotated[
        Path | None,
        Option(
            "--output", "-o", metavar="LIBRARY", help="The library. By default, NAME.tale in this folder."
        ),
    ] = None,
    metadata: Annotated[
        str | None,
        Option(metavar="TABLE", help="Columns such as author and year, joined by file name, id or title."),
    ] = None,
    series: Annotated[
        bool | None, Option("--series/--no-series", help="One cast for all the books. The library remembers.")
    ] = None,
    labels: Annotated[
        str | None, Option(metavar="default|paper", help="How edges are labelled. The library remembers.")
    ] = None,
    model: Model = None,
    reader: Annotated[
        str | None,
        Option(metavar="FOLDER", help="Another reader's model, or default. The library remembers."),
    ] = None,
    replaces: Annotated[
        str | None,
        Option(metavar="DOCUMENT", help="The file is a new draft of this, and takes its corrections."),
    ] = None,
    new_book: Annotated[
        bool, Option("--new-book", help="The file is no draft of any document, however alike they are.")
    ] = False,
    reread: Annotated[bool, Option("--reread", help="Read unchanged documents again too.")] = False,
    page: Annotated[bool, Option("--page/--no-page", help="Write the explorer beside the library.")] = True,
    format: Annotated[
        str | None, Option(metavar="NAME", help="The input format, if the extension does not give it.")
    ] = None,
    encoding: Annotated[
        str | None, Option(metavar="NAME", help="For text that is not UTF-8, UTF-16 or Windows-1252.")
    ] = None,
    text_column: Annotated[str | None, _column("the text")] = None,
    class_column: Annotated[str | None, _column("the class")] = None,
    id_column: Annotated[str | None, _column("the id")] = None,
    chapter_pattern: Annotated[
        str | None, Option(metavar="REGEX", help="Lines that match it are the chapters' headings.")
    ] = None,
    everything: Annotated[
        bool | None,
        Option("--everything/--no-everything", help="Read contents, notes and all else that is skipped."),
    ] = None,
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="How many cores to use. By default, all.")
    ] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Read on this Dask cluster.")] = None,
    as_json: Json = False,
) -> None:
    """Read books into a library, and show who is in them and what happens.

    An existing library is added to: only new and changed documents are read, and corrections stay. A file's
    options are remembered, until others are given; '' forgets one. What an older talegraph made is redone,
    and a library as the only PATH does just that. An interrupted build resumes when it is run again. A file
    that cannot be read is reported, the rest are built, and the exit status is 1.
    """
    if output is None and len(paths) > 1 and paths[-1].suffix == ".tale":
        raise LibraryError(f"{paths[-1]}: to name the library, put -o before it and give the texts to read")
    started = time.monotonic()
    with progress("Reading") as advance:
        library = talegraph.build(
            paths,
            output,
            metadata=metadata,
            series=series,
            labels=labels,
            model=model,
            reader=reader,
            replaces=replaces,
            new_book=new_book,
            reread=reread,
            page=page,
            format=format,
            encoding=encoding,
            text_column=text_column,
            class_column=class_column,
            id_column=id_column,
            chapter_pattern=chapter_pattern,
            everything=everything,
            workers=workers,
            scheduler=scheduler,
            progress=advance,
            on_failure=lambda failure: None,
        )
    report = library.report
    assert report is not None
    if as_json:
        print_json({"library": str(library.path), "report": report})
    else:
        print_summary(library)
        print_redraft(report)
        _print_outcome(library, report, time.monotonic() - started)
        if series is None and report.read[1:] and (name := common_lead(library)):
            advice = "For a series, add --series; for the chapters of one book, join the files."
            print_text(f"{name} is in most of these documents. {advice}")
    for document_id, file in report.renamed.items():
        note(f"talegraph: {file}: another document has its id, so it is kept as {document_id!r}")
    for line in (*report.notes, *report.failures):
        note(f"talegraph: {line}")
    if report.failures:
        raise Exit(1)


def _print_outcome(library: Library, report: BuildReport, seconds: float) -> None:
    done = [f"Read {count(len(report.read), 'document')} in {seconds:.1f} s"]
    others = {"unchanged": report.unchanged, "removed": len(report.removed), "failed": len(report.failures)}
    done += [f"{number:,} {what}" for what, number in others.items() if number]
    print_text(f"\n{'; '.join(done)}.")
    if report.redone:
        print_text(f"Redid {count(len(report.redone), 'document')} that another version or reader had made.")
    if report.skipped:
        skipped = count(sum(report.skipped.values()), "word")
        print_text(f"Skipped {skipped}: {', '.join(report.skipped)}. --everything reads them too.")
    print_path("Library", library.path)
    if report.page:
        print_path("Explorer (open it in a browser)", Path(report.page))


def relabel(
    path: LibraryPath,
    labels: Annotated[str, Option(metavar="default|paper", help="The labelling method.")],
    model: Model = None,
) -> None:
    """Label the edges by another method, without reading again."""
    library = talegraph.open(path)
    with progress("Labelling") as advance:
        library.relabel(labels, model=model, progress=advance)
    relations = sum(info.relations for info in library.documents())
    print_text(f"Gave {labels} labels to {count(relations, 'relation')}.")


COMMANDS = [build, relabel]
