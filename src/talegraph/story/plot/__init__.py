"""The plot: the main events that really happen in a story."""

from collections import defaultdict
from collections.abc import Sequence

from talegraph.records.cast import Cast
from talegraph.records.document import Document
from talegraph.records.events import Event, Relation
from talegraph.records.plot import MUTUAL_KINDS, PLOT_KINDS, PlotEvent
from talegraph.records.reading import Reading

__all__ = ["find_plot"]


def find_plot(
    document: Document, reading: Reading, cast: Cast, events: Sequence[Event], relations: Sequence[Relation]
) -> tuple[PlotEvent, ...]:
    """The most important first."""
    told = defaultdict(list)
    for relation in relations:
        if relation.asserted and relation.phrase in PLOT_KINDS and relation.phrase not in ("die", "leave"):
            pair = relation.source, relation.target
            told[relation.phrase, *(sorted(pair) if relation.phrase in MUTUAL_KINDS else pair)].append(
                relation
            )
    plot = []
    for (kind, source, target), tellings in told.items():
        best = max(tellings, key=lambda relation: relation.confidence)
        spans = tuple(sorted({(relation.start, relation.end) for relation in tellings}))
        share = len(spans) / (len(spans) + 1)
        plot.append(PlotEvent(kind, source, target, share, share, best.chapter, best.start, best.end, spans))
    return tuple(sorted(plot, key=lambda event: -event.importance))
