"""Words on a page whose unit is the point."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

POINTS_AN_INCH = 72
LONGEST_NAME = 30  # characters
NOTE_SIZE, NOTE_COLOUR = 6.5, "#444444"


def page(figure: Figure, width: float, height: float) -> Axes:
    figure.set_size_inches(width / POINTS_AN_INCH, height / POINTS_AN_INCH)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    return axes


def short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def text_width(text: str, size: float, weight: str = "normal") -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(size=size, weight=weight)
    return max(text_to_path.get_text_width_height_descent(line, font, False)[0] for line in text.split("\n"))


def write(axes: Axes, text: str, centre: complex, **style: Any) -> None:
    backing = {"boxstyle": "round,pad=0.1", "facecolor": "white", "edgecolor": "none", "alpha": 0.9}
    axes.text(centre.real, centre.imag, text, ha="center", va="center", bbox=backing, zorder=4, **style)
