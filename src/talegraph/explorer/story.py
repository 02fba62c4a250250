"""Ties and main events as the page tells them: their words, their order, and which are unsure."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from talegraph.english.story.plot_wording import PLOT_PHRASES
from talegraph.explorer.columns import Table
from talegraph.records.cast import SURE
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond, Ground
from talegraph.story.interactions import Pair, pair_of


def named_ties(ties: Sequence[Bond], weights: Mapping[Pair, int]) -> list[Bond]:
    """First the ties of those who have most to do with each other. A parent's runs to the child."""
    named = [_from_the_parent(tie) for tie in ties if tie.kind]
    return sorted(named, key=lambda tie: -weights.get(pair_of(tie.source, tie.target), 0))


def story_data(plot: Sequence[PlotEvent], ties: Sequence[Bond], length: int) -> Table:
    return {
        "ties": [_tie(tie, length) for tie in ties],
        "plot": [_event(event) for event in sorted(plot, key=lambda event: event.start)],
    }


def _from_the_parent(tie: Bond) -> Bond:
    if tie.kind != "child" or not tie.converse:
        return tie
    return replace(
        tie, kind="parent", source=tie.target, target=tie.source, role=tie.converse, converse=tie.role
    )


def _belief(claim: Bond | PlotEvent) -> Table:
    return {"confidence": round(claim.confidence, 2), "sure": claim.confidence >= SURE}


def lifetime(tie: Bond, length: int) -> Table:
    """The stretch of a text of this length in which a tie holds."""
    return {"start": tie.since.start if tie.since else 0, "end": tie.until.end if tie.until else length}


def _place(ground: Ground | None) -> Table | None:
    return {"start": ground.start, "end": ground.end, "word": ground.word} if ground else None


def _tie(tie: Bond, length: int) -> Table:
    return {
        **{field: getattr(tie, field) for field in ("source", "target", "kind", "role", "converse", "basis")},
        **_belief(tie),
        **lifetime(tie, length),
        "evidence": list(map(_place, tie.evidence)),
        "since": _place(tie.since),
        "until": _place(tie.until),
    }


def _event(event: PlotEvent) -> Table:
    return {
        **{field: getattr(event, field) for field in ("kind", "source", "target", "start", "end", "reason")},
        **_belief(event),
        "words": PLOT_PHRASES[event.kind],
        "importance": round(event.importance, 3),
        "retellings": [{"start": start, "end": end} for start, end in event.tellings if start != event.start],
    }
