"""The plot: the main events that really happen in a story. docs/plot.md explains it.

Cue words propose candidates, each is judged in its passage, all the tellings of one event are weighed against
the whole book, and what cannot both be so is settled last.
"""

from talegraph.records.story.plot import PlotEvent
from talegraph.story.lookup import Lookup
from talegraph.story.plot.deciding import decide, plot_events
from talegraph.story.plot.presence import Presence
from talegraph.story.plot.scoring import find_evidence, weigh_claims

__all__ = ["find_plot"]


def find_plot(lookup: Lookup) -> tuple[PlotEvent, ...]:
    """The most important first."""
    if not lookup.analysis.cast.characters:
        return ()
    presence = Presence(lookup)
    evidence = find_evidence(presence)
    return tuple(plot_events(lookup, decide(weigh_claims(presence, evidence)))) if evidence else ()
