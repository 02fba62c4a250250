"""A document's long tables as columns, which load several times faster than their records."""

import json

from talegraph.store.file import LibraryFile

_BY_KEY = ("sentences", "events", "roles", "mentions")


def read_columns(store: LibraryFile, document_id: str, table: str, *columns: str) -> list[list]:
    """In the order of the table's primary key. A column can be an expression."""
    lists = ", ".join(f"json_group_array({column})" for column in columns)
    key = "document_key = (SELECT document_key FROM documents WHERE id = ?)"
    query = f"SELECT {lists} FROM {table} WHERE {key if table in _BY_KEY else 'document = ?'}"
    return list(map(json.loads, store.rows(query, document_id)[0]))
