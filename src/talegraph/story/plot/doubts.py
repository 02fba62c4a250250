"""Every event that was weighed, however unlikely, for a reader to judge."""

from typing import NamedTuple

import numpy as np

from talegraph.story.lookup import Lookup
from talegraph.story.plot.deciding import confidence_and_importance
from talegraph.story.plot.presence import Presence
from talegraph.story.plot.scoring import find_evidence, is_of_the_story, rate_claims


class DoubtfulEvent(NamedTuple):
    kind: str
    source: str
    target: str | None
    confidence: float
    importance: float  # the chance that it happens and is a main event
    tokens: list[int]  # its cues, the most telling first


def doubtful_events(lookup: Lookup) -> list[DoubtfulEvent]:
    presence = Presence(lookup)
    if not (evidence := find_evidence(presence)):
        return []
    return [
        DoubtfulEvent(
            *claim,
            *confidence_and_importance(row),
            found.tokens[np.argsort(-found.real - found.scene)].tolist(),
        )
        for (claim, found), row in zip(evidence.items(), rate_claims(presence, evidence))
        if is_of_the_story(presence, claim)
    ]
