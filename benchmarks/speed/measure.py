"""Time a whole process, with its children, and sample their memory."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from threading import Event, Thread

import psutil


@dataclass(frozen=True, order=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float


def run(command: Sequence[object], cores: int | None = None) -> Cost:
    """Run a command that must succeed, on the first `cores` cores. Memory is the sum over its processes.

    A small process starts it, since Linux counts a parent's memory in its child's peak.
    """
    printed = subprocess.check_output([sys.executable, __file__, str(cores or 0), *map(str, command)])
    return Cost(*map(float, printed.split()))


def _measure(command: Sequence[str], cores: int | None) -> Cost:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    finished, samples = Event(), [0]

    def sample() -> None:
        while not finished.wait(0.2):
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                samples.append(sum(p.memory_info().rss for p in [parent, *parent.children(recursive=True)]))

    Thread(target=sample).start()
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    finished.set()
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(wall, usage.ru_utime + usage.ru_stime, max(*samples, usage.ru_maxrss * 1024) / 2**20)


def paragraphs_of(book: Path) -> list[str]:
    """The paragraphs that talegraph reads in a book, each on one line."""
    from talegraph import sources

    (document,) = sources.load(sources.find([book])[0])
    return [" ".join(document.text[start:end].split()) for start, end in document.paragraphs]


if __name__ == "__main__":
    print(*astuple(_measure(sys.argv[2:], int(sys.argv[1]) or None)))
