"""A long book has a hundred thousand events and references, and a search looks at a few dozen."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar, overload

Record = TypeVar("Record")

_PAGE = 8


class LazyReading:
    """Stands for a reading, which is loaded, and NumPy with it, when a part of it is first asked for."""

    def __init__(self, load: Callable[[], object]) -> None:
        self._load = cache(load)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._load(), name)


class LazyRecords(Sequence[Record]):
    """Records that are fetched a few at a time, when they are first asked for."""

    def __init__(self, size: int, fetch: Callable[[range], Sequence[Record]]) -> None:
        self._numbers, self._fetch = range(size), fetch
        self._all: Sequence[Record] | None = None
        self._pages: dict[int, Sequence[Record]] = {}

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Record, ...]: ...
    def __getitem__(self, index: int | slice) -> Record | tuple[Record, ...]:
        if isinstance(index, slice):
            return tuple(self[number] for number in self._numbers[index])
        if self._all is not None:
            return self._all[index]
        page, place = divmod(self._numbers[index], _PAGE)
        if page not in self._pages:
            self._pages[page] = self._fetch(range(page * _PAGE, (page + 1) * _PAGE))
        return self._pages[page][place]

    def __len__(self) -> int:
        return len(self._numbers)

    def __iter__(self) -> Iterator[Record]:
        if self._all is None:
            self._all = self._fetch(self._numbers)
        return iter(self._all)
