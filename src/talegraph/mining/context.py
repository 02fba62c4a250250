"""A sparse formal context of any arity (the paper's equation 1).

A context relates n dimensions; its cells are the n-tuples that hold. A *box* takes a subset of each
dimension. Subsets are integers used as bit sets, so that an intersection is one operation.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

Cell = tuple[int, ...]
Box = tuple[int, ...]  # one bit set for each dimension


def members(bits: int) -> list[int]:
    """The elements of a bit set, highest first.

    >>> members(0b1010)
    [3, 1]
    """
    found = []
    while bits:
        element = bits.bit_length() - 1
        found.append(element)
        bits ^= 1 << element
    return found


def volume(box: Box) -> int:
    return prod(side.bit_count() for side in box)


@dataclass(frozen=True)
class Context:
    elements: tuple[tuple[str, ...], ...]  # the sorted names in each dimension; the first holds the objects
    cells: tuple[Cell, ...]

    @classmethod
    def of(cls, rows: Iterable[Sequence[str]]) -> "Context":
        """The context in which exactly these tuples of names hold."""
        columns = list(zip(*rows, strict=True))
        elements = tuple(tuple(sorted(set(column))) for column in columns)
        numbers = [{name: number for number, name in enumerate(names)} for names in elements]
        cells = zip(*(map(number.__getitem__, column) for number, column in zip(numbers, columns)))
        return cls(elements, tuple(sorted(set(cells))))

    @property
    def arity(self) -> int:
        return len(self.elements)

    def names(self, box: Box) -> tuple[tuple[str, ...], ...]:
        return tuple(
            tuple(names[element] for element in reversed(members(side)))
            for names, side in zip(self.elements, box)
        )

    @cached_property
    def slices(self) -> list[list[int]]:
        """For each dimension and element, the bit set of the cells that have it."""
        slices = [[0] * len(names) for names in self.elements]
        for position, cell in enumerate(self.cells):
            bit = 1 << position
            for dimension, element in enumerate(cell):
                slices[dimension][element] |= bit
        return slices

    def cells_in(self, box: Box, ignoring: int | None = None) -> int:
        """The bit set of the cells inside a box, with one dimension left free if asked."""
        inside = -1
        for dimension, side in enumerate(box):
            if dimension != ignoring:
                slices, touched = self.slices[dimension], 0
                for element in members(side):
                    touched |= slices[element]
                inside &= touched
        return inside

    def density(self, box: Box) -> float:
        return self.cells_in(box).bit_count() / volume(box)


def prime_clusters(context: Context) -> list[Box]:
    """The distinct prime OAC clusters: each cell, stretched along every dimension as far as cells hold."""
    lines: list[dict[Cell, int]] = [{} for _ in context.elements]
    for cell in context.cells:
        for dimension, line in enumerate(lines):
            rest = cell[:dimension] + cell[dimension + 1 :]
            line[rest] = line.get(rest, 0) | 1 << cell[dimension]
    boxes = (
        tuple(line[cell[:dimension] + cell[dimension + 1 :]] for dimension, line in enumerate(lines))
        for cell in context.cells
    )
    return list(dict.fromkeys(boxes))
