"""The hierarchy of clusters.

No closed n-set lies inside another on every side, so clusters are ordered by their objects, as in a
concept lattice: a parent has more objects than its child, and so holds what is more widely shared.
"""

from collections.abc import Sequence

from talegraph.mining.clusters.context import Box


def parents(boxes: Sequence[Box]) -> list[tuple[int, ...]]:
    """For each box, those whose objects include its own with no box's objects in between."""
    holders: dict[int, list[int]] = {}
    for position, box in enumerate(boxes):
        holders.setdefault(box[0], []).append(position)
    by_size = sorted(holders, key=int.bit_count)
    above = {}
    for position, objects in enumerate(by_size):
        nearest: list[int] = []
        for wider in by_size[position + 1 :]:
            if objects & wider == objects and all(near & wider != near for near in nearest):
                nearest.append(wider)
        above[objects] = tuple(sorted(parent for near in nearest for parent in holders[near]))
    return [above[box[0]] for box in boxes]
