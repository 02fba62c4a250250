"""The network as a figure. All lengths are in points, and places are complex numbers."""

from __future__ import annotations

from cmath import phase
from collections import defaultdict
from math import degrees
from typing import TYPE_CHECKING, Any, NamedTuple

from talegraph.exports.drawing import colour, places, radii
from talegraph.exports.graphs import Graph, Link

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

NAME_SIZE, LABEL_SIZE = 8, 6.5
BEND = 0.15
ARROWS_A_CHARACTER = 2.2
ASPECT = 1.3
FOOT = 16


class Box(NamedTuple):
    centre: complex
    width: float
    height: float

    def overlaps(self, other: Box) -> bool:
        gap = self.centre - other.centre
        return 2 * abs(gap.real) < self.width + other.width and 2 * abs(gap.imag) < self.height + other.height


class Arrow(NamedTuple):
    """All that one character does to another, named by the commonest label."""

    source: str
    target: str
    weight: int
    label: str


def short(name: str) -> str:
    return name if len(name) <= 30 else f"{name[:29]}…"


def draw_network(figure: Figure, graph: Graph) -> None:
    sizes = radii(graph, 3.5, 15)
    arrows, left_out = _arrows(graph)
    boxes = {
        n.id: (max(60, _width(short(n.name), NAME_SIZE, "bold")), 2 * sizes[n.id] + 32) for n in graph.nodes
    }
    centres = _on_page(figure, _opened(places(graph, boxes, ASPECT)), boxes)
    _untangle(centres, arrows, sizes)
    axes = figure.add_axes(
        (0, 0, 1, 1), xlim=(0, 72 * figure.get_figwidth()), ylim=(0, 72 * figure.get_figheight())
    )
    axes.set_axis_off()
    taken = [Box(centres[id], 2 * radius, 2 * radius) for id, radius in sizes.items()]
    curves = [[_along(arrow, centres, step / 40) for step in range(41)] for arrow in arrows]
    for node in graph.nodes:
        centre, radius, name = centres[node.id], sizes[node.id], short(node.name)
        axes.scatter(
            centre.real, centre.imag, 4 * radius**2, colour(node.community), edgecolors="white", zorder=3
        )
        taken.append(_name_place(name, axes.get_xlim()[1], centre, radius, taken, curves))
        _write(axes, name, taken[-1].centre, size=NAME_SIZE, weight="bold")
    heaviest = max((arrow.weight for arrow in arrows), default=1)
    for arrow in arrows:
        _draw_arrow(axes, arrow, centres, sizes, 0.4 + 3.2 * arrow.weight / max(heaviest, 6))
        _label_arrow(axes, arrow, centres, taken)
    note = (
        "Area: mentions. Colour: community. Arrow: events from one to the other, with their commonest label."
    )
    axes.text(4, 5, note + f" {left_out} weaker arrows left out." * bool(left_out), size=6, color="#555555")


def _arrows(graph: Graph) -> tuple[list[Arrow], int]:
    """The heaviest arrows, and each character's own heaviest; also how many that leaves out."""
    between: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for link in graph.links:
        between[link.source, link.target].append(link)
    arrows = [
        Arrow(*pair, sum(link.weight for link in links), links[0].label) for pair, links in between.items()
    ]
    arrows.sort(key=lambda arrow: -arrow.weight)
    own = {id: arrow for arrow in reversed(arrows) for id in arrow[:2]}.values()
    kept = [a for rank, a in enumerate(arrows) if rank < ARROWS_A_CHARACTER * len(graph.nodes) or a in own]
    return kept, len(arrows) - len(kept)


def _opened(centres: dict[str, complex]) -> dict[str, complex]:
    """Make room around the leading character, where most arrows meet."""
    lead = next(iter(centres.values()))
    return {id: (centre - lead) / (abs(centre - lead) or 1) ** 0.45 for id, centre in centres.items()}


def _on_page(
    figure: Figure, centres: dict[str, complex], boxes: dict[str, tuple[float, float]]
) -> dict[str, complex]:
    """Fit the layout to the page, which grows for a large cast so that type keeps its size."""
    xs, ys = [centre.real for centre in centres.values()], [centre.imag for centre in centres.values()]
    margin = complex(max(width for width, _ in boxes.values()) / 2 + 8, 32)
    width = 72 * figure.get_figwidth() * max(1, len(centres) / 20) ** 0.5
    height = width / ASPECT * min(1, 0.3 + len(centres) / 12)
    figure.set_size_inches(width / 72, (height + FOOT) / 72)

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
    for _ in range(40):
        for id in list(centres)[1:]:
            centre = centres[id]
            obstacles = [(other, 62 + sizes[id]) for name, other in centres.items() if name != id]
            for arrow in arrows:
                start, end = centres[arrow.source], centres[arrow.target]
                if (
                    id not in arrow[:2]
                    and start != end
                    and 0 < (share := ((centre - start) / (end - start)).real) < 1
                ):
                    obstacles.append((_along(arrow, centres, share), sizes[id] + 14))
            for place, clearance in obstacles:
                if (distance := abs(centre - place)) < clearance:
                    centre += 0.3 * (clearance - distance) * ((centre - place) / distance if distance else 1j)
            centres[id] = complex(
                min(max(centre.real, min(xs)), max(xs)), min(max(centre.imag, min(ys)), max(ys))
            )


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
    for share in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74):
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
