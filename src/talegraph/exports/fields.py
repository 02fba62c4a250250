"""Values that several formats write alike."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from talegraph.records.analysis import Analysis
from talegraph.records.events import Relation
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.scenes import Place, Scene
from talegraph.records.story.ties import Bond
from talegraph.records.versions import cited


@lru_cache(1 << 10)  # a novel's mentions have a hundred confidences among them
def rounded(chance: float) -> float:
    return round(float(chance), 3)


def generator(analyses: Iterable[Analysis]) -> str:
    return cited(analysis.versions for analysis in analyses)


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
        "reason": event.reason,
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
        "basis": tie.basis,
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


def scene_fields(scene: Scene, places: Iterable[Place]) -> dict[str, Any]:
    return {
        "start": scene.start,
        "end": scene.end,
        "chapter": _number(scene.chapter),
        "characters": scene.characters,
        "mentioned": scene.mentioned,
        "place": next((place.name for place in places if place.id == scene.place), None),
        "place_id": scene.place,
        "narrator": scene.narrator,
        "confidence": rounded(scene.confidence),
        "reason": scene.reason,
    }


def place_fields(place: Place) -> dict[str, Any]:
    return {
        "id": place.id,
        "name": place.name,
        "aliases": place.aliases,
        "named": place.named,
        "mentions": len(place.mentions),
    }
