"""Values that several formats write alike."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from talegraph.records.analysis import Analysis
from talegraph.records.events import Relation
from talegraph.records.signatures import GENERATOR
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond


@lru_cache(1 << 10)  # a novel's mentions have a hundred confidences among them
def rounded(chance: float) -> float:
    return round(float(chance), 3)


def generator(analyses: Iterable[Analysis]) -> str:
    """What made the results, to be cited: "talegraph 0.1.0, models 3fa85f64"."""
    versions = dict.fromkeys(analysis.versions for analysis in analyses)
    names = (
        f"{GENERATOR} {each.talegraph}".strip() + (f", models {each.models}" if each.models else "")
        for each in versions
    )
    return "; ".join(names) or GENERATOR


def _number(chapter_index: int | None) -> int | None:
    return None if chapter_index is None else chapter_index + 1


def plot_fields(event: PlotEvent) -> dict[str, Any]:
    return {
        "kind": event.kind,
        "source": event.source,
        "target": event.target,
        "confidence": rounded(event.confidence),
        "importance": rounded(event.importance),
        "chapter": _number(event.chapter),
        "start": event.start,
        "end": event.end,
    }


def tie_fields(tie: Bond) -> dict[str, Any]:
    """`since` and `until` are the positions of the sentences in which it begins and ends."""
    return {
        "source": tie.source,
        "target": tie.target,
        "kind": tie.kind,
        "role": tie.role,
        "converse": tie.converse,
        "category": tie.category,
        "tone": tie.tone,
        "confidence": rounded(tie.confidence),
        "chapter": _number(tie.evidence[0].chapter),
        "start": tie.start,
        "end": tie.end,
        "since": tie.since and tie.since.start,
        "until": tie.until and tie.until.start,
    }


def relation_fields(relation: Relation) -> dict[str, Any]:
    return {
        "source": relation.source,
        "target": relation.target,
        "verb": relation.verb,
        "phrase": relation.phrase,
        "label": relation.label,
        "supersense": relation.supersense,
        "synset": relation.synset,
        "asserted": relation.asserted,
        "status": relation.status,
        "speaker": relation.speaker,
        "chapter": _number(relation.chapter),
        "start": relation.start,
        "end": relation.end,
        "confidence": rounded(relation.confidence),
        "significance": rounded(relation.significance),
    }
