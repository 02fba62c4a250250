"""The library as a file: its format, its transactions, and what to say when SQLite refuses.

It uses SQLite's rollback journal and not the write-ahead log, so that a library is always one file, and
can be read from a read-only folder or a network drive.
"""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path

from isal.igzip_lib import IsalError

from talegraph.errors import LibraryError

APPLICATION_ID = 0x54414C45  # "TALE"
FORMAT_VERSION = 1
PATIENCE_SECONDS = 60.0

_NOT_A_LIBRARY = "not a talegraph library (a .tale file that talegraph build makes)"
_LIBRARY_FIRST = "the library comes first, and is a .tale file that talegraph build makes"
_DAMAGED = "the library is damaged; build it again under another name"
_CAUSES = {
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_BUSY: "another program is using the library; try again when it has finished",
    sqlite3.SQLITE_READONLY: "the library or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; check the permissions of the file and its folder",
    sqlite3.SQLITE_FULL: "the disk is full; what was finished is saved, so make room and run this again",
    sqlite3.SQLITE_IOERR: "the disk failed or is full; what was finished is saved, so run this again",
    sqlite3.SQLITE_TOOBIG: "a document is too large to store",
}


class LibraryFile:
    """A handle that holds no connection between transactions, so threads can share it."""

    def __init__(self, path: str | PathLike[str], *, create: bool = False) -> None:
        self.path = Path(path).expanduser().absolute()
        self._name = str(path)
        self._active = threading.local()
        if self.path.is_dir():
            raise self.error(f"is a folder, not a library{self._namesake()}")
        if not create and not self.path.exists():
            advice = "make one with talegraph build" if self.path.suffix == ".tale" else _LIBRARY_FIRST
            raise self.error(f"no such library{self._namesake() or f'; {advice}'}")
        if self.path.exists() and self.path.stat().st_size == 1:  # SQLite would take it for empty
            raise self._not_a_library()
        with self._connection(PATIENCE_SECONDS, "rwc" if create else "rw") as db:
            if create and _is_blank(db):
                _lay_out(db)
            self._check_format(db)

    def error(self, cause: str) -> LibraryError:
        return LibraryError(f"{self._name}: {cause}")

    def _not_a_library(self) -> LibraryError:
        return self.error(_NOT_A_LIBRARY + self._namesake())

    def _namesake(self) -> str:
        """The end of a sentence that offers the library of this name, as book.tale is for book.txt."""
        library = Path(self._name).parent / f"{self.path.stem}.tale"
        is_offered = self.path.suffix != ".tale" and library.expanduser().is_file()
        return f"; did you mean {library}?" if is_offered else ""

    @property
    def _in_transaction(self) -> bool:
        return getattr(self._active, "db", None) is not None

    def when_free(self, action: Callable[[], None]) -> None:
        """Act now, or after this thread's transaction has succeeded."""
        if self._in_transaction:
            self._active.waiting.append(action)
        else:
            action()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A connection that sees one whole state. Inside another transaction it joins that one."""
        with self._transaction("BEGIN", PATIENCE_SECONDS) as db:
            yield db

    @contextmanager
    def writing(self, patience: float | None = None) -> Iterator[sqlite3.Connection]:
        """A connection whose changes are saved together or not at all."""
        with self._transaction("BEGIN IMMEDIATE", PATIENCE_SECONDS if patience is None else patience) as db:
            yield db

    @contextmanager
    def _transaction(self, begin: str, patience: float) -> Iterator[sqlite3.Connection]:
        if self._in_transaction:
            with self._explained():
                yield self._active.db
            return
        waiting: list[Callable[[], None]] = []
        with self._connection(patience, "rw") as db:
            db.execute(begin)
            try:
                self._active.db, self._active.waiting = db, waiting
                yield db
                db.commit()
            finally:
                self._active.db = self._active.waiting = None
        for action in waiting:
            action()

    @contextmanager
    def _connection(self, patience: float, mode: str) -> Iterator[sqlite3.Connection]:
        uri = f"{self.path.as_uri()}?mode={mode}"
        with self._explained(), closing(sqlite3.connect(uri, patience, isolation_level=None, uri=True)) as db:
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute("PRAGMA secure_delete = FAST")
            yield db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except IsalError as error:  # type: ignore[misc]  # its stub declares an instance
            raise self.error(_DAMAGED) from error
        except sqlite3.DatabaseError as error:
            primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if primary_code == sqlite3.SQLITE_NOTADB:
                raise self._not_a_library() from error
            raise self.error(_CAUSES.get(primary_code, str(error))) from error

    def _check_format(self, db: sqlite3.Connection) -> None:
        if _pragma(db, "application_id") != APPLICATION_ID:
            raise self.error(f"is empty, {_NOT_A_LIBRARY}") if _is_blank(db) else self._not_a_library()
        if (version := _pragma(db, "user_version")) > FORMAT_VERSION:
            raise self.error(
                f"was made by a newer talegraph (format {version}, and this one reads {FORMAT_VERSION}); "
                "upgrade talegraph to open it"
            )


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _is_blank(db: sqlite3.Connection) -> bool:
    """True of a new file, and of what a build leaves when it is killed in its first moment."""
    return _pragma(db, "schema_version") == 0 and _pragma(db, "application_id") == 0


def _lay_out(db: sqlite3.Connection) -> None:
    """Two builds may do this at once: the second changes nothing."""
    db.executescript(f"""
        PRAGMA auto_vacuum = FULL;
        BEGIN IMMEDIATE;
        {Path(__file__).with_name("schema.sql").read_text("utf-8")}
        INSERT OR IGNORE INTO settings
        VALUES ('labels', 'default'), ('model', ''), ('series', '0'), ('revision', '');
        PRAGMA application_id = {APPLICATION_ID};
        PRAGMA user_version = {FORMAT_VERSION};
        COMMIT;
    """)
