"""A pool of worker processes that leaves Ctrl-C to its parent, and never outlives it."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

_SECONDS_BETWEEN_CHECKS = 0.5


@contextmanager
def process_pool(processes: int) -> Iterator[Executor]:
    """Loky's workers do not import the caller's script, so it needs no `__main__` guard."""
    import loky

    one_thread = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    pool = loky.ProcessPoolExecutor(
        processes, initializer=_start_worker, initargs=(os.getpid(),), env=one_thread
    )
    try:
        with _interrupts_held():
            pool.submit(int)  # the first task starts every worker
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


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


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000, 100)  # a book is a great many small records, and no cycles
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_SECONDS_BETWEEN_CHECKS)
    os._exit(1)
