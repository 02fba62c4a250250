"""Indexes that are built on first need and kept in the library.

Each is saved with a stamp of the state that it was made from, and is used only while that state holds.
Saving is a courtesy: a library that is read-only, busy or full still answers.
"""

from __future__ import annotations

import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from talegraph.errors import LibraryError
from talegraph.models.sessions import release_memory
from talegraph.store.file import LibraryFile

Loaded = TypeVar("Loaded")  # what an index is made from
Progress = Callable[[float], None] | None

_PATIENCE_SECONDS = 0.2
_SAVE_EVERY_SECONDS = 2.0
_BATCH_DOCUMENTS = 100
_BATCH_WORDS = 20_000
_STAMP = "digest || talegraph_version || models_version"
_STAMP_OF_CAST = f"{_STAMP} || recipe"


def for_library(store: LibraryFile, name: str, build: Callable[[], bytes]) -> bytes:
    return for_content(store, None, name, store.revision(), build)


def for_content(
    store: LibraryFile, holder: str | None, name: str, stamp: str, build: Callable[[], bytes]
) -> bytes:
    """An index that serves while `stamp` holds. If a document is its holder, it outlasts other changes."""
    if (data := saved(store, holder, name, stamp)) is None:
        data = build()
        _save(store, name, [(holder, stamp, data)])
        release_memory()  # or a server would keep what each index took to build
    return data


def current(store: LibraryFile, name: str) -> bytes | None:
    """An index of the whole library, if it has been built since the last change."""
    return saved(store, None, name, store.revision())


def for_documents(
    store: LibraryFile,
    ids: Sequence[str],
    name: str,
    load: Callable[[str], Loaded],
    build: Callable[[Loaded], bytes],
    uses_cast: bool,
    progress: Progress,
) -> Iterator[tuple[str, bytes]]:
    waiting, unsaved, saved_at = deque(ids), [], time.monotonic()
    try:
        while waiting:
            batch = _load_batch(store, waiting, name, load, uses_cast)
            first = len(ids) - len(waiting) - len(batch)
            for done, (document_id, stamp, found) in enumerate(batch, first + 1):
                if not isinstance(found, bytes):
                    found = build(found)
                    unsaved.append((document_id, stamp, found))
                    if progress:
                        progress(done / len(ids))
                if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                    _save(store, name, unsaved)
                    unsaved, saved_at = [], time.monotonic()
                yield document_id, found
    finally:
        _save(store, name, unsaved)


def _load_batch(
    store: LibraryFile, waiting: deque[str], name: str, load: Callable[[str], Loaded], uses_cast: bool
) -> list[tuple[str, str, bytes | Loaded]]:
    """The next documents' ids and stamps, each with its saved index, or else what to make it from.

    Short documents share a transaction, since opening one costs more than loading them.
    """
    query = f"SELECT {_STAMP_OF_CAST if uses_cast else _STAMP}, words FROM documents WHERE id = ?"
    batch: list[tuple[str, str, bytes | Loaded]] = []
    words_loaded = 0
    with store.reading():
        while waiting and len(batch) < _BATCH_DOCUMENTS and words_loaded < _BATCH_WORDS:
            document_id = waiting.popleft()
            for stamp, words in store.rows(query, document_id):  # none, if it was removed meanwhile
                found = saved(store, document_id, name, stamp)
                batch.append((document_id, stamp, load(document_id) if found is None else found))
                words_loaded += words
    return batch


def saved(store: LibraryFile, document_id: str | None, name: str, stamp: str) -> bytes | None:
    query = "SELECT data FROM derived WHERE document IS ? AND name = ? AND stamp = ?"
    return next((row[0] for row in store.rows(query, document_id, name, stamp)), None)


def put(db: sqlite3.Connection, document_id: str | None, name: str, stamp: str, data: bytes) -> None:
    drop(db, document_id, name)
    db.execute("INSERT INTO derived VALUES (?, ?, ?, ?)", (document_id, name, stamp, data))


def put_current(db: sqlite3.Connection, document_id: str, name: str, data: bytes) -> None:
    """An index of a document and its cast as they now are, for `for_documents` to find."""
    [(stamp,)] = db.execute(f"SELECT {_STAMP_OF_CAST} FROM documents WHERE id = ?", [document_id])
    put(db, document_id, name, stamp, data)


def drop(db: sqlite3.Connection, document_id: str | None, name: str) -> None:
    db.execute("DELETE FROM derived WHERE document IS ? AND name = ?", (document_id, name))


def _save(store: LibraryFile, name: str, indexes: Sequence[tuple[str | None, str, bytes]]) -> None:
    def write() -> None:
        with suppress(LibraryError), store.writing(_PATIENCE_SECONDS) as db:
            for document_id, stamp, data in indexes:
                put(db, document_id, name, stamp, data)

    if indexes:
        store.when_free(write)
