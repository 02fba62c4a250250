"""The user's choices that a cast and its labels depend on.

Each document is saved with a digest of its recipe. Whatever was interrupted, and whoever else wrote
meanwhile, the documents that still need work are those whose digest differs from the library's.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from talegraph.errors import MissingPartError
from talegraph.records.cast import Correction
from talegraph.records.listings import SavedCorrection
from talegraph.store import Store
from talegraph.store.origins.paths import Finder
from talegraph.store.writing import digest


@dataclass(frozen=True, slots=True)
class Recipe:
    labels: str = "default"
    model: Path | None = None  # for the paper's labels
    reader: Path | None = None  # in place of the shipped one
    corrections: tuple[SavedCorrection, ...] = ()

    @property
    def digest(self) -> str:
        made = [
            (s.document, s.correction.action, s.correction.names, s.correction.position)
            for s in self.corrections
        ]
        return digest(self.labels, self.model and str(self.model), made)

    def corrections_in(self, texts: dict[str, str]) -> Iterator[Correction]:
        """The corrections, with positions moved to where their words now stand in the documents' texts."""
        for saved in self.corrections:
            if (position := saved.correction.position) is None:
                yield saved.correction
                continue
            text = texts.get(saved.document or "", "")
            if starts := [match.start() for match in re.finditer(re.escape(saved.words), text)]:
                _, nearest = min((abs(start - position), start) for start in starts)
                yield replace(saved.correction, position=nearest, document=saved.document)


class Recipes:
    """A library's choices, as they stood when this was made."""

    def __init__(self, store: Store) -> None:
        with store.reading():
            settings = store.settings()
            corrections = [saved for saved in store.corrections() if not saved.waiting]
        self.series = settings["series"] == "1"
        self.for_series = Recipe(
            settings["labels"], _folder(settings["model"]), _folder(settings["reader"]), tuple(corrections)
        )
        self._by_document: dict[str | None, list[SavedCorrection]] = defaultdict(list)
        for saved in corrections:
            self._by_document[saved.document].append(saved)

    def for_document(self, document_id: str) -> Recipe:
        own = self._by_document[None] + self._by_document.get(document_id, [])
        return replace(self.for_series, corrections=tuple(sorted(own, key=lambda saved: saved.number)))


def reader_in(settings: dict[str, str]) -> Path | None:
    """The folder of the reader that a library remembers, which a build needs."""
    folder = _folder(settings.get("reader", ""))
    if folder and not folder.is_dir():
        raise MissingPartError(
            "the library was built with another reader, whose folder is not here: name it with `reader=`, "
            "or use `reader='default'`"
        )
    return folder


def _folder(setting: str) -> Path | None:
    """One that is not on this machine stays concealed, and is missed only by what needs it."""
    return Finder().find(setting) or Path(setting) if setting else None
