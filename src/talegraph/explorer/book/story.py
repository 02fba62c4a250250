"""Ties and main events as the page tells them: their words, their order, and which are unsure."""

from collections.abc import Sequence

from talegraph.english.story.plot_wording import PLOT_PHRASES
from talegraph.explorer.columns import Table
from talegraph.network.picture.choosing import rivals
from talegraph.network.picture.lines import Line, lifetime, told_by
from talegraph.records.cast import SURE
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond, Ground


def story_data(plot: Sequence[PlotEvent], ties: Sequence[Bond], length: int) -> Table:
    return {
        "ties": [_tie(tie, length) for tie in ties],
        "plot": [_event(event) for event in sorted(plot, key=lambda event: event.start)],
    }


def headline_data(lines: Sequence[Line]) -> list[Table]:
    fields = "source target words kind mutual sure implied start end told".split()
    return [
        {field: getattr(line, field) for field in fields} | {"number": number, "rivals": others}
        for number, (line, others) in enumerate(zip(lines, rivals(lines)))
    ]


def _belief(claim: Bond | PlotEvent) -> Table:
    return {"confidence": round(claim.confidence, 2), "sure": claim.confidence >= SURE}


def _place(ground: Ground | None) -> Table | None:
    return {"start": ground.start, "end": ground.end, "word": ground.word} if ground else None


def _tie(tie: Bond, length: int) -> Table:
    return {
        **{field: getattr(tie, field) for field in ("source", "target", "kind", "role", "converse", "basis")},
        **_belief(tie),
        **dict(zip(("start", "end"), lifetime(tie, length))),
        "told": told_by(tie),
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
