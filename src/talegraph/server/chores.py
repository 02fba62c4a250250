"""Work that no reply should wait for, such as writing the page beside the library."""

import atexit
from collections.abc import Callable
from threading import Lock, Timer

PAUSE_SECONDS = 3.0


class Chore:
    """It is done when nothing has asked for it for a while, and at the latest when the program ends."""

    def __init__(self) -> None:
        self._waiting: list[Callable[[], None]] = []
        self._timer, self._asking, self._doing = Timer(0, self.finish), Lock(), Lock()

    def put_off(self, work: Callable[[], None]) -> None:
        """In place of any work that is waiting."""
        with self._asking:
            self._timer.cancel()
            self._waiting[:] = [work]
            atexit.unregister(self.finish)
            atexit.register(self.finish)
            self._timer = Timer(PAUSE_SECONDS, self.finish)
            self._timer.daemon = True
            self._timer.start()

    def finish(self) -> None:
        with self._doing:
            if self._waiting:
                self._waiting.pop()()
