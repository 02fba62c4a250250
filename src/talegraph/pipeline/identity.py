"""Which earlier text each newly read document continues, decided when a build has seen them all.

Ids follow files and rows, but corrections follow wording. So they stay with their text through a rename, a
move, an edit and an inserted row, and never pass to another book that takes its name.
"""

import sqlite3
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from talegraph.pipeline.inputs.intake import bare_id
from talegraph.store import writing
from talegraph.store.origins import lineage
from talegraph.store.origins.lineage import EDITED, NEW, SHIFTED, Claim, Text
from talegraph.store.origins.sketches import SketchIndex, overlap

Earlier = TypeVar("Earlier", bound=Text | Claim)

# Drafts of one book share most of their runs of three words, and unrelated books a few in a hundred.
_SHARED_BY_DRAFTS = 0.5  # of the longer text, so that a story is no draft of its anthology
_SHARED_BY_NAMESAKES = 0.25  # of the shorter text, since a manuscript grows under one name


@dataclass
class Outcome:
    removed: list[str] = field(default_factory=list)
    new_ids: dict[str, str] = field(default_factory=dict)  # of numbered documents whose id has come free
    notes: list[str] = field(default_factory=list)


def arrival_of(db: sqlite3.Connection, document_id: str, sketch: bytes) -> str:
    """For a text that the library does not have yet."""
    before = lineage.sketch(db, document_id)
    return EDITED if before and _likeness(document_id, before, Text(document_id, "", sketch, NEW)) else NEW


def _likeness(old_id: str, old_sketch: bytes, new: Text) -> float:
    """0 for another book."""
    same_name = bare_id(old_id).rpartition("/")[2] == bare_id(new.id).rpartition("/")[2]
    if old_sketch == new.sketch:
        return 2 + same_name
    if not old_sketch:  # the text was removed in format 1, which kept only its id
        return old_id == new.id
    if new.arrival == SHIFTED:
        return 0
    shared = overlap(old_sketch, new.sketch)
    alike = shared.of_longer >= _SHARED_BY_DRAFTS or (same_name and shared.of_shorter >= _SHARED_BY_NAMESAKES)
    return alike * (shared.of_longer + same_name / 10)


def _may_continue(old: Text, new: Text) -> bool:
    """An edited document continues itself, unless another's text has simply been moved onto its file."""
    return new.arrival != EDITED or old.sketch == new.sketch


class Succession:
    """Make it inside the transaction that ends a build, and call one of its public methods."""

    def __init__(self, db: sqlite3.Connection, on_draft: Callable[[str, str], None]) -> None:
        """`on_draft` is given a document that is about to go, and the one that continues it."""
        self._on_draft = on_draft
        self._db, self._texts, self._claims = db, lineage.texts(db), lineage.claims(db)
        self._arrivals = {id_: text for id_, text in self._texts.items() if text.arrival}
        self._sizes = Counter(text.source for text in self._texts.values())
        self._outcome = Outcome()

    def guess(self, is_gone: Callable[[str], bool], moves: Counter[tuple[str, str]]) -> Outcome:
        """`moves` counts the unchanged documents that this build has found in a new file, by both files."""
        earlier = [text for text in self._texts.values() if not text.arrival]
        resembled = self._match(earlier, lambda old, new: new.arrival != EDITED)
        gone = [text for text in earlier if text.source and is_gone(text.source)]
        drafts = self._match(gone, _may_continue)
        succeeded = self._succeeded(drafts, moves)
        drafts = {old: new for old, new in drafts.items() if old.source in succeeded}
        self._note_drafts(drafts, resembled)
        heirs = {old.id: new for old, new in drafts.items()}
        for old, new in drafts.items():
            if old.sketch != new.sketch:
                self._on_draft(old.id, new.id)
        removed = [text.id for text in gone if text.source in succeeded]
        return self._finish(self._claims_heirs(heirs, set(removed)), removed)

    def replace(self, old_id: str, new_id: str) -> Outcome:
        """The user has said that one document is a new draft of another."""
        heir = self._texts[new_id]
        heirs = {claim: heir for claim in self._claims if claim.document == old_id}
        is_other = old_id != new_id and old_id in self._texts
        if is_other:
            self._on_draft(old_id, new_id)
        return self._finish(heirs, [old_id] * is_other)

    def keep_apart(self, new_id: str) -> Outcome:
        """The user has said that a document continues none."""
        claims = [claim for claim in self._claims if claim.document == new_id and not claim.waiting]
        self._outcome.notes += [f"{new_id}: {_corrections(claim)} set aside" for claim in claims]
        return self._finish(dict.fromkeys(claims), [])

    def _match(self, earlier: Sequence[Earlier], may: Callable[[Earlier, Text], bool]) -> dict[Earlier, Text]:
        """One arrival for each at most, the likeliest pairs first."""
        if not earlier or not self._arrivals:
            return {}
        index = SketchIndex({id_: text.sketch for id_, text in self._arrivals.items()})
        pairs: list[tuple[float, Earlier, Text]] = []
        for old in earlier:
            for id_ in dict.fromkeys([old.id, *index.candidates(old.sketch)]):
                if (new := self._arrivals.get(id_)) and may(old, new):
                    pairs.append((_likeness(old.id, old.sketch, new), old, new))
        matched: dict[Earlier, Text] = {}
        taken = set()
        for likeness, old, new in sorted(pairs, key=lambda pair: -pair[0]):
            if likeness and old not in matched and new.id not in taken:
                matched[old] = new
                taken.add(new.id)
        return matched

    def _succeeded(self, drafts: Mapping[Text, Text], moves: Counter[tuple[str, str]]) -> set[str]:
        """The lost files that another continues. One shared row does not make two tables the same."""
        sizes = self._sizes.copy()
        for (old_source, _), moved in moves.items():
            sizes[old_source] += moved
        continued = moves + Counter((old.source, new.source) for old, new in drafts.items())
        return {old_source for (old_source, _), size in continued.items() if 2 * size > sizes[old_source]}

    def _note_drafts(self, drafts: Mapping[Text, Text], resembled: Mapping[Text, Text]) -> None:
        for old, new in drafts.items():
            if self._sizes[new.source] == 1 and old.sketch != new.sketch:
                self._outcome.notes.append(
                    f"{bare_id(new.id)}: taken for a new draft of {old.id}, whose file is gone; if it is "
                    "another book, build it with `new_book=True`, and then the old file again"
                )
        placed = {new.id for new in drafts.values()}
        for old, new in resembled.items():
            if new.id not in placed and self._sizes[old.source] == self._sizes[new.source] == 1:
                self._outcome.notes.append(
                    f"{new.id}: much like {old.id}, but taken for another book, without its corrections; "
                    f"if it is a new draft, build it with `replaces={old.id!r}`"
                )

    def _claims_heirs(self, known: Mapping[str, Text], removed: set[str]) -> dict[Claim, Text | None]:
        heirs: dict[Claim, Text | None] = {}
        loose = []
        for claim in self._claims:
            holder = self._texts.get(claim.document)
            if not claim.waiting and claim.document in known:
                heirs[claim] = known[claim.document]
            elif claim.waiting or holder is None or holder.arrival or holder.id in removed:
                loose.append(claim)
        matched = self._match(loose, lambda claim, new: not claim.waiting or new.arrival != EDITED)
        for claim in loose:
            heirs[claim] = matched.get(claim)
            if heirs[claim] is None and not claim.waiting:
                self._note_set_aside(claim)
        return heirs

    def _note_set_aside(self, claim: Claim) -> None:
        holder = self._arrivals.get(claim.document)
        cause = "taken for another text, so" if holder else "its text is gone, so"
        note = f"{claim.document}: {cause} {_corrections(claim)} set aside"
        if holder and self._sizes[holder.source] == 1:
            note += f"; if it is a new draft, build it with `replaces={claim.document!r}`"
        self._outcome.notes.append(note)

    def _finish(self, heirs: Mapping[Claim, Text | None], removed: list[str]) -> Outcome:
        lineage.hand_over(self._db, heirs.items())
        lineage.settle_arrivals(self._db)
        writing.remove_documents(self._db, removed)
        freed = set(removed)
        for id_ in dict.fromkeys([*self._arrivals, *(heir.id for heir in heirs.values() if heir)]):
            if id_ != bare_id(id_) and bare_id(id_) in freed:
                freed.remove(bare_id(id_))
                writing.rename_document(self._db, id_, bare_id(id_))
                self._outcome.new_ids[id_] = bare_id(id_)
        self._outcome.removed += [id_ for id_ in removed if id_ in freed]
        return self._outcome


def _corrections(claim: Claim) -> str:
    return "1 correction is" if claim.corrections == 1 else f"{claim.corrections} corrections are"
