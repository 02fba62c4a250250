"""The plot: the main events that really happen in a story. docs/plot.md explains it.

Cue words propose candidates, a first scorer judges each in its passage, a second weighs all the tellings of
one event against the whole book, and what cannot both be so is settled last.
"""

from collections.abc import Sequence

from talegraph.records.analysis import Analysis
from talegraph.records.cast import Cast
from talegraph.records.document import Document
from talegraph.records.events import Event, Relation
from talegraph.records.reading import Reading
from talegraph.records.story.plot import PlotEvent
from talegraph.story.lookup import Lookup
from talegraph.story.plot.claim_features import describe_claims, gather_evidence
from talegraph.story.plot.cues import find_candidates
from talegraph.story.plot.deciding import decide, plot_events
from talegraph.story.plot.presence import Presence
from talegraph.story.plot.telling_features import describe_tellings

__all__ = ["find_plot"]


def find_plot(
    document: Document, reading: Reading, cast: Cast, events: Sequence[Event], relations: Sequence[Relation]
) -> tuple[PlotEvent, ...]:
    """The most important first."""
    lookup = Lookup(Analysis(document, reading, cast, events, tuple(relations)))
    presence = Presence(lookup)
    candidates = find_candidates(lookup, presence)
    if not candidates:
        return ()
    evidence = gather_evidence(
        candidates, describe_tellings(lookup, presence, candidates).chances("tellings")
    )
    if not evidence:
        return ()
    return tuple(plot_events(lookup, decide(evidence, describe_claims(presence, evidence).chances("claims"))))
