"""Which documents a build has to read, and under which ids.

A document replaces only one from the same file. Another file's document of the same id is kept, and the
newcomer becomes `name (2)`. A file that has moved or been renamed is known by its text.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import chain, count
from pathlib import Path

from talegraph.sources import Item
from talegraph.store import Store
from talegraph.store.origins import Origin, State
from talegraph.store.origins.paths import Finder, conceal


class Ledger:
    """The documents that a library had when a build began, and those that the build has met."""

    def __init__(self, path: Path, held: dict[str, State]) -> None:
        self._folder = path.resolve().parent
        self._finder = Finder(self._folder)
        self.held = held
        self.met: dict[str, str] = {}  # digests by id
        self._vacated: set[str] = set()
        self._numbered: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._by_digest: dict[str, list[str]] = defaultdict(list)
        for id_, state in held.items():
            self._by_digest[state.origin.digest].append(id_)
            if bare_id(id_) != id_:
                self._numbered[state.origin.source, bare_id(id_)].append(id_)

    def source_of(self, item: Item) -> str:
        """A file's path from the library's folder, so that the two can be moved together."""
        if item.data is not None:
            return ""
        real = Path(os.path.realpath(item.path))
        return conceal(
            Path(os.path.relpath(real, self._folder)) if real.drive == self._folder.drive else real
        )

    def is_gone(self, source: str) -> bool:
        return self._finder.find(source) is None

    def had_text(self, digest: str) -> bool:
        return digest in self._by_digest

    def unchanged(self, wanted: str, source: str, fingerprint: str) -> str | None:
        """The id of the one document of this very file, if the library has it."""
        own = (id_ for id_ in self._own(wanted, source) if id_ not in self.met)
        return next((id_ for id_ in own if self.held[id_].origin.fingerprint == fingerprint), None)

    def place(self, wanted: str, origin: Origin) -> str | None:
        """The id for a document, or None if this build has met that very document already."""
        candidates = chain(self._own(wanted, origin.source), _numbered(wanted))
        id_ = next(id_ for id_ in candidates if self._is_open(id_, origin))
        if id_ in self.met:
            return None
        self.met[id_] = origin.digest
        return id_

    def claim_renamed(self, origin: Origin, may_stay: Callable[[str], bool]) -> str | None:
        """The id of a book with this text whose file is gone, or is this file under another id."""
        for id_ in self._by_digest.get(origin.digest, ()):
            source = self.held[id_].origin.source
            is_free = id_ not in self.met and id_ not in self._vacated and may_stay(id_)
            if is_free and source and self._sizes[source] == 1 and self._has_left(source, origin):
                self._vacated.add(id_)
                return id_
        return None

    def unmet(self) -> dict[str, State]:
        return {id_: s for id_, s in self.held.items() if id_ not in self.met and id_ not in self._vacated}

    def _has_left(self, source: str, origin: Origin) -> bool:
        return source == origin.source or (bool(origin.source) and self.is_gone(source))

    @cached_property
    def _sizes(self) -> Counter[str]:
        return Counter(state.origin.source for state in self.held.values())

    def _own(self, wanted: str, source: str) -> list[str]:
        """The ids under which a file's document was saved before."""
        ids = [wanted, *self._numbered.get((source, wanted), ())]
        return [id_ for id_ in ids if source and id_ in self.held and self.held[id_].origin.source == source]

    def _is_open(self, id_: str, origin: Origin) -> bool:
        if id_ in self.met:
            return self.met[id_] == origin.digest
        return id_ not in self._vacated and _may_replace(self.held.get(id_), origin)


def free_id(store: Store, wanted: str, origin: Origin) -> str:
    """The id to save under, in case another build has taken the one that was planned."""
    return next(id_ for id_ in _numbered(wanted) if _may_replace(store.states(id_).get(id_), origin))


def bare_id(document_id: str) -> str:
    return re.sub(r" \(\d+\)$", "", document_id)


def _numbered(document_id: str) -> Iterator[str]:
    yield document_id
    yield from (f"{document_id} ({number})" for number in count(2))


def _may_replace(held: State | None, new: Origin) -> bool:
    if held is None:
        return True
    return held.origin.digest == new.digest or (bool(new.source) and held.origin.source == new.source)
