"""Exact closed n-sets: the full boxes that no element can be added to (the paper's equations 2 and 3).

With two dimensions these are formal concepts, found depth first as in LCM. With more, the first dimension
is set against the tuples of the others, as in TRIAS. Say that Warsaw and Chicago share the pairs
(found, school) and (found, museum). Those pairs are a context with one dimension fewer, whose closed set
({found}, {school, museum}) is kept unless a third city has all of it too.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import prod
from operator import itemgetter
from typing import NamedTuple

from talegraph.mining.clusters.context import Box, Cell, Context, members

STEP_LIMIT = 1_000_000


class Mined(NamedTuple):
    boxes: list[Box]
    complete: bool  # False when the search stopped at its limit


def closed_sets(context: Context, *, min_sizes: Sequence[int] = (), limit: int = STEP_LIMIT) -> Mined:
    """Every closed n-set with sides of at least `min_sizes` (1 for each dimension that is not given).

    There can be exponentially many, so the search stops after `limit` candidates, kept or not.
    """
    sizes = (*min_sizes, *[1] * (context.arity - len(min_sizes)))
    boxes = list(_with_an_empty_side(context, sizes))
    cells = _shared_cells(context.cells, sizes[0]) if context.cells else ()
    if not cells:
        return Mined(boxes, complete=True)
    order = sorted(range(context.arity), key=partial(_overlap, cells))
    arrange, restore = _permutation(order), _permutation([order.index(place) for place in sorted(order)])
    for step, box in enumerate(_search(list(map(arrange, cells)), arrange(sizes))):
        if step == limit:
            return Mined(boxes, complete=False)
        if box:
            boxes.append(restore(box))
    return Mined(boxes, complete=True)


def _overlap(cells: Sequence[Cell], dimension: int) -> int:
    """How much a dimension's elements share. Splitting first where it is least wastes fewest candidates."""
    others = [other for other in range(len(cells[0])) if other != dimension]
    owners = Counter(map(itemgetter(*others), cells)) if others else Counter()
    return sum(number * number for number in owners.values())


def _permutation(order: Sequence[int]) -> Callable[[Cell], Cell]:
    return tuple if list(order) == sorted(order) else itemgetter(*order)


def _shared_cells(cells: Sequence[Cell], min_objects: int) -> Sequence[Cell]:
    """The cells whose tuple enough objects have. No other cell can be in a box with that many objects."""
    if min_objects <= 1:
        return cells
    owners = Counter(cell[1:] for cell in cells)
    return [cell for cell in cells if owners[cell[1:]] >= min_objects]


def _with_an_empty_side(context: Context, sizes: Sequence[int]) -> Iterator[Box]:
    """An empty side allows everything on the others. It is closed unless some element has everything."""
    lengths = [len(names) for names in context.elements]
    for empty, length in enumerate(lengths):
        box = tuple(0 if other == empty else (1 << size) - 1 for other, size in enumerate(lengths))
        if all(side.bit_count() >= size for side, size in zip(box, sizes)):
            everything = prod(lengths) // length
            if max(Counter(cell[empty] for cell in context.cells).values(), default=0) < everything:
                yield box


def _search(cells: Sequence[Cell], sizes: Sequence[int]) -> Iterator[Box | None]:
    """The closed sets of some cells, and None for each candidate that fails, so that all work is counted."""
    if len(cells) == 1:
        yield tuple([1 << element for element in cells[0]]) if max(sizes) <= 1 else None
    elif len(sizes) == 1:
        yield (sum(1 << element for (element,) in cells),) if len(cells) >= sizes[0] else None
    elif len(sizes) == 2:
        yield from _search_pairs(cells, sizes)
    else:
        yield from _search_by_first_dimension(cells, sizes)


def _search_pairs(cells: Sequence[Cell], sizes: Sequence[int]) -> Iterator[Box | None]:
    rows: dict[int, int] = defaultdict(int)
    for column, row in cells:  # the search branches on columns, so they are the smaller dimension
        rows[row] |= 1 << column
    for second, first in _formal_concepts(rows):
        yield (first, second) if first.bit_count() >= sizes[0] and second.bit_count() >= sizes[1] else None


def _search_by_first_dimension(cells: Sequence[Cell], sizes: Sequence[int]) -> Iterator[Box | None]:
    owners: dict[Cell, int] = defaultdict(int)
    for cell in cells:
        owners[cell[1:]] |= 1 << cell[0]
    alike: dict[int, list[Cell]] = defaultdict(list)
    for rest, objects in owners.items():
        if objects.bit_count() >= sizes[0]:
            alike[objects].append(rest)
    groups = list(alike.values())
    for shared, objects in _formal_concepts(dict(enumerate(alike))):
        if objects.bit_count() < sizes[0]:
            yield None
            continue
        rests = [rest for group in members(shared) for rest in groups[group]]
        for box in _search(rests, sizes[1:]):
            yield (objects, *box) if box and _held_only_by(objects, box, owners) else None


def _held_only_by(objects: int, box: Box, owners: dict[Cell, int]) -> bool:
    holders = -1
    for rest in product(*map(members, box)):
        holders &= owners[rest]
        if holders == objects:
            return True
    return False


def _formal_concepts(rows: dict[int, int]) -> Iterator[tuple[int, int]]:
    """The concepts of a table, as bit sets of rows and of columns, neither of them empty."""
    if len(rows) == 1:
        yield from ((1 << row, columns) for row, columns in rows.items())
        return
    extents: dict[int, int] = defaultdict(int)
    neighbours: dict[int, int] = defaultdict(int)
    for row, columns in rows.items():
        bit = 1 << row
        for column in members(columns):
            extents[column] |= bit
            neighbours[column] |= columns
    # Rare columns first keeps the tree shallow, and most duplicates are then cut near its root.
    order = sorted(extents, key=lambda column: extents[column].bit_count())
    rank = {column: position for position, column in enumerate(order)}
    for position, column in enumerate(order):
        near = sorted([rank[other] for other in members(neighbours[column])])
        split = near.index(position)
        earlier = [extents[order[other]] for other in near[:split]]
        later = [(extents[order[other]], 1 << order[other]) for other in near[split + 1 :]]
        yield from _descend(extents[column], 1 << column, earlier, later)


def _descend(
    extent: int, intent: int, earlier: list[int], later: list[tuple[int, int]]
) -> Iterator[tuple[int, int]]:
    """The concepts inside an extent that add only later columns. Earlier columns' have been reported.

    `earlier` has the rows of each earlier column, and `later` those of each later one, with its bit.
    """
    stack = [(extent, intent, earlier, later)]
    while stack:
        extent, intent, earlier, later = stack.pop()
        for rows in reversed(earlier):  # the widest are last
            if rows & extent == extent:
                break
        else:
            narrower = []
            for rows, column in later:
                common = rows & extent
                if common == extent:
                    intent |= column
                elif common:
                    narrower.append((common, column))
            yield extent, intent
            if not narrower:
                continue
            touching = [common for rows in earlier if (common := rows & extent)]
            narrower = [candidate for candidate in narrower if candidate[0] not in touching]
            narrower.sort(key=lambda candidate: candidate[0].bit_count())
            for position, (rows, column) in enumerate(narrower):
                stack.append((rows, intent | column, touching.copy(), narrower[position + 1 :]))
                touching.append(rows)
