"""The documents' metadata, and choosing documents by it."""

import json
import re
from collections.abc import Callable, Mapping, Sequence

from talegraph.errors import UnknownNameError
from talegraph.records.corpus.metadata import Metadata, as_number, column_name
from talegraph.records.document import natural_order
from talegraph.store.file import LibraryFile
from talegraph.store.names import one_of, plain

_CONDITION = re.compile(r"([^=]+?)(!?)=(.*)", re.DOTALL)
_AND = re.compile(r"[,;](?=[^,;=]+=)")


def table_sources(file: LibraryFile) -> list[str]:
    """The concealed paths of the tables that were joined, the latest last."""
    return json.loads(file.settings().get("metadata", "[]"))


def metadata_of(file: LibraryFile) -> Metadata:
    """Of every document, in order. A table's value takes the place of the file's, or an earlier table's."""
    with file.reading():
        ranks = {source: rank for rank, source in enumerate(table_sources(file), 1)}
        documents = sorted(
            file.rows("SELECT id, title, class FROM documents"), key=lambda d: natural_order(d[0])
        )
        rows = file.rows("SELECT source, document, name, value FROM metadata ORDER BY number")
    found = {id_: {"title": title, "class": class_name} for id_, title, class_name in documents}
    for _, document, name, value in sorted(rows, key=lambda row: ranks.get(row[0], 0)):
        found[document][name] = value
    return found


def put_tables(file: LibraryFile, sources: Sequence[str], joined: Mapping[str, Metadata]) -> None:
    """Keep only the tables at `sources`, with new values for those in `joined`."""
    listed = json.dumps(sources)
    with file.writing() as db:
        db.execute("REPLACE INTO settings VALUES ('metadata', ?)", [listed])
        db.execute(
            "DELETE FROM metadata WHERE source NOT IN (SELECT value FROM json_each(?)) AND source != ''",
            [listed],
        )
        for source, metadata in joined.items():
            db.execute("DELETE FROM metadata WHERE source = ?", [source])
            db.executemany(
                "INSERT INTO metadata SELECT id, ?, ?, ?, ? FROM documents WHERE id = ?",
                (
                    (source, number, name, value, document)
                    for document, values in metadata.items()
                    for number, (name, value) in enumerate(values.items())
                    if value
                ),
            )


def columns_in(metadata: Metadata) -> list[str]:
    """In the order of the document that has the most."""
    fullest_first = sorted(metadata.values(), key=len, reverse=True)
    return list(dict.fromkeys(name for values in fullest_first for name in values))


def column_of(metadata: Metadata, name: str, *other_choices: str) -> dict[str, str]:
    """The values of the documents that have one."""
    key = column_name(name)
    if found := {id_: values[key] for id_, values in metadata.items() if key in values}:
        return found
    known = one_of([*other_choices, *columns_in(metadata)] or ["none"], most=20)
    raise UnknownNameError(
        f"no column {name.strip()!r}: choose {known}, or build with `metadata=` and a table"
    )


def select(metadata: Metadata, conditions: str) -> list[str]:
    """The documents that meet all of some conditions.

    >>> books = {"a": {"author": "Ann Lee", "year": "1801"}, "b": {"author": "Bo Lee", "year": "1850"}}
    >>> select(books, "author=lee"), select(books, "author=Lee, year=1840.."), select(books, "author!=Bo|Cy")
    (['a', 'b'], ['b'], ['a'])
    """
    ids = list(metadata)
    for condition in _AND.split(conditions):
        if not (match := _CONDITION.fullmatch(condition)):
            raise UnknownNameError(
                f"{condition!r} is not a condition such as author=Austen or year=1800..1850"
            )
        name, negated, wanted = match.groups()
        column = column_of(metadata, name)
        met = {id_ for each in wanted.split("|") for id_ in _having(column, each.strip(), metadata)}
        ids = [id_ for id_ in ids if (id_ not in met and id_ in column if negated else id_ in met)]
        if not ids:
            values = one_of(sorted(column.values(), key=natural_order))
            raise UnknownNameError(f"no document has {conditions}: {column_name(name)} is {values}")
    return ids


def _having(column: Mapping[str, str], wanted: str, metadata: Metadata) -> list[str]:
    """Those with the value itself or, failing all, with its words in theirs. "" asks for those with none."""
    if not wanted:
        return [id_ for id_ in metadata if id_ not in column]
    if within := _range(wanted):
        return [id_ for id_, value in column.items() if (n := as_number(value)) is not None and within(n)]
    if same := [id_ for id_, value in column.items() if value.casefold() == wanted.casefold()]:
        return same
    words = set(plain(wanted).split())
    spelled = {id_: set(plain(value).split()) for id_, value in column.items() if words}
    same = [id_ for id_, own in spelled.items() if words == own]
    return same or [id_ for id_, own in spelled.items() if words <= own]


def _range(wanted: str) -> Callable[[float], bool] | None:
    """Both ends count, and either may be left out."""
    first, dots, last = (part.strip() for part in wanted.partition(".."))
    if not dots or any("-" in end[1:] for end in (first, last)):
        return None
    low, high = as_number(first) if first else -float("inf"), as_number(last) if last else float("inf")
    return None if low is None or high is None else lambda number: low <= number <= high
