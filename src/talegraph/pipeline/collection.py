"""Building a library from files. Every batch is saved as it finishes, so any build can be resumed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from talegraph import sources
from talegraph.errors import LibraryError, SourceError, TalegraphError
from talegraph.pipeline.corrections.changes import Snapshot, compare, draft_snapshot
from talegraph.pipeline.identity import Outcome, Succession, arrival_of
from talegraph.pipeline.inputs.intake import Ledger, free_id
from talegraph.pipeline.inputs.options import OptionMemory, to_remember, with_options
from talegraph.pipeline.recipe import Recipes, reader_in
from talegraph.pipeline.revising import change_settings, revise
from talegraph.pipeline.versions import is_current
from talegraph.pipeline.workers import Done, Job, Runner
from talegraph.records.corrections import GIVEN_WAY
from talegraph.records.document import Document
from talegraph.records.listings import BuildReport
from talegraph.store import Store, writing
from talegraph.store.origins import Origin, lineage

if TYPE_CHECKING:
    from talegraph.records.analysis import Analysis
    from talegraph.records.reading import Reading

_CHARACTERS_A_WORD = 6
_SHORTEST_DRAFT = 50_000  # characters


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the user has said about the documents that the library has already."""

    reread: bool = False
    replaces: str | None = None  # the one file given is a new draft of this document
    new_book: bool = False  # the one file given is no draft of any


def build_library(
    items: Sequence[sources.Item],
    path: Path,
    settings: dict[str, str],
    run: Runner,
    wishes: Wishes,
    progress: Callable[[float], None] | None = None,
) -> tuple[Store, BuildReport]:
    """Add the items' documents to a library. If none can be read this raises, and leaves no new file."""
    if path.exists() and any(item.path.exists() and path.samefile(item.path) for item in items):
        raise LibraryError(f"{path}: is an input, so it cannot be the library; choose another with `output=`")
    if not items and not path.exists():
        raise _all_failed([])
    meter = _Meter(sum(map(_size, items)), progress)
    build = _Build(path, settings, _settled(wishes, items, path), meter)
    with closing(run(build.jobs(items), meter.show)) as batches:
        for done in batches:
            build.save(done)
    report = build.report
    if items and not (report.read or report.unchanged or report.redone):
        raise _all_failed(report.failures)
    build.tidy()
    report.revised = revise(build.store)
    build.report_changes()
    return build.store, report


def _settled(wishes: Wishes, items: Sequence[sources.Item], path: Path) -> Wishes:
    """The wishes, checked before anything is read, and with an id for the document that is replaced."""
    if wishes.replaces is None and not wishes.new_book:
        return wishes
    if len(items) != 1 or items[0].is_collection or (wishes.new_book and wishes.replaces is not None):
        raise TalegraphError("`replaces=` and `new_book=True` are about one book: give one, and one file")
    if wishes.replaces is None:
        return wishes
    return replace(wishes, replaces=Store(path).find_corrected(wishes.replaces))


@dataclass
class _Meter:
    """Progress in characters. A file counts as its size in bytes until its text is known."""

    total: float
    report: Callable[[float], None] | None
    done: float = 0
    shown: float = 0

    def finish(self, characters: int) -> None:
        self.done += characters
        self.show()

    def show(self, under_way: float = 0) -> None:
        self.shown = max(self.shown, min(1, (self.done + under_way) / max(self.total, 1)))
        if self.report:
            self.report(self.shown)


class _Move(NamedTuple):
    """An unchanged text that has another file, name or title."""

    old_id: str
    new_id: str
    origin: Origin
    title: str
    class_name: str


class _Build:
    def __init__(self, path: Path, settings: dict[str, str], wishes: Wishes, meter: _Meter) -> None:
        self._path, self._settings, self._wishes, self._meter = path, settings, wishes, meter
        existing = Store(path, create=True) if path.exists() else None
        self._reader = reader_in((existing.settings() if existing else {}) | settings)
        self._ledger = Ledger(path, existing.states() if existing else {})
        self._options = OptionMemory((s.origin for s in self._ledger.held.values()), self._ledger.is_gone)
        self._whole_sources: set[str] = set()
        self._failed_sources: set[str] = set()
        self._moves: list[_Move] = []
        self._last: Analysis | None = None  # of a build's only document, for the page
        self._mode = 0o777  # what all of the files allow
        self._drafts: dict[str, Snapshot] = {}  # the last draft of each document that has a new one
        self._lapsed = {each.number for each in existing.corrections() if each.lapsed} if existing else set()
        self.report = BuildReport()

    @cached_property
    def store(self) -> Store:
        """The file is made only when there is something to put in it."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        store = Store(self._path, create=True)
        change_settings(store, self._settings)
        return store

    @cached_property
    def _recipes(self) -> Recipes:
        return Recipes(self.store)

    def jobs(self, items: Sequence[sources.Item]) -> Iterator[Job]:
        """One for each document that is new, changed or out of date. A file that fails is reported."""
        for item in items:
            source, characters = self._ledger.source_of(item), 0
            try:
                for document, origin in self._documents(item, source):
                    characters += len(document.text)
                    if job := self._job(item, document, origin):
                        yield job
                    else:
                        self._meter.finish(len(document.text))
                self._whole_sources.add(source)
            except SourceError as error:
                self.report.failures.append(str(error))
            self._meter.total += characters - _size(item)
        if self._ledger.met or not items:
            yield from self._jobs_from_stored_texts()

    def _documents(self, item: sources.Item, source: str) -> Iterator[tuple[Document, Origin]]:
        remembered = self._options.recall(item, source)
        recalls_encoding = "encoding" in remembered and item.options.encoding is None
        item = with_options(item, remembered)
        origin = Origin(source, sources.fingerprint(item), "", *to_remember(item))
        id_ = self._ledger.unchanged(item.id, source, origin.fingerprint)
        if (
            id_ is not None
            and self._may_stay(id_)
            and self._ledger.held[id_].origin.options == origin.options
        ):
            self._ledger.met[id_] = self._ledger.held[id_].origin.digest
            self._mode &= _mode(item)
            self.report.unchanged += 1
            return
        if recalls_encoding:
            self.report.notes.append(
                f"{item.name}: read as {item.options.encoding}, as before; `encoding=''` forgets that"
            )
        for number, document in enumerate(sources.load(item)):
            if number == 0:
                self._mode &= _mode(item)
            yield document, origin._replace(digest=writing.document_digest(document))

    def _may_stay(self, document_id: str) -> bool:
        return not self._wishes.reread and is_current(self._ledger.held[document_id].versions, self._reader)

    def _job(self, item: sources.Item, document: Document, origin: Origin) -> Job | None:
        if (document_id := self._ledger.place(document.id, origin)) is None:
            return None
        held = self._ledger.held.get(document_id)
        if held is None and document_id != document.id:
            self.report.renamed[document_id] = item.name
        document = replace(document, id=document_id, class_name=_class_name(document, document_id))
        if held is None or held.origin.digest != origin.digest:
            may_be_renamed = held is None and not self._wishes.new_book and not item.is_collection
            old_id = self._ledger.claim_renamed(origin, self._may_stay) if may_be_renamed else None
        else:
            old_id = document_id if self._may_stay(document_id) else None
        if old_id is None:
            return Job(document, self._recipes.for_document(document_id), origin, self._last_draft(document))
        self.report.unchanged += 1
        before = self._ledger.held[old_id].origin
        has_left = before.source == origin.source or self._ledger.is_gone(before.source)
        if has_left and (before != origin or old_id != document_id):
            self._moves.append(_Move(old_id, document_id, origin, document.title, document.class_name))
        return None

    def _last_draft(self, document: Document) -> "tuple[Document, Reading] | None":
        """If this version read it, and the text is long enough for some of that reading to be spared."""
        old_id = self._wishes.replaces or document.id
        if self._wishes.reread or old_id not in self._ledger.held or len(document.text) < _SHORTEST_DRAFT:
            return None
        with self.store.reading():
            state = self.store.states(old_id).get(old_id)  # another build may have been here since
            if state is None or not is_current(state.versions, self._reader):
                return None
            return self.store.document(old_id), self.store.reading_of(old_id)

    def _jobs_from_stored_texts(self) -> Iterator[Job]:
        """For what another version made of files that this build was not given, or could not read."""
        outdated = {
            id_: state.origin
            for id_, state in self._ledger.unmet().items()
            if not is_current(state.versions, self._reader)
            and not (state.origin.source and state.origin.source in self._whole_sources)
        }
        if outdated:
            words = sum(info.words for info in self.store.documents() if info.id in outdated)
            self._meter.total += words * _CHARACTERS_A_WORD
        for id_, origin in outdated.items():
            unparsed = origin._replace(fingerprint="")  # this version has yet to see the file itself
            yield Job(self.store.document(id_), self._recipes.for_document(id_), unparsed)

    def save(self, done: Done) -> None:
        self.store.restrict(self._mode)
        with self.store.writing() as db:
            for job, entry in done:
                if isinstance(entry, str):
                    self.report.failures.append(f"{job.document.id}: {entry}")
                    self._failed_sources.add(job.origin.source)
                    continue
                document_id = free_id(self.store, job.document.id, job.origin)
                if document_id != job.document.id:
                    self.report.renamed[document_id] = job.origin.source
                    entry = replace(entry, class_name=_class_name(job.document, document_id))
                held = self._ledger.held.get(document_id)
                if is_same := held is not None and held.origin.digest == job.origin.digest:
                    arrival = held.arrival
                elif self._ledger.had_text(job.origin.digest):
                    arrival = lineage.SHIFTED
                else:
                    arrival = arrival_of(db, document_id, entry.sketch)
                if (
                    held
                    and not is_same
                    and (arrival == lineage.EDITED or document_id == self._wishes.replaces)
                ):
                    self._keep_draft(document_id, document_id)
                writing.put_document(db, document_id, entry, job.origin, job.recipe.digest, arrival)
                is_redone = is_same and not self._wishes.reread
                (self.report.redone if is_redone else self.report.read).append(document_id)
                if entry.analysis and document_id == job.document.id:
                    self._last = entry.analysis
        self._meter.finish(sum(job.size for job, _ in done))

    def tidy(self) -> None:
        """Note which files have moved, drop what a file no longer gives, and hand on the corrections."""
        self.store.restrict(self._mode)
        whole = self._whole_sources - self._failed_sources - {""}
        leftovers = [id_ for id_, state in self._ledger.unmet().items() if state.origin.source in whole]
        with self.store.reading() as db:
            any_arrivals = lineage.any_arrivals(db)
        outcome = Outcome()
        if leftovers or self._moves or any_arrivals or self._wishes.replaces or self._wishes.new_book:
            with self.store.writing() as db:
                for move in self._moves:
                    if move.old_id != move.new_id:
                        writing.rename_document(db, move.old_id, move.new_id)
                    writing.put_origin(db, move.new_id, move.origin)
                    writing.put_title_and_class(db, move.new_id, move.title, move.class_name)
                writing.remove_documents(db, leftovers)
                outcome = self._settle(Succession(db, self._keep_draft))
                if self._last and self._last.document.id not in {*outcome.new_ids, *outcome.removed}:
                    self.store.keep(self._last)
        report = self.report
        report.removed += leftovers + outcome.removed
        report.notes += outcome.notes
        self._drafts = {outcome.new_ids.get(id_, id_): last for id_, last in self._drafts.items()}
        report.read = [outcome.new_ids.get(id_, id_) for id_ in report.read]
        report.renamed = {id_: file for id_, file in report.renamed.items() if id_ not in outcome.new_ids}
        report.skipped = self.store.skipped({outcome.new_ids.get(id_, id_) for id_ in self._ledger.met})

    def _keep_draft(self, old_id: str, new_id: str) -> None:
        self._drafts[new_id] = draft_snapshot(self.store, old_id)

    def report_changes(self) -> None:
        """How new drafts differ from the last, and what has become of the corrections."""
        report, read = self.report, {*self.report.read, *self.report.redone}
        with self.store.reading():
            for id_, last in self._drafts.items():
                report.drafts.append(id_)
                report.changes += compare(id_, last, draft_snapshot(self.store, id_))
            corrections = [each for each in self.store.corrections() if not each.waiting]
        for each in corrections:
            was_lapsed = each.number in self._lapsed
            if was_lapsed and not each.lapsed:
                report.restored.append(each)
            elif each.lapsed not in ("", *GIVEN_WAY) and (not was_lapsed or each.document in read):
                report.lapsed.append(each)
                report.notes.append(
                    f"correction {each.number} ({each.summary}) does not apply: {each.lapsed}"
                )

    def _settle(self, succession: Succession) -> Outcome:
        if len(self._ledger.met) == 1 and not self.report.failures:
            [only] = self._ledger.met
            if self._wishes.replaces is not None:
                return succession.replace(self._wishes.replaces, only)
            if self._wishes.new_book:
                return succession.keep_apart(only)
        moves = Counter((self._ledger.held[m.old_id].origin.source, m.origin.source) for m in self._moves)
        return succession.guess(self._ledger.is_gone, moves)


def _mode(item: sources.Item) -> int:
    with suppress(OSError):
        return item.path.stat().st_mode if item.data is None else 0o777
    return 0o777


def _class_name(document: Document, new_id: str) -> str:
    return new_id if document.class_name == document.id else document.class_name


def _size(item: sources.Item) -> int:
    with suppress(SourceError):  # it is reported when it is read
        return item.size
    return 0


def _all_failed(failures: list[str]) -> SourceError:
    error = SourceError(failures[0] if failures else "there is no text to read")
    for failure in failures[1:]:
        error.add_note(failure)
    return error
