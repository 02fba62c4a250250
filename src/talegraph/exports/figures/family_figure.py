"""Family trees as a figure. All lengths are in points, and places are complex numbers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import TYPE_CHECKING

from talegraph.english.story.tie_wording import said_of_one
from talegraph.exports.figures.drawing import MARRIAGE
from talegraph.exports.figures.lettering import (
    NOTE_COLOUR,
    NOTE_SIZE,
    POINTS_AN_INCH,
    page,
    short,
    text_width,
)
from talegraph.exports.graphs.records import Graph
from talegraph.network.family_tree import Brood, FamilyTree, family_trees
from talegraph.records.story.ties import Bond

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

NAME_SIZE, LETTERS_A_LINE = 7, 10
WIDEST_COLUMN, ROW = 72, 66
MARK = 5  # half the width of a person's square or circle
NAME_ROOM, BAR, BETWEEN_BARS = 30, 13, 5  # below a mark; above one; and from one brood's bar to the next
MARGIN, NOTE_LINE, LETTERS_A_POINT = 8, 9.5, 0.27
MARKS = {"he": ("s", 90), "she": ("o", 100)}  # with their areas
DOUBLE, DETOUR = 1.2j, 14 + 9j  # half the gap of a double line, and its first step around others
INK, LEAD = "#333333", "#0072B2"


def draw_family(figure: Figure, graph: Graph) -> None:
    names = {node.id: short(node.name) for node in graph.nodes}
    trees, other_kin = family_trees(list(names), [cited.record for cited in graph.story.ties])
    if not trees and not other_kin:
        figure.text(0.5, 0.5, "No family ties were found.", ha="center")
        return
    labels = {
        id: "\n".join(wrap(names[id], LETTERS_A_LINE, break_long_words=False))
        for t in trees
        for id in t.places
    }
    narrowest = max([2 * MARK, *(text_width(label, NAME_SIZE) for label in labels.values())]) + 3
    columns = max(map(_columns, trees), default=1)
    width = max(POINTS_AN_INCH * figure.get_figwidth(), columns * narrowest + 2 * MARGIN)
    column = max(narrowest, min(WIDEST_COLUMN, (width - 2 * MARGIN) / columns))
    centres, depth = _shelved(trees, column, width)
    notes = _notes(
        trees, other_kin, names, not graph.story.dead.isdisjoint(centres), round(width * LETTERS_A_POINT)
    )
    height = depth + NOTE_LINE * len(notes) + MARGIN
    axes = page(figure, width, height)
    centres = {id: centre + 1j * height for id, centre in centres.items()}
    for tree in trees:
        _draw_couples(axes, tree, centres)
        _draw_broods(axes, tree, centres)
    for node in graph.nodes:
        if node.id in centres:
            label = labels[node.id] + " †" * (node.id in graph.story.dead)
            _draw_person(axes, centres[node.id], label, node.pronouns, is_lead=node is graph.nodes[0])
    for number, note in enumerate(reversed(notes)):
        axes.text(MARGIN, MARGIN / 2 + NOTE_LINE * number, note, size=NOTE_SIZE, color=NOTE_COLOUR)


def _draw_person(axes: Axes, centre: complex, label: str, pronouns: str, *, is_lead: bool) -> None:
    marker, area = MARKS.get(pronouns, ("D", 60))
    fill = LEAD if is_lead else "white"
    axes.scatter(centre.real, centre.imag, area, fill, marker=marker, edgecolors=INK, lw=0.8, zorder=3)
    axes.text(centre.real, centre.imag - MARK - 3, label, size=NAME_SIZE, ha="center", va="top")


def _columns(tree: FamilyTree) -> float:
    return max(column for column, _ in tree.places.values()) + 1


def _shelved(trees: Sequence[FamilyTree], column: float, width: float) -> tuple[dict[str, complex], float]:
    """The trees side by side for as long as they fit, downwards from 0; and the depth that they take."""
    shelves: list[list[FamilyTree]] = []
    for tree in trees:
        free = (s for s in shelves if sum(_columns(t) + 0.4 for t in s) + _columns(tree) <= width / column)
        if shelf := next(free, None):
            shelf.append(tree)
        else:
            shelves.append([tree])
    centres: dict[str, complex] = {}
    depth = 0.0
    for shelf in shelves:
        gap = (width - column * sum(map(_columns, shelf))) / (len(shelf) + 1)
        left, top = gap + column / 2, depth + MARGIN + BAR
        for tree in shelf:
            centres |= {
                id: complex(left + x * column, -top - row * ROW) for id, (x, row) in tree.places.items()
            }
            left += column * _columns(tree) + gap
        depth = top + ROW * max(row for tree in shelf for _, row in tree.places.values()) + MARK + NAME_ROOM
    return centres, depth


def _line(axes: Axes, *points: complex, colour: str = INK) -> None:
    axes.plot([p.real for p in points], [p.imag for p in points], color=colour, lw=0.9, zorder=2)


def _draw_couples(axes: Axes, tree: FamilyTree, centres: Mapping[str, complex]) -> None:
    for tie in tree.couples:
        left, right = sorted((tie.source, tie.target), key=tree.places.__getitem__)
        points = [centres[left], centres[right]]
        if tree.places[right][0] - tree.places[left][0] > 1.5:  # over those who stand between them
            points[1:1] = points[0] + DETOUR, points[1] - DETOUR.conjugate()
        for offset in (DOUBLE, -DOUBLE):
            _line(axes, *(point + offset for point in points), colour=MARRIAGE if tie.since else INK)


def _draw_broods(axes: Axes, tree: FamilyTree, centres: Mapping[str, complex]) -> None:
    """A bar over the children. One that would run into a shorter one lies higher."""
    couples = [{tie.source, tie.target} for tie in tree.couples]
    bars: list[tuple[float, float, float]] = []  # left, right and height
    for brood in sorted(tree.broods, key=lambda brood: len(brood.children)):
        children, stem = [centres[child] for child in brood.children], _stem(brood, centres)
        xs = [point.real for point in (*children, *([stem] if stem else []))]
        y = children[0].imag + BAR
        while any(left - 4 < max(xs) and min(xs) < right + 4 and y == height for left, right, height in bars):
            y += BETWEEN_BARS
        bars.append((min(xs), max(xs), y))
        _line(axes, complex(min(xs), y), complex(max(xs), y))
        for point in (*children, *([stem] if stem else [])):
            _line(axes, point, complex(point.real, y))
        if len(brood.parents) == 2 and set(brood.parents) not in couples:
            _line(axes, *(centres[parent] for parent in brood.parents))


def _stem(brood: Brood, centres: Mapping[str, complex]) -> complex | None:
    """Where the line to the children starts: between two parents, or under the name of one."""
    if not brood.parents:
        return None
    middle = sum(centres[parent] for parent in brood.parents) / len(brood.parents)
    return middle - (DOUBLE if len(brood.parents) == 2 else 1j * (NAME_ROOM - 2))


def _notes(
    trees: Sequence[FamilyTree],
    other_kin: Sequence[Bond],
    names: Mapping[str, str],
    any_dead: bool,
    letters: int,
) -> list[str]:
    kin = "; ".join(f"{names[tie.source]}, {said_of_one(tie.role)} {names[tie.target]}" for tie in other_kin)
    couples = [tie for tree in trees for tie in tree.couples]
    key = ["Squares are men and circles women."] if trees else []
    if couples:
        new = ", in red if the plot has the wedding" * any(tie.since for tie in couples)
        key.append(f"A double line is a marriage{new}.")
    key += ["† dies."] * any_dead
    return wrap(f"Other kin: {kin}." * bool(kin), letters) + wrap(" ".join(key), letters)
