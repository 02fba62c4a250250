"""The user's choices that a cast and its labels depend on.

Each document is saved with a digest of its recipe. Whatever was interrupted, and whoever else wrote
meanwhile, the documents that still need work are those whose digest differs from the library's.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from talegraph.errors import MissingPartError
from talegraph.records.corrections import ACTIONS, Kept, Placed, Stage
from talegraph.records.document import Document
from talegraph.store import Store
from talegraph.store.origins.paths import Finder
from talegraph.store.rows import corrections as rows
from talegraph.store.writing import digest


@dataclass(frozen=True, slots=True)
class Recipe:
    labels: str = "default"
    model: Path | None = None  # for the paper's labels
    reader: Path | None = None  # in place of the shipped one
    kept: tuple[Kept, ...] = ()  # the corrections
    placed: tuple[Placed, ...] = ()  # the same, in the texts that `placed_in` was given

    @property
    def digest(self) -> str:
        """It leaves out the corrections' numbers, and the places that follow from the text."""
        order, made = {saved.number: place for place, (saved, _) in enumerate(self.kept)}, []
        for saved, hold in self.kept:
            each, needs = saved.correction, [order.get(number) for number in hold.needs]
            held = astuple(replace(hold, needs=()))
            made.append((saved.document, each.action, each.names, each.value, each.by, held, needs))
        return digest(self.labels, self.model and str(self.model), made)

    def placed_in(self, documents: Sequence[Document]) -> "Recipe":
        if not self.kept:
            return self
        from talegraph.pipeline.corrections.placing import place

        return replace(self, placed=place(self.kept, documents))

    @property
    def corrections(self) -> list[Placed]:
        """Those whose people and words are there."""
        return [each for each in self.placed if not each.lapsed]

    @property
    def recasting(self) -> list[Placed]:
        """Those of them that the cast is decided with."""
        return [each for each in self.corrections if ACTIONS[each.action].redoes <= Stage.SPEAKERS]


class Recipes:
    """A library's choices, as they stood when this was made."""

    def __init__(self, store: Store) -> None:
        with store.reading() as db:
            settings = store.settings()
            corrections = rows.kept(db)
        self.series = settings["series"] == "1"
        self.for_series = Recipe(
            settings["labels"], _folder(settings["model"]), _folder(settings["reader"]), tuple(corrections)
        )
        self._by_document: dict[str | None, list[Kept]] = defaultdict(list)
        for each in corrections:
            self._by_document[each.saved.document].append(each)

    def for_document(self, document_id: str) -> Recipe:
        own = self._by_document[None] + self._by_document.get(document_id, [])
        return replace(self.for_series, kept=tuple(sorted(own, key=lambda each: each.saved.number)))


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
