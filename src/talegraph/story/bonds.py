"""The stage that finds a document's ties and tones."""

from collections.abc import Sequence

from talegraph.records.analysis import Analysis
from talegraph.records.plot import PlotEvent
from talegraph.records.ties import Bond
from talegraph.story.observing import observe
from talegraph.story.ties.deciding import decide_bonds


def find_bonds(analysis: Analysis, plot: Sequence[PlotEvent]) -> tuple[Bond, ...]:
    """A pair's bonds stand together, its main one first."""
    return find_series_bonds([(analysis, plot)])[0]


def find_series_bonds(books: Sequence[tuple[Analysis, Sequence[PlotEvent]]]) -> list[tuple[Bond, ...]]:
    """Decided over all the books together. Each gets those that it shows, with its own sentences."""
    return decide_bonds([observe(analysis, plot=plot) for analysis, plot in books])
