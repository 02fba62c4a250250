"""The library as a file: its format, its transactions, and what to say when SQLite refuses.

It uses SQLite's rollback journal and not the write-ahead log, so that a library is always one file, and
can be read from a read-only folder or a network drive.
"""

import os
import sqlite3
import stat
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from os import PathLike
from pathlib import Path, PurePath
from urllib.parse import quote

from isal.igzip_lib import IsalError

from talegraph.errors import LibraryError
from talegraph.store.rows.tables import APPLICATION_ID, FORMAT_VERSION, create_tables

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
_UNWRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL)


class LibraryFile:
    """A handle that holds no connection between transactions, so threads can share it.

    A library of an earlier format is migrated when it is opened. If it is read-only, a private copy is.
    """

    def __init__(self, path: str | PathLike[str], *, create: bool = False) -> None:
        self.path = Path(path).expanduser().absolute()
        self._name = str(path)
        self._copy: Path | None = None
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
            version = self._check_format(db)
        if version < FORMAT_VERSION:
            self._migrate()

    def restrict(self, mode: int) -> None:
        """Close the library to the group, or to others, if a file of this mode is closed to them."""
        closed = (0 if mode & stat.S_IRGRP else stat.S_IRWXG) | (0 if mode & stat.S_IROTH else stat.S_IRWXO)
        if (own := stat.S_IMODE(self.path.stat().st_mode)) & closed:
            with suppress(OSError):  # the library is someone else's, or its disk has no modes
                self.path.chmod(own & ~closed)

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
    def in_transaction(self) -> bool:
        return getattr(self._active, "db", None) is not None

    def when_free(self, action: Callable[[], None]) -> None:
        """Act now, or after this thread's transaction has succeeded."""
        if self.in_transaction:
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
        if self._copy:
            raise self.error(_CAUSES[sqlite3.SQLITE_READONLY])
        with self._transaction("BEGIN IMMEDIATE", PATIENCE_SECONDS if patience is None else patience) as db:
            yield db

    def rows(self, query: str, *parameters: object) -> list[tuple]:
        with self.reading() as db:
            return db.execute(query, parameters).fetchall()

    def settings(self) -> dict[str, str]:
        return dict(self.rows("SELECT name, value FROM settings"))

    def revision(self) -> str:
        """A token that changes whenever a document, a correction or a label does."""
        return self.settings()["revision"]

    @contextmanager
    def _transaction(self, begin: str, patience: float) -> Iterator[sqlite3.Connection]:
        if self.in_transaction:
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
        uri = f"{sqlite_uri(self._copy or self.path)}?mode={mode}"
        with (
            self._explained(),
            closing(sqlite3.connect(uri, timeout=patience, isolation_level=None, uri=True)) as db,
        ):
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
        except UnicodeEncodeError as error:
            raise self.error(f"{error.object!a} is not valid text; is the terminal set to UTF-8?") from error
        except sqlite3.DatabaseError as error:
            primary_code = _primary_code(error)
            if primary_code == sqlite3.SQLITE_NOTADB:
                raise self._not_a_library() from error
            raise self.error(_CAUSES.get(primary_code, str(error))) from error

    def _check_format(self, db: sqlite3.Connection) -> int:
        if _pragma(db, "application_id") != APPLICATION_ID:
            raise self.error(f"is empty, {_NOT_A_LIBRARY}") if _is_blank(db) else self._not_a_library()
        if (version := _pragma(db, "user_version")) > FORMAT_VERSION:
            raise self.error(
                f"was made by a newer talegraph (format {version}, and this one reads {FORMAT_VERSION}); "
                "upgrade talegraph to open it"
            )
        return version

    def _migrate(self) -> None:
        from talegraph.store.rows.format_1 import migrate

        if self.path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH):
            try:
                with self._connection(PATIENCE_SECONDS, "rw") as db:
                    return migrate(db)
            except LibraryError as error:
                if _primary_code(error.__cause__) not in _UNWRITABLE:
                    raise
        self._copy = self._private_copy()
        with self._connection(PATIENCE_SECONDS, "rw") as db:
            return migrate(db)

    def _private_copy(self) -> Path:
        """It lasts as long as this handle."""
        from tempfile import mkstemp

        descriptor, name = mkstemp(".tale")
        os.close(descriptor)
        weakref.finalize(self, Path(name).unlink, missing_ok=True)
        with self._connection(PATIENCE_SECONDS, "rw") as db, closing(sqlite3.connect(name)) as copy:
            db.backup(copy)
        return Path(name)


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so a network share's server goes in the path.

    >>> from pathlib import PureWindowsPath
    >>> sqlite_uri(PureWindowsPath("//server/share/a b.tale")), sqlite_uri(PureWindowsPath("C:/a.tale"))
    ('file:////server/share/a%20b.tale', 'file:///C:/a.tale')
    """
    escaped = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{escaped}" if escaped.startswith("/") else f"file:///{escaped}"


def _primary_code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return db.execute(f"PRAGMA {name}").fetchone()[0]


def _is_blank(db: sqlite3.Connection) -> bool:
    """True of a new file, and of what a build leaves when it is killed in its first moment."""
    return _pragma(db, "schema_version") == 0 and _pragma(db, "application_id") == 0


def _lay_out(db: sqlite3.Connection) -> None:
    """Two builds may do this at once: the second changes nothing."""
    db.execute("PRAGMA auto_vacuum = FULL")
    db.execute("BEGIN IMMEDIATE")
    if _pragma(db, "application_id") == 0:
        create_tables(db)
    db.commit()
