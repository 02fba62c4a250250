"""A comparison as a figure: above, each measure with its books and its interval; below, the telling words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import ceil
from pathlib import Path
from string import ascii_lowercase
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from talegraph.comparison.resampling import draw, fit_lines, interval
from talegraph.exports.figures.charts import saved_figure
from talegraph.exports.figures.drawing import COLOURS
from talegraph.exports.figures.lettering import short
from talegraph.records.corpus.comparison import (
    EVERY_BOOK,
    GENDERS,
    MEASURES,
    WORD_KINDS,
    BookValue,
    Comparison,
    DistinctiveWord,
    trend_step,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import SubFigure

ACROSS, MOST_GROUPS, MOST_WORDS = 4, 12, 14
INK, RULE, SMALL = "#222222", "#BBBBBB", 7
LINE = 7  # points, from one slope above a panel to the next
LOOKS = {"she": (COLOURS[1], "o"), "he": (COLOURS[0], "s"), "lead": (COLOURS[2], "^"), "all": (INK, "D")}
NAMES = {
    "she": "“she” characters",
    "he": "“he” characters",
    "lead": "Most mentioned character",
    "all": "Whole book or cast",
}


class Panel(NamedTuple):
    measure: str
    characters: Sequence[str]


def _panels(text: str) -> list[Panel]:
    return [Panel(measure, characters) for measure, *characters in map(str.split, text.split(","))]


# Where the share of "he" is the rest, it is not drawn.
OF_GENDERS = _panels(
    "mentions she, speech she, agency she, activity she he, "
    "cast she, strength she, within she he, density all"
)
OF_BOOKS = _panels(
    "mentions lead, speech lead, agency lead, speech she, "
    "dialogue all, strength lead, density all, clustering all"
)


def write_figure(comparison: Comparison, path: Path, format: str) -> None:
    groups = comparison.largest_groups(MOST_GROUPS)
    words = {kind: found for kind in WORD_KINDS if (found := _chosen_words(comparison, kind, groups))}
    row = 1.75 if comparison.trends else 0.5 + len(groups) * (0.42 if len(groups) < 4 else 0.2)
    heights = [2.9 if comparison.column is None else 2 * row + 0.5]
    heights += [0.95 + 0.125 * max(map(len, words.values()))] if words else []
    with saved_figure(path, format, comparison.generator) as figure:
        figure.set_figheight(sum(heights))
        figure.set_layout_engine("constrained")
        upper, *lower = figure.subfigures(len(heights), height_ratios=heights, squeeze=False).flat
        drawing = _Drawing(comparison, groups)
        panels = drawing.overview(upper) if comparison.column is None else drawing.grid(upper)
        for part in lower:
            part.supxlabel("Hollow marks do not pass a false discovery rate of 5%.", size=6.5)
            for axes, kind in zip(part.subplots(1, len(words), squeeze=False).flat, words):
                _draw_words(axes, words[kind], groups, max(map(len, words.values())))
                panels.append((axes, WORD_KINDS[kind]))
        for letter, (axes, title) in zip(ascii_lowercase, panels):
            room = 5 + LINE * len(GENDERS) * bool(axes.texts)
            axes.set_title(f"({letter}) {title}", loc="left", size=SMALL + 0.5, pad=room)
            axes.tick_params(labelsize=SMALL, length=2.5, width=0.6, pad=2)


class _Drawing:
    def __init__(self, comparison: Comparison, groups: Sequence[str]) -> None:
        self._comparison, self._groups = comparison, groups
        self._estimates = {(e.measure, e.characters, e.group): e for e in comparison.estimates}
        self._books: dict[tuple[str, str], list[BookValue]] = defaultdict(list)
        for book in comparison.books:
            self._books[book.measure, book.characters].append(book)
        self._chance = np.random.default_rng(0)

    def overview(self, part: SubFigure) -> list[tuple[Axes, str]]:
        """Of one group: a line for each measure."""
        axes = part.subplots()
        panels = [panel for panel in OF_GENDERS if (panel.measure, panel.characters[0]) in self._books]
        for row, (measure, characters) in enumerate(panels):
            self._strip(axes, row, measure, characters, EVERY_BOOK)
        _rows(axes, [MEASURES[panel.measure] for panel in panels])
        axes.axvline(50, color=RULE, linewidth=0.6, zorder=0)
        axes.set_xlim(-1.5, 101.5)
        axes.set_xlabel("Percent", size=SMALL)
        self._legend(part, panels)
        return [(axes, f"Measures of {sum(self._comparison.groups.values()):,} books")]

    def grid(self, part: SubFigure) -> list[tuple[Axes, str]]:
        comparison = self._comparison
        panels, is_trend = OF_GENDERS if comparison.by_pronouns else OF_BOOKS, bool(comparison.trends)
        grid = part.subplots(2, ACROSS, sharex=is_trend, sharey=not is_trend, gridspec_kw={"wspace": 0.07})
        for axes, (measure, characters) in zip(grid.flat, panels):
            if is_trend:
                self._trends(axes, measure, characters)
            else:
                for row, group in enumerate(self._groups):
                    self._strip(axes, row, measure, characters, group)
                _rows(axes, [f"{short(group)} ({comparison.groups[group]:,})" for group in self._groups])
            self._scale(axes, "y" if is_trend else "x", is_share=characters == ["she"])
        name = (comparison.column or "").replace("_", " ").capitalize()
        for axes in grid[-1]:
            axes.set_xlabel(name if is_trend else "Percent", size=SMALL)
        largest = f", the {len(self._groups)} largest groups" * (len(self._groups) < len(comparison.groups))
        if is_trend:
            for axes in grid[:, 0]:
                axes.set_ylabel("Percent", size=SMALL)
        else:
            part.supylabel(f"{name} (books){largest}", size=SMALL)
        self._legend(part, panels)
        return [(axes, MEASURES[panel.measure]) for axes, panel in zip(grid.flat, panels)]

    def _scale(self, axes: Axes, along: Literal["x", "y"], *, is_share: bool) -> None:
        """The shares of "she" have one scale, with a line at parity."""
        axes.locator_params(axis=along, nbins=4, steps=[1, 2, 2.5, 5, 10])
        low, high = (0, 100) if is_share else getattr(axes, f"get_{along}lim")()
        margin = 0.04 * (high - low)
        axes.set(**{f"{along}lim": (max(low, 0) - margin, min(high, 100) + margin)})
        if is_share:
            (axes.axvline if along == "x" else axes.axhline)(50, color=RULE, linewidth=0.6, zorder=0)

    def _dots(self, axes: Axes, across: np.ndarray, up: np.ndarray, characters: str) -> None:
        colour, marker = LOOKS[characters]
        if len(across) < 2:  # it is the mean
            return
        crowding = max(1, len(across) / 30) ** 0.3
        axes.scatter(across, up, 6 / crowding, colour, marker=marker, alpha=0.35 / crowding, linewidths=0)

    def _strip(self, axes: Axes, row: int, measure: str, sides: Sequence[str], group: str) -> None:
        for number, characters in enumerate(sides):
            if (estimate := self._estimates.get((measure, characters, group))) is None:
                continue
            level, (colour, marker) = row + 0.4 * (number - (len(sides) - 1) / 2), LOOKS[characters]
            values = np.array(
                [book.value for book in self._books[measure, characters] if book.group == group]
            )
            self._dots(
                axes,
                100 * values,
                level + self._chance.uniform(-0.22, 0.22, len(values)) / len(sides),
                characters,
            )
            if estimate.low is not None and estimate.high is not None:
                axes.hlines(level, 100 * estimate.low, 100 * estimate.high, colour, linewidth=1.3)
            axes.plot(100 * estimate.mean, level, marker, color=colour, markersize=4.5, mec="white", mew=0.5)

    def _trends(self, axes: Axes, measure: str, sides: Sequence[str]) -> None:
        step, slopes = trend_step(self._comparison), []
        trends = {trend.characters: trend for trend in self._comparison.trends if trend.measure == measure}
        for characters in sides:
            books, colour = self._books[measure, characters], LOOKS[characters][0]
            x, y = np.array([b.value_of_column for b in books]), 100 * np.array([b.value for b in books])
            self._dots(axes, x, y, characters)
            if (trend := trends.get(characters)) is None:
                continue
            grid = np.linspace(x.min(), x.max(), 30)
            intercepts, rises = fit_lines(x, y[:, None], draw(len(x), self._chance))
            lines = intercepts + rises * grid
            axes.plot(
                grid, lines[0], color=colour, linewidth=1.2, linestyle="--" if characters == "he" else "-"
            )
            words = f"{100 * step * trend.slope:+z.1f}"
            if trend.low is not None and trend.high is not None:
                band = np.array([interval(each, len(x) - 1) for each in lines.T], float)
                axes.fill_between(grid, *band.T, color=colour, alpha=0.13, linewidth=0)
                words += f" [{100 * step * trend.low:z.1f}, {100 * step * trend.high:z.1f}]"
            slopes.append((words.replace("-", "−"), colour))
        for number, (words, colour) in enumerate(reversed(slopes)):
            above = 0, 2 + LINE * number
            axes.annotate(
                words, (0, 1), above, "axes fraction", "offset points", size=6, color=colour, va="bottom"
            )
        axes.locator_params(axis="x", nbins=3)

    def _legend(self, part: SubFigure, panels: Sequence[Panel]) -> None:
        from matplotlib.lines import Line2D

        comparison = self._comparison
        shown = [name for name in LOOKS if any(name in panel.characters for panel in panels)]
        handles = [
            Line2D([], [], color=LOOKS[n][0], marker=LOOKS[n][1], markersize=4, linewidth=1.2) for n in shown
        ]
        marks = "Large marks: means, with 95% intervals"
        if comparison.trends:
            step = trend_step(comparison)
            marks = f"Lines: least squares, with slopes per {step:,g} units and 95% intervals"
        network = f"Networks: {comparison.network} among the top {comparison.top} characters"
        part.legend(
            handles,
            [NAMES[name] for name in shown],
            title=f"Small marks: books. {marks}. {network}.",
            title_fontsize=6.5,
            loc="outside upper center",
            ncols=len(shown),
            frameon=False,
            fontsize=SMALL,
        )


def _rows(axes: Axes, labels: Sequence[str], room: int = 0) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(max(len(labels), room, 1) - 0.45, -0.55)
    axes.spines["left"].set_visible(False)
    for row in range(0, len(labels), 2):
        axes.axhspan(row - 0.5, row + 0.5, color="#F3F3F3", linewidth=0, zorder=-1)
    axes.tick_params(axis="y", left=False)


def _chosen_words(comparison: Comparison, kind: str, groups: Sequence[str]) -> list[DistinctiveWord]:
    """The surest of each side. Those of "she" and "he" are from all the books together."""
    sides = [
        words
        for (group, _), words in comparison.telling_words(kind).items()
        if (
            group == EVERY_BOOK if comparison.by_pronouns and len(comparison.groups) != 1 else group in groups
        )
    ]
    each = max(1, MOST_WORDS // max(2, len(sides)))
    return [word for words in sides for word in sorted(words[:each], key=lambda word: -word.ratio)]


def _draw_words(axes: Axes, words: Sequence[DistinctiveWord], groups: Sequence[str], room: int) -> None:
    """With two sides, the first has the right half and the second the left."""
    by_gender = words[0].characters in GENDERS
    sides = list(GENDERS if by_gender else groups)
    is_pair = len(sides) == 2

    def side_of(word: DistinctiveWord) -> int:
        return sides.index(word.characters if by_gender else word.group)

    def sign(word: DistinctiveWord) -> int:
        return -1 if is_pair and side_of(word) else 1

    words = sorted(words, key=lambda word: -(word.ratio ** sign(word))) if is_pair else words
    for row, word in enumerate(words):
        colour, marker = LOOKS[word.characters]
        ratio, low, high = sign(word) * np.log2(
            [each or word.ratio for each in (word.ratio, word.low, word.high)]
        )
        axes.hlines(row, low, high, colour, linewidth=1)
        axes.plot(
            ratio, row, marker, color=colour, markersize=3.5, mfc=colour if word.is_sure else "white", mew=0.8
        )
    _rows(
        axes, [short(word.word) if is_pair else f"{short(word.group)}: {word.word}" for word in words], room
    )
    axes.axvline(0, color=RULE, linewidth=0.6, zorder=0)
    if is_pair:
        reach = max(map(abs, axes.get_xlim()))
        axes.set_xlim(-reach, reach)
    low, high = axes.get_xlim()
    step = max(1, ceil((high - low) / 6))
    axes.set_xticks(range(step * ceil(low / step), int(high) + 1, step))
    axes.xaxis.set_major_formatter(lambda power, _: f"{2 ** abs(power):.0f}")
    label = (
        f"← {short(sides[1])}    Ratio of rates    {short(sides[0])} →" if is_pair else "Ratio to the rest"
    )
    axes.set_xlabel(label, size=SMALL)
