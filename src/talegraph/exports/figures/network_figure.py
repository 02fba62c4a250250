"""The picture of the cast as a figure. All lengths are in points, and places are complex numbers."""

from __future__ import annotations

from cmath import phase
from collections import Counter
from collections.abc import Mapping, Sequence
from math import degrees
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from talegraph.exports.figures.drawing import COLOURS, GREY, MARRIAGE
from talegraph.exports.figures.lettering import (
    NOTE_COLOUR,
    NOTE_SIZE,
    POINTS_AN_INCH,
    page,
    short,
    text_width,
    write,
)
from talegraph.exports.graphs.records import Graph
from talegraph.network.layout import layout
from talegraph.network.picture.cast_map import CastMap
from talegraph.network.picture.choosing import LIMITS, Picture
from talegraph.network.picture.lines import Line

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

NAME_SIZE, LABEL_SIZE = 7.5, 6.5
SMALLEST, LARGEST = 2, 18  # radii
MARGIN = 42 + 26j
NAME_BOX = 44, 24  # the least room between two characters
BENDS = (
    0.1,
    0.16,
    0.04,
    0.22,
    0.29,
    0.36,
)  # how far a line may bow out, as a share of its length, the best first
LANE, CLEARANCE = 22, 5  # from one of a pair's lines to the next, and from a line to another's disc
CURVE_STEPS = 40
LABEL_PLACES = 0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74  # as shares of the line, in the order tried

ASPECT = 1.45
FOOT = 38  # for the legend
KEYS_A_ROW = 4


class Style(NamedTuple):
    legend: str
    colour: str  # an edge takes that of whoever acts
    width: float
    weight: str = "normal"


STYLES = {
    "marriage": Style("Marriage", MARRIAGE, 2.2, "bold"),
    "event": Style("Main event", "#3D3D3E", 1.0),
    "tie": Style("Tie", "#85837E", 0.7),
    "edge": Style("Other events", COLOURS[0], 0.4),
}
DASHES = (0, (3, 2.4))


class Box(NamedTuple):
    centre: complex
    width: float
    height: float

    def overlaps(self, other: Box) -> bool:
        gap = self.centre - other.centre
        return 2 * abs(gap.real) < self.width + other.width and 2 * abs(gap.imag) < self.height + other.height


class Curve(NamedTuple):
    start: complex
    end: complex
    bend: float  # to its own right

    def at(self, share: float) -> complex:
        return self.start + (self.end - self.start) * (share - 2j * self.bend * share * (1 - share))


def draw_network(figure: Figure, graph: Graph, picture: Picture, drawn: CastMap) -> None:
    if not picture.mentions:
        figure.text(0.5, 0.5, "Nobody passes these filters.", ha="center")
        return
    names, most = {node.id: short(node.name) for node in graph.nodes}, max(picture.mentions.values()) or 1
    sizes = {id: max(SMALLEST, LARGEST * (n / most) ** 0.5) for id, n in picture.mentions.items()}
    fills = {id: COLOURS[drawn.circles[id]] if id in drawn.circles else GREY for id in sizes}
    width = POINTS_AN_INCH * figure.get_figwidth() * max(1, len(sizes) / LIMITS.characters) ** 0.5
    axes = page(figure, width, width / ASPECT + FOOT)
    centres = _centres(list(sizes), drawn.places, complex(width, width / ASPECT))
    curves = _curves(picture.lines, centres, sizes)
    taken = [Box(centres[id], 2 * radius, 2 * radius) for id, radius in sizes.items()]
    points = np.array([curve.at(n / CURVE_STEPS) for curve in curves for n in range(CURVE_STEPS + 1)])
    for id, radius in sizes.items():
        axes.scatter(
            centres[id].real, centres[id].imag, 4 * radius**2, fills[id], edgecolors="white", zorder=3
        )
        taken.append(_name_place(names[id], width, centres[id], radius, taken, points))
        write(axes, names[id], taken[-1].centre, size=NAME_SIZE, weight="bold")
    is_plain = all(line.kind == "edge" for line in picture.lines)
    heaviest = max([4, *(line.weight for line in picture.lines)]) * (1 if is_plain else 5)
    for line, curve in zip(picture.lines, curves):
        style = STYLES[line.kind]
        if line.kind == "edge":
            style = Style("", fills[line.source], style.width + 3 * (line.weight / heaviest) ** 0.8)
        _draw_line(axes, line, curve, sizes, style)
        _label_line(axes, line, curve, taken)
    network = (
        "" if any(line.words for line in picture.lines) or not graph.edges else f" of {graph.edges[0].label}"
    )
    leaders = {drawn.circles[id]: id for id in reversed(drawn.circles)}
    shown = sorted({drawn.circles[id] for id in sizes if id in drawn.circles})
    _draw_legend(
        axes, picture, {COLOURS[n]: f"{names.get(leaders[n], 'Another')}’s circle" for n in shown}, network
    )


def _centres(
    ids: Sequence[str], places: Mapping[str, tuple[float, float]], size: complex
) -> dict[str, complex]:
    """As on the page, the book's main characters span the frame, and others are drawn in from around it."""
    main = np.array(list(places.values())[: max(len(ids), LIMITS.characters)])
    shares = (np.array([places[id] for id in ids]) - main.min(axis=0)) / np.maximum(np.ptp(main, axis=0), 1)
    inner = size - 2 * MARGIN
    wishes = shares.clip(0, 1) * (inner.real, -inner.imag)
    parted = np.array(list(layout(dict.fromkeys(ids, NAME_BOX), {}, wishes=wishes.tolist()).values()))
    spans = np.maximum(np.ptp(parted, axis=0), 1)
    fitted = (parted - parted.min(axis=0) - spans / 2) * np.minimum((inner.real, inner.imag) / spans, 1)
    return dict(zip(ids, (fitted @ (1, 1j) + size / 2 + 1j * FOOT).tolist()))


def _curves(lines: Sequence[Line], centres: Mapping[str, complex], sizes: Mapping[str, float]) -> list[Curve]:
    """Each bends to its own left, so that a pair's two directions never meet, and clear of others' discs."""
    lanes: Counter[tuple[str, str]] = Counter()

    def curve_of(line: Line) -> Curve:
        start, end = centres[line.source], centres[line.target]
        others = [id for id in sizes if id not in line.pair]
        discs, reaches = np.array([centres[id] for id in others]), np.array([sizes[id] for id in others])

        def intrusion(curve: Curve) -> float:
            points = np.array([curve.at(n / CURVE_STEPS) for n in range(CURVE_STEPS)])
            return np.maximum(reaches + CLEARANCE - np.abs(discs[:, None] - points).min(axis=1), 0).sum()

        length = abs(end - start) or 1
        clearest = min((Curve(start, end, -bend - 4 / length) for bend in BENDS), key=intrusion)
        lanes[line.source, line.target] += 1
        return clearest._replace(bend=clearest.bend - LANE * (lanes[line.source, line.target] - 1) / length)

    return list(map(curve_of, lines))


def _name_place(
    name: str, page_width: float, centre: complex, radius: float, taken: list[Box], points: np.ndarray
) -> Box:
    """The side of the circle that is clear of other words and crossed by the fewest lines."""
    width, height = text_width(name, NAME_SIZE, "bold") + 4, NAME_SIZE + 3
    across, up = radius + width / 2, 1j * (radius + height / 2 + 1)
    offsets = [-up, up, across, -across, *(x * across * 0.8 + y * up * 0.9 for x in (1, -1) for y in (-1, 1))]
    options = [Box(centre + offset, width, height) for offset in offsets]
    on_page = [box for box in options if 0 < box.centre.real - width / 2 < page_width - width] or options
    others = [box for box in taken if box.centre != centre]

    def crossed(box: Box) -> int:
        gaps = points - box.centre
        return int(((2 * abs(gaps.real) < width + 3) & (2 * abs(gaps.imag) < height + 3)).sum())

    return min(on_page, key=lambda box: (sum(map(box.overlaps, others)), crossed(box)))


def _label_line(axes: Axes, line: Line, curve: Curve, taken: list[Box]) -> None:
    """Along the line, at the freest place near its middle. In a crowd, an edge goes without."""
    if not line.words:
        return
    style, words = STYLES[line.kind], line.words + "?" * (not line.sure)
    reach = text_width(words, LABEL_SIZE) / 2
    options = []
    for share in LABEL_PLACES:
        middle = curve.at(share)
        step = curve.at(share + 0.01) - middle
        direction = step / (abs(step) or 1) * (1 if step.real >= 0 else -1)
        letters = [Box(middle + direction * reach * n / 4, LABEL_SIZE, LABEL_SIZE) for n in range(-4, 5)]
        clashes = sum(letter.overlaps(box) for letter in letters for box in taken)
        options.append((clashes, middle, degrees(phase(direction)), letters))
        if not clashes:
            break
    clashes, middle, angle, letters = min(options, key=lambda option: option[0])
    if not clashes or line.kind != "edge":
        ink = style.colour if line.kind in ("marriage", "event") else NOTE_COLOUR
        write(
            axes,
            words,
            middle,
            size=LABEL_SIZE,
            rotation=angle,
            color=ink,
            style="italic",
            weight=style.weight,
        )
        taken += letters


def _draw_line(axes: Axes, line: Line, curve: Curve, sizes: Mapping[str, float], style: Style) -> None:
    start, end, bend = curve
    head = f"-|>,head_width={1.2 + style.width / 2},head_length={3.5 + style.width}"
    arrow = {
        "arrowstyle": "-" if line.mutual else head,
        "connectionstyle": f"arc3,rad={bend}",
        "mutation_scale": 1,
        "shrinkA": sizes[line.source] + 1,
        "shrinkB": sizes[line.target] + 1,
        "color": style.colour,
        "linewidth": style.width,
        "linestyle": "solid" if line.sure else DASHES,
    }
    axes.annotate("", (end.real, end.imag), (start.real, start.imag), arrowprops=arrow, zorder=2)


def _draw_legend(axes: Axes, picture: Picture, circles: Mapping[str, str], network: str) -> None:
    from matplotlib.lines import Line2D

    kinds = [kind for kind in STYLES if any(line.kind == kind for line in picture.lines)]
    styles = [] if kinds == ["edge"] else [STYLES[kind] for kind in kinds]
    keys = [Line2D([], [], color=style.colour, lw=style.width, label=style.legend) for style in styles]
    if not all(line.sure for line in picture.lines):
        keys.append(Line2D([], [], color=STYLES["event"].colour, lw=1, ls=DASHES, label="Unsure"))
    if len(circles) > 1:
        keys += [Line2D([], [], color=fill, marker="o", ls="", label=name) for fill, name in circles.items()]
    if keys:
        axes.legend(
            handles=keys,
            ncols=KEYS_A_ROW,
            loc="lower left",
            bbox_to_anchor=(4, 13),
            bbox_transform=axes.transData,
            frameon=False,
            fontsize=NOTE_SIZE,
            borderpad=0,
            borderaxespad=0,
            columnspacing=1.2,
            labelspacing=0.2,
        )
    people = f"{len(picture.mentions)} of {picture.present} characters, sized by mentions."
    axes.text(
        4,
        4,
        f"{people} {len(picture.lines)} of {picture.possible} lines{network}.",
        size=NOTE_SIZE,
        color=NOTE_COLOUR,
    )
