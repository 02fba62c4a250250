"""The network as a figure. All lengths are in points, and places are complex numbers."""

from __future__ import annotations

from cmath import phase
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import degrees
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from talegraph.exports.figures.drawing import COLOURS, GREY, MARRIAGE, colour, places, radii
from talegraph.exports.figures.lettering import (
    NOTE_COLOUR,
    NOTE_SIZE,
    POINTS_AN_INCH,
    page,
    short,
    text_width,
    write,
)
from talegraph.exports.figures.links import Link, Network, choose_links
from talegraph.exports.figures.untangling import Lines, untangle
from talegraph.exports.graphs.records import Graph

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

NAME_SIZE, LABEL_SIZE = 8, 6.5
RADII = 4, 13
LEAST_WIDTH, HEADROOM = 60, 28  # of the room that a character needs with their name
BULGE = 13  # from the middle of one of a pair's lines to the next
SHORTEST_LINE, BESIDE_A_LABEL, FOR_A_BEND = 72, 46, 12
CURVE_STEPS = 40
LABEL_PLACES = 0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74  # as shares of the line, in the order tried

ASPECT = 1.2
FOOT = 30  # for the legend
FULL_PAGE = 18  # characters; the page grows for more


class Style(NamedTuple):
    legend: str
    colour: str
    width: float
    pull: float  # how much it matters that the two are close
    dashes: str | tuple[int, tuple[float, float]] = "solid"
    lettering: Mapping[str, str] = {}


STYLES = {
    "marriage": Style("marriage", MARRIAGE, 2.4, 8, lettering={"weight": "bold"}),
    "family": Style("family", "#333333", 0.9, 1.5),
    "tie": Style("other tie", "#333333", 0.8, 0.6, (0, (3, 2))),
    "event": Style("main event", "#1F5FA8", 1.1, 0.6, lettering={"style": "italic"}),
    "edge": Style("lesser events", "#7D858E", 0.5, 0.3, lettering={"style": "italic"}),
}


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


def draw_network(figure: Figure, graph: Graph, *, edges_only: bool) -> None:
    network, sizes = choose_links(graph, edges_only=edges_only), radii(graph, *RADII)
    width = POINTS_AN_INCH * figure.get_figwidth() * max(1, len(sizes) / FULL_PAGE) ** 0.5
    height = width / ASPECT * min(1, 0.2 + len(sizes) / 15)  # a few characters need less
    axes = page(figure, width, height + FOOT)
    centres = _centres(graph, network.links, sizes, complex(width, height))
    curves = _curves(network.links, centres)
    fills, families = _fills(graph, network)
    taken = [Box(centres[id], 2 * radius, 2 * radius) for id, radius in sizes.items()]
    points = np.array([curve.at(n / CURVE_STEPS) for curve in curves for n in range(CURVE_STEPS + 1)])
    dead = graph.story.dead
    for node in graph.nodes:
        centre, radius, name = centres[node.id], sizes[node.id], short(node.name) + " †" * (node.id in dead)
        axes.scatter(centre.real, centre.imag, 4 * radius**2, fills[node.id], edgecolors="white", zorder=3)
        taken.append(_name_place(name, width, centre, radius, taken, points))
        write(axes, name, taken[-1].centre, size=NAME_SIZE, weight="bold")
    heaviest = max([6, *(link.weight for link in network.links)])
    for link, curve in zip(network.links, curves):
        _draw_link(axes, link, curve, sizes, STYLES[link.style].width + 1.4 * link.weight / heaviest)
        _label_link(axes, link, curve, taken)
    notes = ["Area: mentions.", "" if families else "Colour: community.", "† dies." * bool(dead)]
    notes += [f"{network.left_out} weaker pairs left out." * bool(network.left_out)]
    _draw_legend(axes, network.links, families, " ".join(filter(None, notes)))


def _centres(
    graph: Graph, links: Sequence[Link], sizes: Mapping[str, float], size: complex
) -> dict[str, complex]:
    widths = {
        node.id: max(LEAST_WIDTH, text_width(short(node.name), NAME_SIZE, "bold")) for node in graph.nodes
    }
    margin = complex(max(widths.values()) / 2 + 4, HEADROOM)
    corner = size - 2 * margin
    first = np.array(
        [*places(graph, {id: (widths[id], 2 * sizes[id] + HEADROOM) for id in sizes}, ASPECT).values()]
    )
    found = untangle(_fitted(first, corner, most=np.inf), _lines(list(sizes), links), corner)
    return dict(zip(sizes, (_fitted(found, corner, most=1.5) + margin + 1j * FOOT).tolist()))


def _fitted(centres: np.ndarray, corner: complex, most: float) -> np.ndarray:
    """Centred in a box, and stretched to fill it by no more than a factor."""

    def fit(values: np.ndarray, length: float) -> np.ndarray:
        scale = min(most, length / max(np.ptp(values), 1))
        return (values - (values.max() + values.min()) / 2) * scale + length / 2

    return fit(centres.real, corner.real) + 1j * fit(centres.imag, corner.imag)


def _lines(ids: Sequence[str], links: Sequence[Link]) -> Lines:
    """One for each pair, however many links it has."""
    groups = defaultdict(list)
    for link in links:
        groups[link.people].append(link)
    starts, ends = np.zeros((2, len(groups), len(ids)))
    lengths, pulls = np.zeros((2, len(groups)))
    for row, group in enumerate(groups.values()):
        starts[row, [ids.index(id) for id in group[0].sources]] = 1 / len(group[0].sources)
        ends[row, ids.index(group[0].target)] = 1
        words = max(text_width(link.label, LABEL_SIZE) for link in group)
        lengths[row] = max(SHORTEST_LINE, words + BESIDE_A_LABEL) + FOR_A_BEND * (len(group) - 1)
        pulls[row] = max(STYLES[link.style].pull for link in group)
    return Lines(starts, ends, lengths, pulls)


def _curves(links: Sequence[Link], centres: Mapping[str, complex]) -> list[Curve]:
    """A pair's first link is straight, and its others bend out to either side in turn."""
    earlier: Counter[frozenset[str]] = Counter()
    curves = []
    for link in links:
        number, earlier[link.people] = earlier[link.people], earlier[link.people] + 1
        side = (-1) ** number * (1 if link.sources[0] < link.target else -1)
        start = sum(centres[id] for id in link.sources) / len(link.sources)
        bend = 2 * BULGE * side * ((number + 1) // 2) / (abs(centres[link.target] - start) or 1)
        curves.append(Curve(start, centres[link.target], bend))
    return curves


def _fills(graph: Graph, network: Network) -> tuple[dict[str, str], dict[str, str]]:
    """Each character's colour, and those of the families. Without any family, communities are coloured."""
    names = {node.id: node.name for node in graph.nodes}
    fills = dict.fromkeys(names, GREY)
    families: dict[str, str] = {}
    for brood in sorted(network.broods, key=lambda brood: -len(brood.parents + brood.children)):
        members = [id for id in names if id in brood.parents + brood.children]
        if len(families) < len(COLOURS) and all(fills[id] == GREY for id in members):
            fills |= dict.fromkeys(members, COLOURS[len(families)])
            families[fills[members[0]]] = _family_name([names[id] for id in members])
    return (fills, families) if families else ({node.id: colour(node.community) for node in graph.nodes}, {})


def _family_name(names: Sequence[str]) -> str:
    """
    >>> _family_name(["Ann Reed", "Mr. Reed", "Kit"]), _family_name(["Ann Reed", "Kit"])
    ('Reed family', "Ann Reed's family")
    """
    [(surname, bearers)] = Counter(name.split()[-1] for name in names).most_common(1)
    return f"{short(surname)} family" if bearers > 1 else f"{short(names[0])}'s family"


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


def _label_link(axes: Axes, link: Link, curve: Curve, taken: list[Box]) -> None:
    """Along the line, at the freest place near its middle. In a crowd, an edge goes without."""
    style, reach = STYLES[link.style], text_width(link.label, LABEL_SIZE) / 2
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
    if not clashes or link.style != "edge":
        ink = NOTE_COLOUR if link.style == "edge" else style.colour
        write(axes, link.label, middle, size=LABEL_SIZE, rotation=angle, color=ink, **style.lettering)
        taken += letters


def _draw_link(axes: Axes, link: Link, curve: Curve, sizes: Mapping[str, float], width: float) -> None:
    style, (start, end, bend) = STYLES[link.style], curve
    is_from_two = len(link.sources) == 2
    arrow = {
        "arrowstyle": "-" if link.mutual else f"-|>,head_width={1.2 + width / 2},head_length={3.5 + width}",
        "connectionstyle": f"arc3,rad={bend}",
        "mutation_scale": 1,
        "shrinkA": 0 if is_from_two else sizes[link.sources[0]] + 1,
        "shrinkB": sizes[link.target] + 1,
        "color": style.colour,
        "linewidth": width,
        "linestyle": style.dashes,
    }
    axes.annotate("", (end.real, end.imag), (start.real, start.imag), arrowprops=arrow, zorder=2)
    if is_from_two:
        axes.scatter(start.real, start.imag, 22, style.colour, linewidths=0, zorder=3)


def _draw_legend(axes: Axes, links: Sequence[Link], families: Mapping[str, str], note: str) -> None:
    from matplotlib.lines import Line2D

    styles = [style for name, style in STYLES.items() if any(link.style == name for link in links)]
    if styles == [STYLES["edge"]]:
        styles = [STYLES["edge"]._replace(legend="events, with their leading label")]
    lines = [Line2D([], [], color=s.colour, lw=s.width, ls=s.dashes, label=s.legend) for s in styles]
    dots = [Line2D([], [], color=fill, marker="o", ls="", label=name) for fill, name in families.items()]
    for handles, height in ((dots, 15), (lines, 4)):
        if handles:
            legend = axes.legend(
                handles=handles,
                ncols=len(handles),
                loc="lower left",
                bbox_to_anchor=(4, height),
                bbox_transform=axes.transData,
                frameon=False,
                fontsize=NOTE_SIZE,
                borderpad=0,
                borderaxespad=0,
                columnspacing=1.2,
                handletextpad=0.5,
            )
            axes.add_artist(legend)
    axes.text(axes.get_xlim()[1] - 4, 5, note, size=NOTE_SIZE - 0.5, color=NOTE_COLOUR, ha="right")
