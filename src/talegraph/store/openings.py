"""A library of books that end early, which is kept among the indexes of the whole one.

Only the latest is kept, with its own indexes, since each is nearly as large as the part that it holds.
"""

import os
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkstemp
from typing import NoReturn

from talegraph.errors import LibraryError
from talegraph.store.queries import Store

_PREFIX = "opening/"


class Opening(Store):
    """It is read from a private file, and cannot be changed. `fill` writes it, unless it has been kept."""

    def __init__(self, whole: Store, key: str, fill: Callable[[Store], None]) -> None:
        self._whole, self._key = whole, f"{_PREFIX}{key}/"
        data = self.derived("library", lambda: _filled(fill))
        descriptor, name = mkstemp(".tale")
        weakref.finalize(self, Path(name).unlink, missing_ok=True)
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
        super().__init__(name)
        self._copy, self.path, self._name = Path(name), whole.path, whole._name

    def derived(self, name: str, build: Callable[[], bytes]) -> bytes:
        def replacing_others() -> bytes:
            self._whole.when_free(self._drop_others)
            return build()

        return self._whole.derived(self._key + name, replacing_others)

    def inputs(self) -> list[Path]:
        return self._whole.inputs()

    def writing(self, patience: float | None = None) -> NoReturn:
        raise self.error("the opening chapters cannot be changed by themselves; change the whole library")

    def _drop_others(self) -> None:
        statement = "DELETE FROM derived WHERE document IS NULL AND name GLOB ? AND NOT name GLOB ?"
        with suppress(LibraryError), self._whole.writing(0) as db:
            db.execute(statement, (f"{_PREFIX}*", f"{self._key}*"))


def _filled(fill: Callable[[Store], None]) -> bytes:
    with TemporaryDirectory() as folder:
        store = Store(Path(folder, "opening.tale"), create=True)
        fill(store)
        return store.path.read_bytes()
