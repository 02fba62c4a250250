"""Joining tables of metadata to a library's documents. Each later build joins them again."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from talegraph.english.publishing.columns import KEY_COLUMNS, TEXT_COLUMNS
from talegraph.errors import LibraryError, SourceError
from talegraph.pipeline.inputs.intake import Ledger, bare_id
from talegraph.records.corpus.metadata import column_name
from talegraph.records.listings import BuildReport
from talegraph.sources import Item
from talegraph.sources.formats.delimited import Row
from talegraph.sources.items import bare_name
from talegraph.sources.metadata import read_metadata
from talegraph.store import Store
from talegraph.store.metadata import put_tables, table_sources
from talegraph.store.names import plain
from talegraph.store.origins.paths import Finder

_KEYS = [column_name(name) for name in KEY_COLUMNS]
_NOT_KEPT = ("", "document", "generator")  # every export has the last two of its own
_NAMED = 5


class MetadataTables:
    """Make it before the books are read, so that a bad table is refused at once."""

    def __init__(self, library: Path, given: str | PathLike[str] | None) -> None:
        """`given` is a table to add, or "" to forget all."""
        self._before: list[str] = []
        with suppress(LibraryError):  # the build makes it, or says what is wrong with it
            self._before = table_sources(Store(library))
        finder = Finder(library.resolve().parent)
        self._paths = {source: finder.find(source) for source in self._before if given != ""}
        self._given = ""
        self._rows: dict[str, list[Row]] = {}
        self._with_texts: set[Path] = set()
        if given:
            path = Path(given).expanduser()
            self._given = Ledger(library, {}).source_of(Item(path, "", ""))
            self._rows[self._given] = read_metadata(path)
            self._paths.pop(self._given, None)
            self._paths[self._given] = path

    def others(self, items: Sequence[Item], named: Iterable[str | PathLike[str]]) -> list[Item]:
        """A table that lies among the books is not one of them, unless it is named as an input too."""
        tables = {path.resolve() for path in self._paths.values() if path}
        self._with_texts = tables & {Path(path).resolve() for path in named}
        left_out = tables - self._with_texts
        return [item for item in items if not left_out or item.path.resolve() not in left_out]

    def join(self, store: Store, report: BuildReport) -> None:
        """A table that is gone, or cannot be joined, keeps the values that it gave before."""
        if not self._paths and not self._before:
            return
        index, joined = _Index({info.id: info.title for info in store.documents()}), {}
        notes: list[str] = []
        for source, path in self._paths.items():
            if path is None:
                continue
            try:
                rows = self._rows.get(source) or read_metadata(path)
                found = _join(rows, index, path.name)
            except SourceError as error:
                report.failures.append(str(error))
                continue
            texts = TEXT_COLUMNS if path.resolve() in self._with_texts else ()
            left_out = [*_NOT_KEPT, *[name for name in texts if name in rows[0].cells][:1]]
            joined[source] = {
                id_: {name: value for name, value in row.cells.items() if name not in left_out}
                for id_, row in found.rows.items()
            }
            report.failures += found.failures
            if source == self._given or report.read or report.removed:
                report.unmatched_rows += found.unmatched
                if found.unmatched:
                    notes.append(f"{path.name}: no document for {_some(found.unmatched, 'row')}")
        sources = [source for source in self._paths if source in joined or source in self._before]
        put_tables(store, sources, joined)
        if joined and len(joined) == len(sources):
            report.unmatched_documents = [
                id_ for id_ in store.ids() if all(id_ not in j for j in joined.values())
            ]
        if report.unmatched_documents:
            notes.append(f"no row of metadata for {_some(report.unmatched_documents, 'document')}")
        report.notes += notes


class _Index:
    """Documents by all that a table may call them."""

    def __init__(self, titles: Mapping[str, str]) -> None:
        self.ids = list(titles)
        self._exact: dict[str, list[str]] = defaultdict(list)
        self._loose: dict[str, list[str]] = defaultdict(list)
        titled: dict[str, list[str]] = defaultdict(list)
        for id_, title in titles.items():
            path = PurePosixPath(bare_id(id_))
            own = id_.rpartition("#")[2] if "#" in id_ else bare_name(path)
            for name in {path.name, own}:
                self._exact[name].append(id_)
            titled[title].append(id_)
            names = (str(path), str(path.parent / bare_name(path)), path.name, own, title, path.parent.name)
            for name in {_loose(name) for name in (*names, re.split("[:;]", title)[0])} - {""}:
                self._loose[name].append(id_)
        self._exact |= {id_: [id_] for id_ in titles if "/" in id_ or len(self._exact[id_]) < 2}
        self._exact = titled | self._exact  # editions share a title, so a file's name counts for more

    def find(self, cell: str) -> list[str]:
        """A path may begin above the folder that was built, and may have another extension."""
        parts = cell.replace("\\", "/").split("/")
        names = [cell, *("/".join(parts[start:]) for start in range(len(parts)))]
        found = (self._exact.get(name) for name in names)
        stems = (str(PurePosixPath(name).parent / bare_name(PurePosixPath(name))) for name in names)
        loosely = (self._loose.get(_loose(name)) for spellings in (names, stems) for name in spellings)
        return next(filter(None, found), None) or next(filter(None, loosely), [])


def _loose(name: str) -> str:
    """Spreadsheets drop the zeros that lead a number.

    >>> _loose("The Salt-Road, 007") == _loose("TheSaltRoad7") == _loose("Salt Road 7, The")
    True
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", re.sub(r"^(.*), ([A-Za-z]{1,3})$", r"\2 \1", name))
    return re.sub(r"(?<!\d) | (?!\d)|(?<!\d)0+(?=\d)", "", plain(spaced))


class _Joined(NamedTuple):
    rows: dict[str, Row]  # by document
    unmatched: list[str]
    failures: list[str]


def _join(rows: Sequence[Row], index: _Index, table: str) -> _Joined:
    key, *others = _keys(rows, index, table)
    found: dict[str, list[Row]] = defaultdict(list)
    unmatched, failures = [], []
    for row in rows:
        cell = next(filter(None, (row.cells[column] for column in (key, *others))), "")
        ids = index.find(cell)
        if len(ids) == 1:
            found[ids[0]].append(row)
        elif ids:
            failures.append(
                f"{table}: line {row.line}: {cell!r} could be {_some(ids, 'document')}; give its id"
            )
        else:
            unmatched.append(f"{cell!r} (line {row.line})")
    for id_, (first, *more) in list(found.items()):
        if other := next((row for row in more if row.cells != first.cells), None):
            failures.append(f"{table}: lines {first.line} and {other.line} differ about {id_}; keep one")
            del found[id_]
    return _Joined({id_: own[0] for id_, own in found.items()}, unmatched, failures)


def _keys(rows: Sequence[Row], index: _Index, table: str) -> Iterator[str]:
    """The column that names the most documents, and then those that may stand in for an empty cell of it."""
    named = {
        column: len(
            {ids[0] for cell in {row.cells[column] for row in rows} if len(ids := index.find(cell)) == 1}
        )
        for column in sorted(rows[0].cells, key=lambda column: [*_KEYS, column].index(column))
    }
    # Row numbers and counts can equal the names of numbered files by chance.
    usual = [column for column in named if named[column] and set(column.split("_")) & set(_KEYS)]
    key = max(usual or named, key=named.__getitem__)
    if not named[key]:
        raise SourceError(
            f"{table}: no row names one document; a column needs file names, ids or titles, such as "
            f"{''.join(index.ids[:1])}"
        )
    if key not in _KEYS and index.find(key):
        raise SourceError(f"{table}: its first row is about a document; add a header, such as file,author")
    yield key
    yield from (column for column in usual if column != key)


def _some(names: Sequence[str], noun: str) -> str:
    more = f" and {len(names) - _NAMED:,} more" * (len(names) > _NAMED)
    return f"{len(names):,} {noun}{'s' * (len(names) > 1)}: {', '.join(names[:_NAMED])}{more}"
