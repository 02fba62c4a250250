"""The models free the interpreter while they run, so threads put every core to use."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from talegraph.models.sessions import usable_cores

Item = TypeVar("Item")
Result = TypeVar("Result")


def on_every_core(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`. What has not started is dropped if the caller stops early."""
    with ThreadPoolExecutor(usable_cores()) as pool:
        yield from pool.map(work, items)
