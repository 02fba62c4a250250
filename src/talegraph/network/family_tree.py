"""Family trees: couples side by side, generations in rows. Places count in columns and rows, from 0.

Marriage, parenthood and siblings make the trees. Within a tree the couples are moved and turned about for as
long as that shortens the lines, and each row is then drawn towards its parents and children.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, combinations
from statistics import fmean
from typing import NamedTuple

from talegraph.records.story.ties import Bond
from talegraph.story.interactions import Pair, pair_of

_ROWS_DOWN = {"parent": 1, "child": -1, "spouse": 0, "sibling": 0}  # from the source to the target
_VAGUE = ("in-law", "relative")
_PASSES = 4
_SWEEPS = 12

Unit = tuple[str, ...]  # one person, or people who are joined by marriages, from left to right


class Brood(NamedTuple):
    parents: tuple[str, ...]  # none, one or two
    children: tuple[str, ...]


class FamilyTree(NamedTuple):
    places: dict[str, tuple[float, int]]  # column and generation; two of one row are a column apart or more
    couples: list[Bond]
    broods: list[Brood]


class Families(NamedTuple):
    trees: list[FamilyTree]  # that of the most prominent character first
    other_kin: list[Bond]  # one tie between any two trees, or characters who are in none


def family_trees(ids: Sequence[str], ties: Iterable[Bond]) -> Families:
    """Of the characters in `ids`, who are the most prominent first."""
    rank = {id_: number for number, id_ in enumerate(ids)}
    kin = [t for t in ties if t.category == "family" and t.kind and t.source in rank and t.target in rank]
    generations, close = _generations([tie for tie in kin if tie.kind in _ROWS_DOWN])
    generations.sort(key=lambda rows: min(map(rank.__getitem__, rows)))
    trees = [_tree(rows, [tie for tie in close if tie.source in rows], rank) for rows in generations]
    home = {id_: number for number, tree in enumerate(trees) for id_ in tree.places}
    other_kin: dict[frozenset, Bond] = {}
    for tie in sorted(kin, key=lambda tie: (tie.kind in _VAGUE, rank[tie.source] + rank[tie.target])):
        ends = frozenset(home.get(id_, id_) for id_ in (tie.source, tie.target))
        if len(ends) == 2:
            other_kin.setdefault(ends, tie)
    return Families(trees, list(other_kin.values()))


def _generations(ties: Sequence[Bond]) -> tuple[list[dict[str, int]], list[Bond]]:
    """Each tree's people with their rows, and the ties that fit them. The surest ties go first."""
    tree_of: dict[str, dict[str, int]] = {}
    fitting = []
    for tie in sorted(ties, key=lambda tie: -tie.confidence):
        first, second = (tree_of.setdefault(id_, {id_: 0}) for id_ in (tie.source, tie.target))
        shift = first[tie.source] + _ROWS_DOWN[tie.kind or ""] - second[tie.target]
        if first is not second:
            first |= {id_: row + shift for id_, row in second.items()}
            tree_of |= dict.fromkeys(second, first)
        elif shift:
            continue
        fitting.append(tie)
    trees = {id(rows): rows for rows in tree_of.values()}.values()
    return [{id_: row - min(rows.values()) for id_, row in rows.items()} for rows in trees], fitting


def _tree(generation: Mapping[str, int], ties: Sequence[Bond], rank: Mapping[str, int]) -> FamilyTree:
    people = sorted(generation, key=rank.__getitem__)
    couples = list({pair_of(t.source, t.target): t for t in ties if t.kind == "spouse"}.values())
    broods = _broods(people, ties)
    partners = [(tie.source, tie.target) for tie in couples]
    partners += [(brood.parents[0], brood.parents[1]) for brood in broods if len(brood.parents) == 2]
    rows: list[list[Unit]] = [[] for _ in range(max(generation.values()) + 1)]
    for unit in _units(people, partners):
        rows[generation[unit[0]]].append(unit)
    _reorder(rows, broods)
    columns = _columns(rows, broods)
    left = min(columns.values())
    return FamilyTree(
        {id_: (round(columns[id_] - left, 2), generation[id_]) for id_ in people}, couples, broods
    )


def _broods(people: Sequence[str], ties: Sequence[Bond]) -> list[Brood]:
    """Siblings are one brood unless that would give them more than two parents."""
    parents: dict[str, list[str]] = defaultdict(list)
    for tie in ties:
        if tie.kind in ("parent", "child"):
            parent, child = (tie.source, tie.target)[:: _ROWS_DOWN[tie.kind]]
            parents[child] = list(dict.fromkeys([*parents[child], parent]))[:2]
    brood_of = {id_: Brood(tuple(parents[id_]), (id_,)) for id_ in people}
    siblings = [(tie.source, tie.target) for tie in ties if tie.kind == "sibling"]
    siblings += [(a, b) for a, b in combinations(people, 2) if set(parents[a]) & set(parents[b])]
    for a, b in siblings:
        joined = Brood(*(tuple(dict.fromkeys(x + y)) for x, y in zip(brood_of[a], brood_of[b])))
        if len(joined.parents) <= 2:
            brood_of |= dict.fromkeys(joined.children, joined)
    return [brood for brood in dict.fromkeys(brood_of.values()) if brood.parents or len(brood.children) > 1]


def _units(people: Sequence[str], partners: Sequence[Pair]) -> list[Unit]:
    """Someone who marries twice stands between the two."""
    unit_of: dict[str, Unit] = {id_: (id_,) for id_ in people}
    for a, b in partners:
        left, right = unit_of[a], unit_of[b]
        if left != right:
            joined = (left[::-1] if left[0] == a else left) + (right[::-1] if right[-1] == b else right)
            unit_of |= dict.fromkeys(joined, joined)
    return list(dict.fromkeys(unit_of.values()))


def _reorder(rows: list[list[Unit]], broods: Sequence[Brood]) -> None:
    def length(index: int, row: list[Unit]) -> float:
        columns = _packed([*rows[:index], row, *rows[index + 1 :]])
        return sum(_line_length(brood, columns) for brood in broods)

    for _ in range(_PASSES):
        before = list(rows)
        for index in range(len(rows)):
            for member in [unit[0] for unit in rows[index]]:
                rows[index] = min(_moves(rows[index], member), key=lambda row: length(index, row))
        if rows == before:
            return


def _moves(row: list[Unit], member: str) -> Iterator[list[Unit]]:
    """The row as it is, and with this member's unit in every place, either way round."""
    yield row
    [unit] = [unit for unit in row if member in unit]
    others = [other for other in row if other != unit]
    for place in range(len(row)):
        for way in dict.fromkeys((unit, unit[::-1])):
            yield [*others[:place], way, *others[place:]]


def _packed(rows: Sequence[Sequence[Unit]]) -> dict[str, float]:
    """Each row without gaps, centred."""
    lines = [[id_ for unit in row for id_ in unit] for row in rows]
    return {id_: place - len(line) / 2 for line in lines for place, id_ in enumerate(line)}


def _line_length(brood: Brood, columns: Mapping[str, float]) -> float:
    """The children's bar, and less so the way from its middle to their parents."""
    children = [columns[child] for child in brood.children]
    above = sum(columns[id_] for id_ in brood.parents) / len(brood.parents) if brood.parents else None
    middle = (max(children) + min(children)) / 2
    return max(children) - min(children) + (0 if above is None else abs(above - middle) / 2)


def _columns(rows: Sequence[Sequence[Unit]], broods: Sequence[Brood]) -> dict[str, float]:
    """The longest row stays packed, and the others move so that parents stand over their children."""
    columns = _packed(rows)
    longest = max(rows, key=lambda row: sum(map(len, row)))
    for row in [row for row in rows if row is not longest] * _SWEEPS:
        pulls = defaultdict(list)
        for parents, children in (brood for brood in broods if brood.parents):
            below = [columns[child] for child in children]
            gap = (min(below) + max(below)) / 2 - fmean(columns[parent] for parent in parents)
            for id_ in (*parents, *children):
                pulls[id_].append(gap if id_ in parents else -gap)
        wishes = [columns[unit[0]] + fmean([p for id_ in unit for p in pulls[id_]] or [0]) for unit in row]
        for unit, first in zip(row, _without_overlap(wishes, [len(unit) for unit in row])):
            columns |= {id_: first + place for place, id_ in enumerate(unit)}
    return columns


def _without_overlap(wishes: Sequence[float], widths: Sequence[int]) -> list[float]:
    """The nearest starts that keep the order, by pooling adjacent violators.

    >>> _without_overlap([0, 1, 9], [2, 1, 1])
    [-0.5, 1.5, 9.0]
    """
    offsets = list(accumulate(widths, initial=0))
    pools: list[list[float]] = []
    for wish, offset in zip(wishes, offsets):
        pools.append([wish - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    return [start + offset for start, offset in zip((fmean(pool) for pool in pools for _ in pool), offsets)]
