"""The Pareto front of volume against density, by NSGA-II (Deb and others, 2002).

A chromosome is a box. Random boxes of a sparse context are empty, so the first population comes from the
exact concepts and the prime OAC clusters, and mutation looks at the cells: it adds an element that brings
many, or drops one that holds few. Every box ever met is kept in an archive, from which the front is read.
Last, the front is climbed: its boxes take every best step until none improves it.
"""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

import numpy as np

from talegraph.mining.clusters.context import Box, Context, members, prime_clusters, volume

_SEEDS = 600  # boxes that are grown before the first generation is chosen
_PRIME_CELLS = 3000  # in a larger context, prime clusters are made from a sample of the cells
_SUPPORTS_KEPT = 2000
_MOST_CLIMBED = 2000  # boxes, which bounds the climb in a very large context
_CROSSING = 0.2  # the share of children with two parents
_STRAYING = 0.25  # the share of mutations that do not take the best step, and so can leave a local optimum
_STRAY_REACH = 4  # how far below the best elements such a step can reach
_STEPS = (-2, -1, -1, 0, 1, 1, 2)  # by which a side's size changes

Point = tuple[float, float]  # two objectives, both to be made large


class Solution(NamedTuple):
    volume: int
    density: float
    box: Box


def pareto_front(
    context: Context,
    concepts: Iterable[Box] = (),
    *,
    min_objects: int = 1,
    min_density: float = 0.3,
    population: int = 160,
    generations: int = 30,
    seed: int = 0,
) -> list[Solution]:
    """The boxes found that no other beats on both volume and density, the densest first.

    `concepts` are boxes that are known to be full.
    """
    breeder = _Breeder(context, random.Random(seed))
    archive: dict[Box, Solution] = {}

    def admit(candidates: Iterable[Solution]) -> list[Solution]:
        allowed = (s for s in candidates if s.density >= min_density and s.box[0].bit_count() >= min_objects)
        new = {found.box: found for found in allowed if found.box not in archive}
        archive.update(new)
        return list(new.values())

    largest = nlargest(_SEEDS, (box for box in concepts if box[0].bit_count() >= min_objects), key=volume)
    exact = [Solution(volume(box), 1.0, box) for box in largest]
    seeds = _survivors(admit([*exact, *breeder.primes()]), _SEEDS)
    # Exact boxes with one object would crowd out better families before those had grown.
    living = _survivors(seeds + admit(breeder.grow(found.box) for found in seeds), population)
    for _ in range(generations if living else 0):
        living = _survivors(living + admit(breeder.breed(living) for _ in range(population)), population)
    front, explored = _front(archive.values()), set[Box]()
    while len(explored) < _MOST_CLIMBED and (unexplored := [s.box for s in front if s.box not in explored]):
        explored.update(unexplored)
        front = _front(front + admit(near for box in unexplored for near in breeder.neighbours(box)))
    return front


def _front(solutions: Iterable[Solution]) -> list[Solution]:
    """The first of each volume and density that nothing beats, the densest first."""
    front: list[Solution] = []
    for found in sorted(solutions, key=lambda found: (-found.density, -found.volume)):
        if not front or found.volume > front[-1].volume:
            front.append(found)
    return front


def fronts(points: Sequence[Point]) -> list[list[int]]:
    """Non-dominated sorting. With two objectives, a point need only be compared with each front's last."""
    layers: list[list[int]] = []
    for position in sorted(range(len(points)), key=points.__getitem__, reverse=True):
        point = points[position]
        for layer in layers:
            last = points[layer[-1]]
            if last[1] < point[1] or last == point:
                layer.append(position)
                break
        else:
            layers.append([position])
    return layers


def crowding(front: Sequence[Point]) -> list[float]:
    """How far each point of a sorted front is from its neighbours; the two ends are infinitely far."""
    ranges = [abs(first - last) or 1.0 for first, last in zip(front[0], front[-1])]
    inner = [
        sum(abs(left - right) / size for left, right, size in zip(before, after, ranges)) / 2
        for before, after in zip(front, front[2:])
    ]
    return [math.inf, *inner, math.inf][: len(front)]


def _survivors(candidates: Sequence[Solution], population: int) -> list[Solution]:
    """The fittest, in order: by front, and within a front the least crowded first."""
    points = [(math.log(found.volume), found.density) for found in candidates]
    chosen: list[Solution] = []
    for layer in fronts(points):
        room = crowding([points[position] for position in layer])
        chosen += [candidates[position] for _, position in sorted(zip(room, layer), reverse=True)]
        if len(chosen) >= population:
            break
    return chosen[:population]


class _Breeder:
    """Makes new boxes of a context from old ones."""

    def __init__(self, context: Context, chance: random.Random) -> None:
        self._context, self._chance = context, chance
        self._known_support = lru_cache(_SUPPORTS_KEPT)(self._count_support)

    def primes(self) -> list[Solution]:
        cells = self._context.cells
        boxes = prime_clusters(self._context, self._chance.sample(cells, min(len(cells), _PRIME_CELLS)))
        return [Solution(volume(box), self._context.density(box), box) for box in boxes]

    def grow(self, box: Box) -> Solution:
        """Choose each side anew, in turn, from the elements that hold at least half as much as the best."""
        for dimension in range(len(box)):
            support = self._support(box, dimension)
            most = max(support.values())
            strong = [element for element, cells in support.items() if 2 * cells >= most]
            grown = _with_side(box, dimension, strong, support)
            box = grown.box
        return grown

    def breed(self, living: Sequence[Solution]) -> Solution:
        box = self._tournament(living)
        if self._chance.random() < _CROSSING:
            box = self._cross(box, self._tournament(living))
        for _ in range(self._chance.randint(1, 3)):
            child = self._mutate(box)
            box = child.box
        return child

    def neighbours(self, box: Box) -> Iterator[Solution]:
        """What the best step of each size makes of each side."""
        for dimension, side in enumerate(box):
            support = self._support(box, dimension)
            for size in range(max(1, side.bit_count() + min(_STEPS)), side.bit_count() + max(_STEPS) + 1):
                yield _with_side(box, dimension, list(islice(support, size)), support)

    def _tournament(self, living: Sequence[Solution]) -> Box:
        return living[min(self._chance.randrange(len(living)), self._chance.randrange(len(living)))].box

    def _cross(self, mother: Box, father: Box) -> Box:
        return tuple(
            self._chance.choice((one, other, one | other, one & other or one))
            for one, other in zip(mother, father)
        )

    def _mutate(self, box: Box) -> Solution:
        """Grow, shrink or choose anew one side, by the support of its elements."""
        chance = self._chance
        dimension = chance.randrange(len(box))
        side, support = box[dimension], self._support(box, dimension)
        if not support:
            return Solution(volume(box), 0.0, box)
        size = max(1, side.bit_count() + chance.choice(_STEPS))
        if chance.random() < _STRAYING:
            flipped = chance.choice(list(islice(support, size + _STRAY_REACH)))
            return _with_side(box, dimension, members(side ^ 1 << flipped or side), support)
        return _with_side(box, dimension, list(islice(support, size)), support)

    def _support(self, box: Box, dimension: int) -> dict[int, int]:
        """How many cells each element of a dimension has within the box's other sides, the most first."""
        return self._known_support((*box[:dimension], 0, *box[dimension + 1 :]), dimension)

    def _count_support(self, box: Box, dimension: int) -> dict[int, int]:
        counts = np.bincount(self._context.cells_in(box, dimension)[dimension])
        elements = counts.nonzero()[0]
        tie_breakers = np.frombuffer(self._chance.randbytes(len(elements)), np.uint8) / 256
        ranked = elements[(tie_breakers - counts[elements]).argsort(kind="stable")]
        return dict(zip(ranked.tolist(), counts[ranked].tolist()))


def _with_side(box: Box, dimension: int, elements: list[int], support: dict[int, int]) -> Solution:
    box = (*box[:dimension], sum([1 << element for element in elements]), *box[dimension + 1 :])
    size = volume(box)
    return Solution(size, sum([support.get(element, 0) for element in elements]) / size, box)
