"""The Pareto front of volume against density, by NSGA-II (Deb and others, 2002).

A chromosome is a box. Random boxes of a sparse context are empty, so the first population comes from the
exact concepts and the prime OAC clusters, and mutation looks at the cells: it adds an element that brings
many, or drops one that holds few. Every box ever met is kept in an archive, from which the front is read.
"""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from talegraph.mining.context import Box, Context, members, prime_clusters, volume

SEEDS = 1500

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
    generations: int = 50,
    seed: int = 0,
) -> list[Solution]:
    """The boxes found that no other beats on both volume and density, the densest first."""
    chance = random.Random(seed)
    archive: dict[Box, Solution] = {}

    def admit(boxes: Iterable[Box]) -> list[Solution]:
        new = [
            box for box in dict.fromkeys(boxes) if box not in archive and box[0].bit_count() >= min_objects
        ]
        archive.update((box, Solution(volume(box), context.density(box), box)) for box in new)
        return [archive[box] for box in new if archive[box].density >= min_density]

    seeds = _survivors(admit([*concepts, *prime_clusters(context)]), SEEDS)
    # Exact boxes with one object would crowd out better families before those had grown.
    grown = admit(_grow(context, found.box) for found in seeds)
    living = _survivors(seeds + grown, population)
    for _ in range(generations if living else 0):
        children = [_breed(context, living, chance) for _ in range(population)]
        living = _survivors(living + admit(children), population)
    allowed = {found[:2]: found for found in archive.values() if found.density >= min_density}
    best = fronts(points := list(allowed))[0] if allowed else []
    return sorted(allowed[points[position]] for position in best)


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


def _breed(context: Context, living: Sequence[Solution], chance: random.Random) -> Box:
    def tournament() -> Box:
        return living[min(chance.randrange(len(living)), chance.randrange(len(living)))].box

    box = tournament()
    if chance.random() < 0.2:
        box = _cross(box, tournament(), chance)
    for _ in range(chance.randint(1, 3)):
        box = _mutate(context, box, chance)
    return box


def _cross(mother: Box, father: Box, chance: random.Random) -> Box:
    return tuple(
        chance.choice((one, other, one | other, one & other or one)) for one, other in zip(mother, father)
    )


def _support(context: Context, box: Box, dimension: int) -> Counter[int]:
    """How many cells each element of a dimension has within the box's other sides."""
    return Counter(context.cells[cell][dimension] for cell in members(context.cells_in(box, dimension)))


def _grow(context: Context, box: Box) -> Box:
    """Choose each side anew, in turn, from the elements that hold at least half of what the best holds."""
    for dimension in range(context.arity):
        support = _support(context, box, dimension)
        most = max(support.values())
        side = sum(1 << element for element, cells in support.items() if 2 * cells >= most)
        box = (*box[:dimension], side, *box[dimension + 1 :])
    return box


def _mutate(context: Context, box: Box, chance: random.Random) -> Box:
    """Grow, shrink or choose anew one side, by the support of its elements."""
    dimension = chance.randrange(context.arity)
    side = box[dimension]
    support = _support(context, box, dimension)
    if not support:
        return box
    ranked = sorted(support, key=lambda element: chance.random() - support[element])
    size = max(1, side.bit_count() + chance.choice((-2, -1, -1, 0, 1, 1, 2)))
    if chance.random() < 0.25:  # a step that is not the best one leads out of a local optimum
        side = side ^ 1 << chance.choice(ranked[: size + 4]) or side
    else:
        side = sum(1 << element for element in ranked[:size])
    return (*box[:dimension], side, *box[dimension + 1 :])
