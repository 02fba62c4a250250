"""The network as a figure. All lengths are in points, and places are complex numbers."""

from __future__ import annotations

from cmath import phase
from collections import defaultdict
from collections.abc import Iterator
from math import degrees
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from talegraph.exports.figures.drawing import colour, places, radii
from talegraph.exports.graphs.records import Graph, GraphEdge

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

POINTS_AN_INCH = 72
NAME_SIZE, LABEL_SIZE = 8, 6.5
LONGEST_NAME = 30  # characters
RADII = 3.5, 15
LEAST_WIDTH, HEADROOM = 60, 32  # of the room that a character needs with their name
BEND = 0.15
ARROWS_A_CHARACTER = 2.2
CURVE_STEPS = 40
LABEL_PLACES = 0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74  # as shares of the arrow, in the order tried

ASPECT = 1.3
FOOT = 16  # for the note
FULL_PAGE = 20  # characters; the page grows for more
OPENING = 0.45  # from 0, which leaves the layout as it is, to 1, which makes a circle of it

NUDGES = 40
NUDGE = 0.3  # the share of an overlap that one nudge takes away
FROM_OTHERS, FROM_ARROWS = 62, 14  # the clearance that a circle needs


class Box(NamedTuple):
    centre: complex
    width: float
    height: float

    def overlaps(self, other: Box) -> bool:
        gap = self.centre - other.centre
        return 2 * abs(gap.real) < self.width + other.width and 2 * abs(gap.imag) < self.height + other.height


class Arrow(NamedTuple):
    """All that one character does to another, named by its most significant label."""

    source: str
    target: str
    weight: int
    label: str


def short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def draw_network(figure: Figure, graph: Graph) -> None:
    sizes = radii(graph, *RADII)
    arrows, left_out = _arrows(graph)
    widths = {node.id: max(LEAST_WIDTH, _width(short(node.name), NAME_SIZE, "bold")) for node in graph.nodes}
    boxes = {id: (width, 2 * sizes[id] + HEADROOM) for id, width in widths.items()}
    centres = _on_page(figure, _opened(places(graph, boxes, ASPECT)), boxes)
    _untangle(centres, arrows, sizes)
    page_width, page_height = POINTS_AN_INCH * figure.get_size_inches()
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, page_width), ylim=(0, page_height))
    axes.set_axis_off()
    taken = [Box(centres[id], 2 * radius, 2 * radius) for id, radius in sizes.items()]
    curves = [[_along(arrow, centres, n / CURVE_STEPS) for n in range(CURVE_STEPS + 1)] for arrow in arrows]
    for node in graph.nodes:
        centre, radius, name = centres[node.id], sizes[node.id], short(node.name)
        axes.scatter(
            centre.real, centre.imag, 4 * radius**2, colour(node.community), edgecolors="white", zorder=3
        )
        taken.append(_name_place(name, page_width, centre, radius, taken, curves))
        _write(axes, name, taken[-1].centre, size=NAME_SIZE, weight="bold")
    heaviest = max((arrow.weight for arrow in arrows), default=1)
    for arrow in arrows:
        _draw_arrow(axes, arrow, centres, sizes, 0.4 + 3.2 * arrow.weight / max(heaviest, 6))
        _label_arrow(axes, arrow, centres, taken)
    note = "Area: mentions. Colour: community. Arrow: events from one to the other, with their leading label."
    axes.text(4, 5, note + f" {left_out} weaker arrows left out." * bool(left_out), size=6, color="#555555")


def _arrows(graph: Graph) -> tuple[list[Arrow], int]:
    """The heaviest arrows, and each character's own heaviest; also how many that leaves out."""
    between: dict[tuple[str, str], list[GraphEdge]] = defaultdict(list)
    for edge in graph.edges:
        between[edge.source, edge.target].append(edge)
    arrows = [
        Arrow(*pair, sum(edge.weight for edge in edges), max(edges, key=attrgetter("significance")).label)
        for pair, edges in between.items()
    ]
    arrows.sort(key=lambda arrow: -arrow.weight)
    own = {id: arrow for arrow in reversed(arrows) for id in arrow[:2]}.values()
    kept = [a for rank, a in enumerate(arrows) if rank < ARROWS_A_CHARACTER * len(graph.nodes) or a in own]
    return kept, len(arrows) - len(kept)


def _opened(centres: dict[str, complex]) -> dict[str, complex]:
    """Make room around the leading character, where most arrows meet."""
    lead = next(iter(centres.values()))
    return {id: (centre - lead) / (abs(centre - lead) or 1) ** OPENING for id, centre in centres.items()}


def _on_page(
    figure: Figure, centres: dict[str, complex], boxes: dict[str, tuple[float, float]]
) -> dict[str, complex]:
    """Fit the layout to the page, which grows for a large cast so that type keeps its size."""
    xs, ys = [centre.real for centre in centres.values()], [centre.imag for centre in centres.values()]
    margin = complex(max(width for width, _ in boxes.values()) / 2 + 8, HEADROOM)
    width = POINTS_AN_INCH * figure.get_figwidth() * max(1, len(centres) / FULL_PAGE) ** 0.5
    height = width / ASPECT * min(1, 0.3 + len(centres) / 12)  # a few characters need less
    figure.set_size_inches(width / POINTS_AN_INCH, (height + FOOT) / POINTS_AN_INCH)

    def fit(value: float, values: list[float], length: float, edge: float) -> float:
        extent = max(values) - min(values)
        return edge + (length - 2 * edge) * ((value - min(values)) / extent if extent > 0.1 else 0.5)

    return {
        id: complex(
            fit(centre.real, xs, width, margin.real), FOOT + fit(centre.imag, ys, height, margin.imag)
        )
        for id, centre in centres.items()
    }


def _untangle(centres: dict[str, complex], arrows: list[Arrow], sizes: dict[str, float]) -> None:
    """Nudge characters away from one another, and off the arrows that would seem to be theirs."""
    xs, ys = [centre.real for centre in centres.values()], [centre.imag for centre in centres.values()]
    for _ in range(NUDGES):
        for id in list(centres)[1:]:
            centre = centres[id]
            for place, clearance in _obstacles(id, centres, arrows, sizes[id]):
                if (distance := abs(centre - place)) < clearance:
                    away = (centre - place) / distance if distance else 1j
                    centre += NUDGE * (clearance - distance) * away
            x, y = min(max(centre.real, min(xs)), max(xs)), min(max(centre.imag, min(ys)), max(ys))
            centres[id] = complex(x, y)


def _obstacles(
    id: str, centres: dict[str, complex], arrows: list[Arrow], radius: float
) -> Iterator[tuple[complex, float]]:
    """The other characters, and the nearest point of each passing arrow, with the clearance from each."""
    yield from ((centre, radius + FROM_OTHERS) for other, centre in centres.items() if other != id)
    for arrow in arrows:
        start, end = centres[arrow.source], centres[arrow.target]
        if id not in (arrow.source, arrow.target) and start != end:
            share = ((centres[id] - start) / (end - start)).real
            if 0 < share < 1:
                yield _along(arrow, centres, share), radius + FROM_ARROWS


def _along(arrow: Arrow, centres: dict[str, complex], share: float) -> complex:
    """A point of an arrow. It bends to its own right, so that the two of a pair part."""
    start, end = centres[arrow.source], centres[arrow.target]
    return start + (end - start) * (share - 2j * BEND * share * (1 - share))


def _width(text: str, size: float, weight: str = "normal") -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(size=size, weight=weight)
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] + 6


def _name_place(
    name: str,
    page_width: float,
    centre: complex,
    radius: float,
    taken: list[Box],
    curves: list[list[complex]],
) -> Box:
    """The side of the circle that is clear of other words and crossed by the fewest arrows."""
    width, height = _width(name, NAME_SIZE, "bold"), NAME_SIZE + 3
    across, up = radius + width / 2, 1j * (radius + height / 2 + 1)
    offsets = [-up, up, across, -across, *(x * across * 0.8 + y * up * 0.9 for x in (1, -1) for y in (-1, 1))]
    options = [Box(centre + offset, width, height) for offset in offsets]
    on_page = [box for box in options if 0 < box.centre.real - width / 2 < page_width - width] or options
    points = [Box(point, 3, 3) for curve in curves for point in curve]
    others = [box for box in taken if box.centre != centre]
    return min(on_page, key=lambda box: (sum(map(box.overlaps, others)), sum(map(box.overlaps, points))))


def _label_arrow(axes: Axes, arrow: Arrow, centres: dict[str, complex], taken: list[Box]) -> None:
    """Along the arrow, at the first free place from its middle. In a crowd, weak arrows go without."""
    reach = _width(arrow.label, LABEL_SIZE) / 2
    for share in LABEL_PLACES:
        middle = _along(arrow, centres, share)
        step = _along(arrow, centres, share + 0.01) - middle
        direction = step / (abs(step) or 1) * (1 if step.real >= 0 else -1)
        letters = [Box(middle + direction * reach * n / 4, LABEL_SIZE, LABEL_SIZE) for n in range(-4, 5)]
        if not any(letter.overlaps(box) for letter in letters for box in taken):
            _write(
                axes, arrow.label, middle, size=LABEL_SIZE, style="italic", rotation=degrees(phase(direction))
            )
            taken += letters
            return


def _write(axes: Axes, text: str, centre: complex, **style: Any) -> None:
    backing = {"boxstyle": "round,pad=0.1", "facecolor": "white", "edgecolor": "none", "alpha": 0.9}
    axes.text(centre.real, centre.imag, text, ha="center", va="center", bbox=backing, zorder=4, **style)


def _draw_arrow(
    axes: Axes, arrow: Arrow, centres: dict[str, complex], sizes: dict[str, float], width: float
) -> None:
    start, end = centres[arrow.source], centres[arrow.target]
    style = {
        "arrowstyle": f"simple,tail_width={width},head_width={2.6 + 1.7 * width},head_length={4.5 + width}",
        "connectionstyle": f"arc3,rad={BEND}",
        "mutation_scale": 1,
        "shrinkA": sizes[arrow.source] + 1,
        "shrinkB": sizes[arrow.target] + 2,
        "color": "#8a929b",
        "linewidth": 0,
    }
    axes.annotate("", (end.real, end.imag), (start.real, start.imag), arrowprops=style, zorder=2)
