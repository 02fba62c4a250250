"""Time a whole process, with its children, and sample their memory."""

import os
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil


@dataclass(frozen=True, order=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float


def run(command: Sequence[object], cores: int | None = None) -> Cost:
    """Run a command that must succeed, on the first `cores` cores. Memory is the sum over its processes."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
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
