"""A comparison as files: its tables, and its figure."""

from pathlib import Path
from typing import get_args, get_type_hints

from talegraph.errors import UnknownNameError
from talegraph.exports.files import replacing
from talegraph.exports.formats import FIGURE_FORMATS, check_choice, unless_an_export
from talegraph.exports.tables.writing import as_csv, as_parquet
from talegraph.records.corpus.comparison import TABLES, Comparison
from talegraph.store import Store

_DIGITS = 6  # significant ones; the resampled sums have no more


def write_comparison(
    store: Store, comparison: Comparison, path: Path, table: str | None, overwrite: bool
) -> list[Path]:
    format = "" if path.is_dir() else path.suffix.lower().lstrip(".")
    if format not in ("", "csv", "parquet", *FIGURE_FORMATS):
        raise UnknownNameError(f"{path}: give a folder, or a .csv, .parquet, .svg, .png or .pdf file")
    check_choice(table, TABLES, "table")
    names = [table] if table else TABLES
    files = {path: names[0]} if format else {path / f"{name}.csv": name for name in names}
    inputs = [store.path, *store.inputs()]
    with replacing(list(files), inputs, None if overwrite else unless_an_export) as drafts:
        for draft, name in zip(drafts, files.values()):
            if format in FIGURE_FORMATS:
                from talegraph.exports.figures.comparison import write_figure

                write_figure(comparison, draft, format)
            else:
                _write_table(comparison, name, draft, format)
    return list(files)


def _write_table(comparison: Comparison, name: str, path: Path, format: str) -> None:
    [record] = get_args(get_type_hints(Comparison)[name])
    columns = {field: (*get_args(kind), kind)[0] for field, kind in get_type_hints(record).items()}
    rows = (
        {field: _rounded(getattr(each, field)) for field in columns} | {"generator": comparison.generator}
        for each in getattr(comparison, name)
    )
    (as_parquet if format == "parquet" else as_csv)(path, columns | {"generator": str}, rows)


def _rounded(value: object) -> object:
    return float(f"{value:.{_DIGITS}g}") if isinstance(value, float) and not value.is_integer() else value
