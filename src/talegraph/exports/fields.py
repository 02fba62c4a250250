"""Values that several formats write alike."""

from collections.abc import Iterable
from typing import Any

from talegraph.records.analysis import Analysis
from talegraph.records.events import Relation
from talegraph.records.signatures import GENERATOR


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
        "chapter": None if relation.chapter is None else relation.chapter + 1,
        "start": relation.start,
        "end": relation.end,
        "confidence": rounded(relation.confidence),
        "significance": rounded(relation.significance),
    }
