"""Settings of the interpreter that save a tenth of a build. A caller's own are put back afterwards."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_borrowed = Lock()


def tune() -> None:
    """For a process that is ours alone."""
    gc.set_threshold(max(100_000, gc.get_threshold()[0]), 100)  # a book is many small records, and no cycles
    sys.setswitchinterval(1e-4)  # so that Python work does not keep the reader's threads from their next call


@contextmanager
def tuned() -> Iterator[None]:
    """Of blocks that overlap, the first has the settings and restores them."""
    if not _borrowed.acquire(blocking=False):
        yield
        return
    thresholds, interval = gc.get_threshold(), sys.getswitchinterval()
    try:
        tune()
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setswitchinterval(interval)
        _borrowed.release()
