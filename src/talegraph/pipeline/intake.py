"""Which documents a build has to read, and under which ids.

A document replaces only an earlier version of itself: one from the same file. Another file's document of
the same id is kept, and the newcomer becomes `name (2)`. A file that has moved is known by its text.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from talegraph.sources import Item
from talegraph.store import Store
from talegraph.store.writing import Origin


class Ledger:
    """The documents that a library had when a build began, and those that the build has met."""

    def __init__(self, path: Path) -> None:
        self._folder = path.resolve().parent
        query = "SELECT id, source, fingerprint, digest FROM documents ORDER BY length(id), id"
        rows = Store(path, create=True).rows(query) if path.exists() else []
        self.held = {id_: Origin(*origin) for id_, *origin in rows}
        self._met: dict[str, str] = {}  # digests by id
        self._numbered: dict[tuple[str, str], list[str]] = defaultdict(list)
        for id_, held in self.held.items():
            if (bare := re.sub(r" \(\d+\)$", "", id_)) != id_:
                self._numbered[held.source, bare].append(id_)

    def source_of(self, item: Item) -> str:
        """A file's path from the library's folder, so that the two can be moved together."""
        if item.data is not None:
            return ""
        real = Path(os.path.realpath(item.path))
        relative = Path(os.path.relpath(real, self._folder)) if real.drive == self._folder.drive else real
        return os.fsencode(relative.as_posix()).decode(errors="backslashreplace")

    def exists(self, source: str) -> bool:
        return bool(source) and os.path.lexists(self._folder / source)

    def claim_unchanged(self, wanted: str, source: str, fingerprint: str) -> bool:
        """Whether the library has the one document of this very file, which then counts as met."""
        for id_ in self._own(wanted, source):
            if id_ not in self._met and self.held[id_].fingerprint == fingerprint:
                self._met[id_] = self.held[id_].digest
                return True
        return False

    def place(self, wanted: str, origin: Origin) -> str | None:
        """The id for a document, or None if this build has met that very document already."""
        candidates = chain(self._own(wanted, origin.source), _numbered(wanted))
        id_ = next(id_ for id_ in candidates if self._is_open(id_, origin))
        if id_ in self._met:
            return None
        self._met[id_] = origin.digest
        return id_

    def leftovers(self, sources: set[str]) -> dict[str, str]:
        """The documents, with their files, that those files used to give and no longer do."""
        unmet = ((id_, held.source) for id_, held in self.held.items() if id_ not in self._met)
        return {id_: source for id_, source in unmet if source and source in sources}

    def _own(self, wanted: str, source: str) -> list[str]:
        """The ids under which a file's document was saved before."""
        ids = [wanted, *self._numbered.get((source, wanted), ())]
        return [id_ for id_ in ids if source and id_ in self.held and self.held[id_].source == source]

    def _is_open(self, id_: str, origin: Origin) -> bool:
        if id_ in self._met:
            return self._met[id_] == origin.digest
        return _may_replace(self.held.get(id_), origin)


def free_id(store: Store, wanted: str, origin: Origin) -> str:
    """The id to save under, in case another build has taken the one that was planned."""

    def held(id_: str) -> Origin | None:
        rows = store.rows("SELECT source, fingerprint, digest FROM documents WHERE id = ?", id_)
        return Origin(*rows[0]) if rows else None

    return next(id_ for id_ in _numbered(wanted) if _may_replace(held(id_), origin))


def _numbered(document_id: str) -> Iterator[str]:
    yield document_id
    yield from (f"{document_id} ({number})" for number in count(2))


def _may_replace(held: Origin | None, new: Origin) -> bool:
    return held is None or held.digest == new.digest or (bool(new.source) and held.source == new.source)
