"""Indexes that are built on first need and kept in the library.

Each is saved with a stamp of the state that it was made from, and is used only while that state holds.
Saving is a courtesy: a library that is read-only, busy or full still answers.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from talegraph.errors import LibraryError

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis
    from talegraph.store.queries import Store

_PATIENCE_SECONDS = 0.2
_SAVE_EVERY_SECONDS = 2.0


def for_library(store: Store, name: str, build: Callable[[], bytes]) -> bytes:
    revision = store.revision()
    if (data := _saved(store, None, name, revision)) is None:
        data = build()
        _save(store, name, [(None, revision, data)])
    return data


def for_documents(
    store: Store,
    ids: Sequence[str],
    name: str,
    build: Callable[[Analysis], bytes],
    uses_cast: bool,
    progress: Callable[[float], None] | None,
) -> Iterator[tuple[str, bytes]]:
    stamp_query = f"SELECT {'digest || recipe' if uses_cast else 'digest'} FROM documents WHERE id = ?"
    unsaved, saved_at = [], time.monotonic()
    try:
        for done, document_id in enumerate(ids, 1):
            with store.reading():
                if not (stamps := store.rows(stamp_query, document_id)):
                    continue  # removed meanwhile
                data = _saved(store, document_id, name, stamps[0][0])
                analysis = store.analysis(document_id) if data is None else None
            if analysis is not None:
                data = build(analysis)
                unsaved.append((document_id, stamps[0][0], data))
                if progress:
                    progress(done / len(ids))
            if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                _save(store, name, unsaved)
                unsaved, saved_at = [], time.monotonic()
            assert data is not None
            yield document_id, data
    finally:
        _save(store, name, unsaved)


def _saved(store: Store, document_id: str | None, name: str, stamp: str) -> bytes | None:
    query = "SELECT data FROM derived WHERE document IS ? AND name = ? AND stamp = ?"
    return next((row[0] for row in store.rows(query, document_id, name, stamp)), None)


def _save(store: Store, name: str, indexes: Sequence[tuple[str | None, str, bytes]]) -> None:
    def write() -> None:
        with suppress(LibraryError), store.writing(_PATIENCE_SECONDS) as db:
            for document_id, stamp, data in indexes:
                db.execute("DELETE FROM derived WHERE document IS ? AND name = ?", (document_id, name))
                db.execute("INSERT INTO derived VALUES (?, ?, ?, ?)", (document_id, name, stamp, data))

    if indexes:
        store.when_free(write)
