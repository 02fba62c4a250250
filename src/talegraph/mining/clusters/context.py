"""A sparse formal context of any arity (the paper's equation 1).

A context relates n dimensions; its cells are the n-tuples that hold. A *box* takes a subset of each
dimension. Subsets are integers used as bit sets, so that an intersection is one operation.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import prod

import numpy as np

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
    return prod(map(int.bit_count, box))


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
        sides = zip(self.elements, box)
        return tuple([tuple([names[element] for element in members(side)[::-1]]) for names, side in sides])

    def cells_in(self, box: Box, ignoring: int | None = None) -> np.ndarray:
        """The cells inside a box as (arity, cells), with one dimension left free if asked."""
        bounded = (dimension for dimension in range(self.arity) if dimension != ignoring)
        narrowest, *others = sorted(bounded, key=lambda dimension: box[dimension].bit_count())
        slices = self._slices[narrowest]
        cells = np.concatenate([slices[element] for element in members(box[narrowest])], axis=1)
        for dimension in others:
            is_inside = _flags(box[dimension], len(self.elements[dimension]))
            cells = cells.compress(is_inside.take(cells[dimension]), axis=1)
        return cells

    def density(self, box: Box) -> float:
        return self.cells_in(box).shape[1] / volume(box)

    @cached_property
    def _slices(self) -> list[list[np.ndarray]]:
        """For each dimension and element, the cells that have it."""
        cells = np.array(self.cells).T
        slices = []
        for names, column in zip(self.elements, cells):
            ordered = cells.take(column.argsort(kind="stable"), axis=1)
            ends = np.bincount(column, minlength=len(names)).cumsum().tolist()
            slices.append([ordered[:, start:end] for start, end in pairwise([0, *ends])])
        return slices


def _flags(bits: int, size: int) -> np.ndarray:
    packed = np.frombuffer(bits.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(bool)


def prime_clusters(context: Context, cells: Iterable[Cell] | None = None) -> list[Box]:
    """The distinct prime OAC clusters: each cell, or each of `cells`, stretched along every dimension."""
    lines: list[dict[Cell, int]] = [{} for _ in context.elements]
    for cell in context.cells:
        for dimension, line in enumerate(lines):
            rest = cell[:dimension] + cell[dimension + 1 :]
            line[rest] = line.get(rest, 0) | 1 << cell[dimension]
    boxes = (
        tuple(line[cell[:dimension] + cell[dimension + 1 :]] for dimension, line in enumerate(lines))
        for cell in (context.cells if cells is None else cells)
    )
    return list(dict.fromkeys(boxes))
