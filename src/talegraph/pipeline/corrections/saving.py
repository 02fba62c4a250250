"""Saving, undoing and setting aside corrections. Each call changes them and their effects together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from talegraph.errors import DependentsError, StaleError, TalegraphError, UnknownNameError
from talegraph.pipeline.corrections.changes import Snapshot, compare, snapshot
from talegraph.pipeline.revising import revise
from talegraph.pipeline.tuning import tuned
from talegraph.records.cast import Correction
from talegraph.records.corrections import (
    ACTIONS,
    GIVEN_WAY,
    Change,
    CorrectionReport,
    Kept,
    SavedCorrection,
)
from talegraph.store import Store, writing
from talegraph.store.names import one_of, plain
from talegraph.store.rows import corrections as rows

_OF_THE_CAST = "merge", "split", "rename", "drop", "add"
_DEPENDENTS = "undo", "keep"


class _Watch:
    """Remembers each document as it was before it was first touched."""

    def __init__(self, store: Store, revision: str | None) -> None:
        if revision not in (None, store.revision()):
            raise StaleError(f"{store.path.name} has changed since this was shown, so nothing was saved")
        self._store, self._snapshots = store, dict[str, Snapshot]()
        self._lapsed = {saved.number: saved.lapsed for saved in store.corrections()}

    def touch(self, document: str | None) -> None:
        for id_ in self._store.ids() if document is None or self._store.series else [document]:
            if id_ not in self._snapshots:
                self._snapshots[id_] = snapshot(self._store.analysis(id_, keep=True))

    def turned(self, *, to_lapsed: bool) -> tuple[SavedCorrection, ...]:
        was_there = (saved for saved in self._store.corrections() if saved.number in self._lapsed)
        return tuple(s for s in was_there if bool(s.lapsed) == to_lapsed != bool(self._lapsed[s.number]))

    def report(self, made: Sequence[SavedCorrection]) -> CorrectionReport:
        changes: list[Change] = []
        for id_, before in self._snapshots.items():
            own = [saved.correction for saved in made if saved.document in (None, id_)]
            changes += compare(id_, before, snapshot(self._store.analysis(id_)), own)
        lapsed, restored = self.turned(to_lapsed=True), self.turned(to_lapsed=False)
        return CorrectionReport(tuple(made), tuple(changes), lapsed, restored)


class _Batch:
    """Deciding the cast again is slow, so it is put off until the next correction would notice."""

    def __init__(self, store: Store, watch: _Watch, asked: bool) -> None:
        from talegraph.pipeline.corrections.settling import Settler

        self._store, self._watch = store, watch
        with store.reading() as db:
            self._kept = rows.kept(db)
        self._settler, self._pending = Settler(store, self._kept, asked), list[Kept]()

    def add(self, correction: Correction) -> int:
        """Returns its number."""
        if self._would_notice(correction):
            self.apply()
        saved, hold = self._settler.settle(correction)
        self._watch.touch(saved.document)
        with self._store.writing() as db:
            saved = replace(saved, number=writing.add_correction(db, saved, hold))
        self._kept.append(Kept(saved, hold))
        self._pending.append(self._kept[-1])
        return saved.number

    def apply(self) -> None:
        if self._pending:
            revise(self._store)
            self._pending = []
            self._settler.refresh()
            with self._store.reading() as db:
                self._kept[:] = rows.kept(db)

    def _would_notice(self, correction: Correction) -> bool:
        actions = {saved.correction.action for saved, _ in self._pending}
        if ACTIONS[correction.action].place == "quotation" and not actions.isdisjoint(
            ("speech", "no-speech")
        ):
            return True
        if actions.isdisjoint(_OF_THE_CAST):
            return False
        try:
            _, people = self._settler.people(correction)
        except UnknownNameError:
            return True
        own = {plain(alias) for member in people for alias in member.aliases}
        own.update(map(plain, (*correction.names, correction.value or "?")))
        for saved, hold in self._pending:
            made = saved.correction
            if made.action in _OF_THE_CAST and not made.action == correction.action == "split":
                touched = (
                    *made.names,
                    made.value,
                    *hold.source,
                    *(a for one in hold.people for a in one.aliases),
                )
                if not own.isdisjoint(filter(None, map(plain, touched))):
                    return True
        return False


@tuned()
def correct(
    store: Store,
    corrections: Sequence[Correction],
    document: str | None,
    *,
    revision: str | None = None,
    skip_faulty: bool = False,
    asked: bool = False,
) -> CorrectionReport:
    """Save all of the corrections or none. Each sees the cast as the earlier ones leave it."""
    from talegraph.pipeline.corrections.settling import checked

    with store.writing() as db:
        watch, refused, given = _Watch(store, revision), [], dict[int, Correction]()
        batch = _Batch(store, watch, asked)
        for correction in corrections:
            try:
                number = batch.add(checked(replace(correction, document=correction.document or document)))
                given[number] = correction
            except TalegraphError as error:
                if not skip_faulty or type(error) not in (TalegraphError, UnknownNameError):
                    raise
                refused.append((correction, str(error)))
        batch.apply()
        made = [saved for saved in store.corrections() if saved.number in given]
        if failed := [saved for saved in made if saved.lapsed not in ("", *GIVEN_WAY)]:
            if not skip_faulty:
                raise UnknownNameError(f"{failed[0].summary}: {failed[0].lapsed}")
            refused += [(given[saved.number], saved.lapsed) for saved in failed]
            writing.remove_corrections(db, [saved.number for saved in failed])
            revise(store)
            made = [saved for saved in store.corrections() if saved.number in given]
        return replace(watch.report(made), refused=tuple(refused))


@tuned()
def undo(
    store: Store,
    numbers: Sequence[int] = (),
    *,
    by: str | None = None,
    dependents: str | None = None,
    revision: str | None = None,
) -> CorrectionReport:
    """Take back some corrections, all that one giver gave, or the last.

    Others that would then stop applying are undone too, or kept, as `dependents` says. Until it does, this
    raises and changes nothing.
    """
    if dependents not in (None, *_DEPENDENTS):
        raise UnknownNameError(f"`dependents` is {one_of(map(repr, _DEPENDENTS))}")
    with store.writing() as db:
        watch, undone = _Watch(store, revision), list[SavedCorrection]()
        going = _chosen(store.corrections(), numbers, by)
        while going:
            for saved in going:
                if not saved.waiting:
                    watch.touch(saved.document)
            writing.remove_corrections(db, [saved.number for saved in going])
            revise(store)
            undone += going
            going = [] if dependents == "keep" else list(watch.turned(to_lapsed=True))
            if going and dependents is None:
                raise _depended_on(going)
        return watch.report(sorted(undone, key=lambda saved: saved.number))


def _chosen(
    saved: Sequence[SavedCorrection], numbers: Sequence[int], by: str | None
) -> list[SavedCorrection]:
    givers = {each.correction.by for each in saved}
    if by is not None and by not in givers:
        others = f": there are those by {one_of(sorted(givers))}" if givers else ""
        raise UnknownNameError(f"no correction by {by!r}{others}")
    if not saved and not numbers:
        raise UnknownNameError("nothing to undo")
    if missing := set(numbers).difference(each.number for each in saved):
        raise UnknownNameError(f"no correction {min(missing)}")
    return [each for each in saved if each.number in numbers or each.correction.by == by] or [saved[-1]]


def _depended_on(others: Sequence[SavedCorrection]) -> DependentsError:
    listed = "; ".join(f"{saved.number}. {saved.summary}" for saved in others)
    return DependentsError(
        f"nothing was undone, since other corrections depend on it ({listed}): undo them too with "
        "`dependents='undo'`, or leave them listed as not applying with `dependents='keep'`",
        [saved.number for saved in others],
    )


def remove(store: Store, names: Sequence[str], *, with_corrections: bool) -> list[str]:
    """Take documents out. With their corrections, a document that is out already can be named too."""
    with store.writing() as db:
        find = store.find_corrected if with_corrections else partial(store.find_document, partly=False)
        ids = list(dict.fromkeys(map(find, names)))
        writing.remove_documents(db, ids)
        writing.set_corrections_aside(db, ids)
        if with_corrections:
            owners = {*ids} if store.ids() else {*ids, None}  # a series' own go with its last book
            writing.remove_corrections(db, [s.number for s in store.corrections() if s.document in owners])
        revise(store)
    return ids
