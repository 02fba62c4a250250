"""Figures for a paper, as wide as a page's text. SVG and PDF keep their words as text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from talegraph.errors import UnknownNameError, import_extra
from talegraph.exports.figures.drawing import colour
from talegraph.exports.figures.family_figure import draw_family
from talegraph.exports.figures.lettering import NOTE_COLOUR, NOTE_SIZE, short
from talegraph.exports.figures.network_figure import draw_network
from talegraph.exports.figures.picturing import picture_of
from talegraph.exports.graphs.records import Graph, graph_of
from talegraph.exports.selection import Selection
from talegraph.network.picture.cast_map import FAMILY_CAST
from talegraph.records.analysis import Analysis
from talegraph.records.document import Chapter, chapter_at
from talegraph.records.versions import REVIEWED

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.transforms import Bbox

WIDTH = 7.0  # inches
CHARACTERS = 15  # in a timeline
SLICES = 20  # stand in for the chapters of a text that has none
SHADES = ("#332288", "#88CCEE", "#117733", "#DDCC77", "#882255")  # not those of the communities
_HALF_BAR = 0.425
STYLE = {
    "font.size": 8,
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "talegraph",
    "pdf.fonttype": 42,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


@contextmanager
def saved_figure(path: Path, format: str, made_by: str) -> Iterator[Figure]:
    """A figure to draw on. Equal drawings give equal files."""
    style, figures = import_extra("matplotlib.style", "figures"), import_extra("matplotlib.figure", "figures")
    metadata = {
        "svg": {"Date": None, "Creator": made_by},
        "png": {"Software": made_by},
        "pdf": {"CreationDate": None, "Creator": made_by},
    }
    with style.context(["default", STYLE]):
        figure = figures.Figure(figsize=(WIDTH, 1))
        yield figure
        frame = _credit(figure, made_by) if REVIEWED in made_by else None
        figure.savefig(path, format=format, dpi=300, metadata=metadata[format], bbox_inches=frame)


def _credit(figure: Figure, made_by: str) -> Bbox:
    """Says below a figure that a language model had a part in it. Returns the frame that holds both."""
    width, height = figure.get_size_inches()
    words = f"Made by {made_by}."
    note = figure.text(0.05 / width, 0, words, va="top", size=NOTE_SIZE, color=NOTE_COLOUR, wrap=True)
    depth = note.get_window_extent().height / figure.dpi + 0.05
    return figure.bbox_inches.from_extents(0, -depth, width, height)


def write_figure(selection: Selection, path: Path, format: str) -> None:
    if selection.has_several_casts:
        raise UnknownNameError("a figure shows one cast: choose a document with `document=`")
    if not selection.top and not selection.only and selection.figure != "network":
        selection = replace(selection, top=CHARACTERS if selection.figure == "timeline" else FAMILY_CAST)
    unit, (books, chronicles) = "Chapter", next(selection.casts(), ([], []))
    is_whole = books and not selection.series and not selection.edge_filter.chapters
    if selection.figure == "timeline" and is_whole and len(books[0].document.chapters) < 2:
        from talegraph.story.observing import observe

        books, unit = [_sliced(books[0])], "Twentieth of the text"
        chronicles = [observe(books[0])]
    shown = selection.of_everyone() if selection.figure == "network" else selection
    graph = graph_of(shown, books, chronicles) if books else Graph([], [])
    with saved_figure(path, format, selection.generator) as figure:
        if not graph.nodes:
            figure.text(0.5, 0.5, "No characters were found.", ha="center")
        elif selection.figure == "network":
            draw_network(figure, graph, *picture_of(selection, graph, books, chronicles))
        elif selection.figure == "family":
            draw_family(figure, graph)
        else:
            _draw_timeline(figure, graph, unit)


def _sliced(analysis: Analysis) -> Analysis:
    length = len(analysis.document.text)
    slices = tuple(Chapter("", length * n // SLICES, length * (n + 1) // SLICES) for n in range(SLICES))
    document = replace(analysis.document, chapters=slices)
    relations = (replace(r, chapter=(chapter_at(document, r.start) or 1) - 1) for r in analysis.relations)
    return replace(analysis, document=document, relations=tuple(relations))


def _draw_timeline(figure: Figure, graph: Graph, unit: str) -> None:
    """Above, how often each character is mentioned. Below, the events between them."""
    rows = 0.24 * len(graph.nodes) + 0.1
    figure.set_figheight(rows + 2.1)
    figure.set_layout_engine("constrained")
    presence, events = figure.subplots(2, sharex=True, height_ratios=[rows, 1.2])
    most = max(max(node.by_chapter.values(), default=0) for node in graph.nodes) or 1
    for row, node in enumerate(graph.nodes):
        heights = [0.92 * count / most for count in node.by_chapter.values()]
        _bars(presence, node.by_chapter, [-row] * len(heights), heights, color=colour(node.community))
        presence.axhline(-row, color="#cccccc", linewidth=0.4, zorder=0)
    presence.set_yticks([0.3 - row for row in range(len(graph.nodes))], [short(n.name) for n in graph.nodes])
    presence.set_ylim(0.9 - len(graph.nodes), 1)
    presence.set_title(f"Mentions (the tallest bar is {most:,}; colours are communities)", loc="left", size=8)
    presence.spines[["left", "bottom"]].set_visible(False)
    presence.tick_params(length=0)
    _draw_events(events, graph)
    chapters = [chapter for node in graph.nodes for chapter in node.by_chapter] or [1]
    events.set_xlim(min(chapters) - 0.6, max(chapters) + 0.6)
    events.set_xlabel(unit)


def _bars(
    axes: Axes, places: Iterable[int], bottoms: Iterable[float], heights: Iterable[float], **look: Any
) -> None:
    """As one collection: `Axes.bar` takes seconds over a long book's."""
    from matplotlib.collections import PolyCollection

    corners = [
        [(x - _HALF_BAR, y), (x + _HALF_BAR, y), (x + _HALF_BAR, y + height), (x - _HALF_BAR, y + height)]
        for x, y, height in zip(places, bottoms, heights)
    ]
    axes.add_collection(PolyCollection(corners, linewidth=0, **look))
    axes.autoscale_view()


def _draw_events(axes: Axes, graph: Graph) -> None:
    kinds: dict[str, Counter[int]] = {}
    for edge in graph.edges:
        kinds.setdefault(edge.supersense, Counter()).update(edge.by_chapter)
    ranked = sorted(kinds.items(), key=lambda kind: -kind[1].total())
    layers = [(name, counts, shade) for (name, counts), shade in zip(ranked, SHADES)]
    if rest := ranked[len(SHADES) :]:
        layers.append(("other", sum((counts for _, counts in rest), Counter()), "#d5d5d5"))
    below: Counter[int] = Counter()
    for name, counts, shade in layers:
        bottoms = [below[chapter] for chapter in counts]
        _bars(axes, counts, bottoms, counts.values(), color=shade, label=name)
        below += counts
    axes.set_ylim(bottom=0)
    axes.set_title("Events between these characters", loc="left", size=8, pad=17)
    axes.locator_params(integer=True, min_n_ticks=1)
    axes.locator_params(axis="y", nbins=4)
    if layers:
        axes.legend(
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=len(layers),
            frameon=False,
            fontsize=7,
            handlelength=0.8,
            handletextpad=0.4,
            columnspacing=1.2,
            borderaxespad=0.2,
            borderpad=0,
        )
