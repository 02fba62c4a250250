"""Building a library from files. Every batch is saved as it finishes, so any build can be resumed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from talegraph import sources
from talegraph.errors import LibraryError, SourceError
from talegraph.pipeline.intake import Ledger, free_id
from talegraph.pipeline.recipe import Recipes
from talegraph.pipeline.revising import change_settings, revise
from talegraph.pipeline.workers import Done, Job, Runner
from talegraph.records.document import Document
from talegraph.records.listings import BuildReport
from talegraph.store import Store, writing
from talegraph.store.writing import Origin


def build_library(
    items: Sequence[sources.Item],
    path: Path,
    settings: dict[str, str],
    run: Runner,
    *,
    reread: bool = False,
    progress: Callable[[float], None] | None = None,
) -> tuple[Store, BuildReport]:
    """Add the items' documents to a library. If none can be read this raises, and leaves no new file."""
    if path.exists() and any(item.path.exists() and path.samefile(item.path) for item in items):
        raise LibraryError(f"{path}: is an input, so it cannot be the library; choose another with -o")
    meter = _Meter(sum(map(_size, items)), progress)
    build = _Build(path, settings, reread, meter)
    with closing(run(build.jobs(items), meter.show)) as batches:
        for done in batches:
            build.save(done)
    report = build.report
    if not report.read and not report.unchanged:
        raise _all_failed(report.failures)
    build.tidy()
    report.revised = revise(build.store)
    return build.store, report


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


class _Build:
    def __init__(self, path: Path, settings: dict[str, str], reread: bool, meter: _Meter) -> None:
        self._path, self._settings, self._reread, self._meter = path, settings, reread, meter
        self._ledger = Ledger(path)
        self._whole_sources: set[str] = set()
        self._failed_sources: set[str] = set()
        self._moved: dict[str, tuple[Origin, str, str]] = {}  # unchanged texts, with title and class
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
        """One for each document that is new or has changed. A file that cannot be read is reported."""
        for item in items:
            source, characters = self._ledger.source_of(item), 0
            try:
                fingerprint = sources.fingerprint(item)
                for document in self._documents(item, source, fingerprint):
                    characters += len(document.text)
                    origin = Origin(source, fingerprint, writing.document_digest(document))
                    if job := self._job(item, document, origin):
                        yield job
                    else:
                        self._meter.finish(len(document.text))
                self._whole_sources.add(source)
            except SourceError as error:
                self.report.failures.append(str(error))
            self._meter.total += characters - _size(item)

    def _documents(self, item: sources.Item, source: str, fingerprint: str) -> Iterator[Document]:
        if not self._reread and self._ledger.claim_unchanged(item.id, source, fingerprint):
            self.report.unchanged += 1
        else:
            yield from sources.load(item)

    def _job(self, item: sources.Item, document: Document, origin: Origin) -> Job | None:
        if (document_id := self._ledger.place(document.id, origin)) is None:
            return None
        held = self._ledger.held.get(document_id)
        if held is None and document_id != document.id:
            self.report.renamed[document_id] = item.name
        document = replace(document, id=document_id, class_name=_class_name(document, document_id))
        if self._reread or held is None or held.digest != origin.digest:
            return Job(document, self._recipes.for_document(document_id), origin)
        self.report.unchanged += 1
        if held != origin and (held.source == origin.source or not self._ledger.exists(held.source)):
            self._moved[document_id] = origin, document.title, document.class_name
        return None

    def save(self, done: Done) -> None:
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
                writing.put_document(db, document_id, entry, job.origin, job.recipe.digest)
                self.report.read.append(document_id)
                if entry.analysis and document_id == job.document.id:
                    self.store.keep(entry.analysis)
        self._meter.finish(sum(job.size for job, _ in done))

    def tidy(self) -> None:
        """Note which files have moved, and drop what a file no longer gives, such as a table's lost rows."""
        leftovers = self._ledger.leftovers(self._whole_sources - self._failed_sources)
        if not leftovers and not self._moved:
            return
        with self.store.writing() as db:
            for document_id, (origin, title, class_name) in self._moved.items():
                writing.put_origin(db, document_id, origin)
                writing.put_title_and_class(db, document_id, title, class_name)
            if leftovers:
                writing.remove_documents(db, leftovers)
                _hand_on_corrections(self.store, leftovers)
        self.report.removed += leftovers


def _hand_on_corrections(store: Store, leftovers: dict[str, str]) -> None:
    """A file that is built from another folder has a new id, and its corrections go with it."""
    heirs = defaultdict(list)
    with store.writing() as db:
        for document_id, source in db.execute("SELECT id, source FROM documents"):
            heirs[source].append(document_id)
        for old_id, source in leftovers.items():
            if len(heirs[source]) == 1:
                writing.move_corrections(db, old_id, heirs[source][0])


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
