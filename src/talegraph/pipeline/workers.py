"""Spreading documents over cores or machines.

A few documents are read here, each with every core, by threads. More go to worker processes, in batches
large enough to repay the journey. Only a bounded number of batches is ever in memory.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from talegraph.errors import MissingPartError, TalegraphError, import_extra
from talegraph.models.sessions import usable_cores
from talegraph.pipeline.processes import process_pool
from talegraph.pipeline.recipe import Recipe
from talegraph.records.document import Document
from talegraph.store.origins import Origin
from talegraph.store.writing import Entry, make_entry

if TYPE_CHECKING:
    from talegraph.records.reading import Reading

_BATCH_CHARACTERS = 40_000
_CHARACTERS_A_DOCUMENT = 300  # what any document costs, however short
_BATCHES_THAT_REPAY_A_POOL = 4
_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True, slots=True)
class Job:
    document: Document
    recipe: Recipe
    origin: Origin
    earlier: tuple[Document, Reading] | None = None  # the last draft

    @property
    def size(self) -> int:
        return len(self.document.text)


Result = Entry | str  # or why there is none
Done = list[tuple[Job, Result]]
Advance = Callable[[float], None]  # is told how many characters of the batch in hand are read
Chore = Callable[[], None]
Runner = Callable[[Iterable[Job], Advance], Generator[Done, None, None]]


def choose_runner(
    workers: int | None, scheduler: str | None, executor: Executor | None, meanwhile: Chore | None = None
) -> Runner:
    """`meanwhile` may be called, even more than once, when threads are reading and this one is free."""
    if workers is not None and workers < 1:
        raise TalegraphError("workers must be at least 1")
    cores = workers or usable_cores()
    if scheduler is not None:
        return lambda jobs, advance: _run_on_dask(jobs, scheduler)
    if executor is not None:
        return lambda jobs, advance: _run_batches(batched(jobs), executor, lambda: cores)
    return partial(_run_locally, cores, meanwhile)


def run_batch(
    batch: list[Job],
    threads: int,
    advance: Advance | None = None,
    meanwhile: Chore | None = None,
    keep: bool = False,
) -> list[Result]:
    from talegraph.pipeline.corrections.judging import judge
    from talegraph.pipeline.stages import analyse
    from talegraph.store.listings.network import indexes_of

    results: list[Result] = []
    for job in batch:
        progress = partial(_scaled, advance, job.size) if advance and len(batch) == 1 else None
        try:
            recipe = job.recipe.placed_in([job.document])
            told = analyse(
                job.document,
                recipe,
                earlier=job.earlier,
                threads=threads,
                progress=progress,
                meanwhile=meanwhile,
            )
            entry = replace(make_entry(told.analysis), outcomes=judge(recipe.placed, [told.analysis]))
            results.append(replace(entry, analysis=told.analysis if keep else None, indexes=indexes_of(told)))
        except MissingPartError:
            raise
        except Exception as error:  # one document must not stop a run of thousands
            results.append(f"could not be analysed ({type(error).__name__}: {error})")
    return results


def _scaled(advance: Advance, size: int, fraction: float) -> None:
    advance(size * fraction)


def batched(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    batch: list[Job] = []
    size = 0
    for job in jobs:
        if batch and size + job.size > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(job)
        size += job.size + _CHARACTERS_A_DOCUMENT
    if batch:
        yield batch


def _run_locally(
    cores: int, meanwhile: Chore | None, jobs: Iterable[Job], advance: Advance
) -> Generator[Done, None, None]:
    batches = batched(jobs)
    ahead = 2 * max(cores, _BATCHES_THAT_REPAY_A_POOL)
    first = list(islice(batches, ahead))
    if cores == 1 or (len(first) < ahead and not _repay_a_pool(first)):
        for batch in chain(first, batches):
            only_one = len(first) == len(batch) == 1
            yield list(zip(batch, run_batch(batch, cores, advance, meanwhile, keep=only_one)))
        return
    processes = min(cores, len(first))
    with process_pool(processes) as pool:
        yield from _run_batches(chain(first, batches), pool, lambda: processes, cores // processes)


def _repay_a_pool(batches: list[list[Job]]) -> bool:
    """Not if they are few, or if the others would be done long before the largest."""
    sizes = [sum(job.size for job in batch) for batch in batches]
    return len(sizes) >= _BATCHES_THAT_REPAY_A_POOL and 2 * max(sizes) <= sum(sizes)


def _run_on_dask(jobs: Iterable[Job], address: str) -> Generator[Done, None, None]:
    """Workers may come and go: Dask reruns what a lost one was doing."""
    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TalegraphError(f"{address}: no Dask scheduler answers there") from error
    with client:
        executor = client.get_executor(pure=False)
        try:
            yield from _run_batches(batched(jobs), executor, lambda: max(1, sum(client.nthreads().values())))
        except (distributed.KilledWorker, CancelledError, OSError) as error:
            raise TalegraphError(f"{address}: the cluster gave up; run this again to resume") from error


def _run_batches(
    batches: Iterator[list[Job]], executor: Executor, slots: Callable[[], int], threads: int = 1
) -> Generator[Done, None, None]:
    running: dict[Future, list[Job]] = {}
    try:
        while True:
            for batch in islice(batches, max(0, 2 * slots() - len(running))):
                running[executor.submit(partial(run_batch, batch, threads))] = batch
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield list(zip(running.pop(future), future.result()))
    except BrokenExecutor as error:
        raise TalegraphError(
            "a worker was killed, perhaps for want of memory; what was finished is saved, so run this again "
            "with fewer `workers=`"
        ) from error
