"""A pool of worker processes that leaves Ctrl-C to its parent, and never outlives it."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from talegraph.pipeline.tuning import tune

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # a long book is no leak, and a restart would load the models again
}


@contextmanager
def process_pool(processes: int) -> Iterator[Executor]:
    """Loky's workers do not import the caller's script, so it needs no `__main__` guard."""
    from multiprocessing import Pipe

    import loky

    lifeline, our_end = Pipe(duplex=False)
    pool = loky.ProcessPoolExecutor(
        processes, initializer=_start_worker, initargs=(lifeline,), env=_ENVIRONMENT
    )
    try:
        with _interrupts_held():
            pool.submit(int)  # the first task starts every worker
        yield pool
    finally:
        pool.shutdown(kill_workers=True)
        lifeline.close()
        our_end.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C waits until the end of the block. A process that starts in it never hears one."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # which would lift the mask, if it were left to the pool
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune()
    threading.Thread(target=_exit_with, args=(lifeline,), daemon=True).start()


def _exit_with(lifeline: Connection) -> None:
    """The pipe closes when the parent dies, on Windows too, where a parent's id would not change."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)
