"""The two ways to get a `Library`: build one from files, or open one."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib import import_module
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from talegraph.errors import LibraryError
from talegraph.library import Library
from talegraph.pipeline.tuning import tuned
from talegraph.store import Store

if TYPE_CHECKING:
    from concurrent.futures import Executor

AnyPath = str | PathLike[str]


def open(path: AnyPath, *, progress: Callable[[str, float], None] | None = None) -> Library:
    """Open a library that `build` made. `progress` is told which index a search is building, and how far."""
    return Library(Store(path), _serve, progress=progress)


def _serve(library: Library, port: int | None) -> str:
    from talegraph.server.serving import serve_in_background

    return serve_in_background(library, port)


@tuned()
def build(
    paths: AnyPath | Iterable[AnyPath],
    output: AnyPath | None = None,
    *,
    metadata: AnyPath | None = None,
    series: bool | None = None,
    labels: str | None = None,
    model: AnyPath | None = None,
    reader: AnyPath | None = None,
    reread: bool = False,
    replaces: str | None = None,
    new_book: bool = False,
    page: bool = True,
    format: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    class_column: str | None = None,
    id_column: str | None = None,
    chapter_pattern: str | None = None,
    everything: bool | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    executor: Executor | None = None,
    progress: Callable[[float], None] | None = None,
    on_failure: Callable[[str], None] | None = None,
) -> Library:
    """Read files and folders into a library, or add them to the one at `output`.

    The options are those of `talegraph build`; `metadata`, `series`, `labels`, `reader` and the options that
    a file was read with stay as they were unless given. A library as the only path is brought up to date.
    `executor` takes the place of the local workers, and `progress` gets the fraction done.

    A file that cannot be read is passed to `on_failure`, which by default warns, and is listed in the
    library's `report`. If no file can be read, this raises `SourceError`.
    """
    from talegraph import sources
    from talegraph.pipeline.collection import Wishes, build_library
    from talegraph.pipeline.inputs.metadata import MetadataTables
    from talegraph.pipeline.revising import labelling_settings, reader_settings
    from talegraph.pipeline.workers import choose_runner

    given = [paths] if isinstance(paths, str | PathLike) else list(paths)
    if output is None and len(given) == 1 and Path(given[0]).suffix == ".tale":
        output = Store(given.pop()).path
    columns = text_column, class_column, id_column
    options = sources.Options(format, encoding, *columns, chapter_pattern, everything)
    found = sources.find(given, replace(options, format=format or None))  # "" only clears a remembered one
    items = [replace(item, options=options) for item in found]
    settings = labelling_settings(labels, model) | reader_settings(reader)
    settings |= {} if series is None else {"series": str(int(series))}
    path = default_output(given) if output is None else _chosen_output(Path(output).expanduser())
    tables = MetadataTables(path, metadata)
    items = tables.others(items, given)
    run = choose_runner(workers, scheduler, executor, meanwhile=_import_page_writer if page else None)
    store, report = build_library(items, path, settings, run, Wishes(reread, replaces, new_book), progress)
    tables.join(store, report)
    library = Library(store, _serve, report)
    try:
        report.page = str(library.write_page()) if page else None
    except LibraryError as error:
        report.failures.append(str(error))
    if report.page is None:
        report.notes += _stale_page_notes(store)
    for failure in report.failures:
        if on_failure:
            on_failure(failure)
        else:
            warnings.warn(failure, stacklevel=3)  # past `tuned`
    return library


def _stale_page_notes(store: Store) -> list[str]:
    if not any(store.path.with_suffix(suffix).exists() for suffix in (".html", ".explorer.html")):
        return []  # without the time that importing the explorer takes
    from talegraph.explorer import stale_page

    page = stale_page(store)
    return [f"{page.name} is out of date: build again with `page=True`, or delete it"] if page else []


def _import_page_writer() -> None:
    """It needs NetworkX, which is slow to import."""
    import_module("talegraph.explorer.book.tables")


def _chosen_output(path: Path) -> Path:
    """Whoever asks for book.gexf expects a graph, and would get a database."""
    from talegraph.exports.formats import FORMATS

    suffixes = {".html", *(suffix for format in FORMATS.values() for suffix in format.suffixes)}
    if path.suffix.lower() in suffixes and not path.exists():
        raise LibraryError(
            f"{path}: build writes a library, such as {path.stem}.tale; export makes other files"
        )
    return path


def default_output(paths: list[AnyPath]) -> Path:
    """A library in the working folder, named after its one input.

    >>> default_output(["novels/emma.txt.gz"]).name, default_output(["emma.txt", "persuasion.txt"]).name
    ('emma.tale', 'library.tale')
    """
    from talegraph.sources.items import unpacked

    if len(paths) != 1 or str(paths[0]) == "-":
        return Path("library.tale")
    path = Path(paths[0])
    return Path(f"{(path.resolve().name if path.is_dir() else unpacked(path).stem) or 'library'}.tale")
