"""Every event that was weighed, however unlikely, for a reader to judge."""

from typing import NamedTuple

import numpy as np

from talegraph.story.lookup import Lookup
from talegraph.story.plot.claim_features import MAIN, UNTRUE, describe_claims, gather_evidence
from talegraph.story.plot.cues import find_candidates
from talegraph.story.plot.presence import Presence
from talegraph.story.plot.telling_features import describe_tellings


class DoubtfulEvent(NamedTuple):
    kind: str
    source: str
    target: str | None
    confidence: float
    importance: float  # the chance that it happens and is a main event
    tokens: list[int]  # its cues, the most telling first


def doubtful_events(lookup: Lookup) -> list[DoubtfulEvent]:
    presence = Presence(lookup)
    if not (candidates := find_candidates(lookup, presence)):
        return []
    evidence = gather_evidence(
        candidates, describe_tellings(lookup, presence, candidates).chances("tellings")
    )
    chances = describe_claims(presence, evidence).chances("claims").tolist() if evidence else []
    return [
        DoubtfulEvent(
            *claim, 1 - row[UNTRUE], row[MAIN], found.tokens[np.argsort(-found.real - found.scene)].tolist()
        )
        for (claim, found), row in zip(evidence.items(), chances)
    ]
