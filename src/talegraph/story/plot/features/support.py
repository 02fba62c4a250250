"""Features of how sound a claim's tellings are: named, wanted by no rival claim, and not belied later."""

from collections import defaultdict
from collections.abc import Mapping
from math import log, log1p

import numpy as np

from talegraph.records.events import NEGATED
from talegraph.story.plot.candidates import Claim, claim_of
from talegraph.story.plot.evidence import THROES, Evidence, deeds_after_death
from talegraph.story.plot.presence import Presence

_BESIDE = 8  # tokens


class Support:
    def __init__(self, presence: Presence, evidence: Mapping[Claim, Evidence]) -> None:
        self.presence, self.evidence = presence, evidence
        self._pull: dict[tuple[int, str], float] = defaultdict(float)  # of all the claims on one cue
        for claim, found in evidence.items():
            for token, pull in zip(found.tokens.tolist(), _pulls(found).tolist()):
                self._pull[token, claim.kind] += pull

    def measures(self, found: Evidence) -> dict[str, float]:
        presence, (kind, _, target), real = self.presence, found.claim, found.real
        lookup, quoted = presence.lookup, presence.quoted[found.tokens]
        named = np.array([each.named(lookup) for each in found.candidates]) / (2 if target else 1)
        clauses = map(lookup.clauses.get, found.tokens.tolist())
        denied = named * [bool(clause and clause.status == NEGATED) for clause in clauses]
        share = _pulls(found) / np.array([self._pull[token, kind] for token in found.tokens.tolist()])
        victim = found.claim.victim
        deeds, seen = (
            len(places) - np.searchsorted(places, found.tokens + THROES)
            for places in (presence.deeds[victim], presence.on_stage[victim])
        )
        measures = {}
        for name, chances in {
            "named": real * (named == 1),
            "named in part": real * named,
            "named in narration": real * named * ~quoted,
            "uncontested": real * share,
            "sure": real**3,
            "not belied by deeds": bool(victim) * real / (1 + deeds / 2),
            "not belied on stage": bool(victim) * real / (1 + seen / 4),
            "named and not belied": bool(victim) * real * named / (1 + deeds / 2),
        }.items():
            measures[f"support: {name}, best"] = 2 * chances.max()
            measures[f"support: {name}, in all"] = log1p(chances.sum())
        plain = found.said * (0.3 + named)
        hoped, told = float(found.unreal @ plain), float(real @ plain)
        safe = presence.near_theme(presence.names[victim], "survival", _BESIDE)
        return measures | {
            "support: said, real against unreal": log((told + 0.3) / (hoped + 0.3)),
            "support: for each candidate": log((real.sum() + 0.02) / (len(real) + 1)) / 2,
            "belied: deeds after the last telling": log1p(deeds_after_death(presence, found)),
            "belied: married before it": self._married_before(found),
            "belied: denied afterwards": 2 * log1p(denied[found.best :].sum()),
            "belied: called safe afterwards": log1p((safe > found.tokens[found.best]).sum()),
            "belied: called safe after the exit": log1p((safe > presence.exits.get(victim, 0)).sum()),
            "belied: feared before the best": bool(victim)
            * log1p((found.unreal * plain)[: found.best].sum()),
        }

    def _married_before(self, found: Evidence) -> float:
        """Between husband and wife, "I never loved you" refuses no offer."""
        kind, source, target = found.claim
        marriage = self.evidence.get(claim_of("marry", source, target))
        if marriage is None or kind not in ("propose", "refuse"):
            return 0.0
        return log1p(marriage.real[marriage.tokens < found.tokens[found.best]].sum())


def _pulls(found: Evidence) -> np.ndarray:
    """A cue more likely belongs to the claim that has more tellings elsewhere."""
    return (found.real + 1e-6) * (found.real.sum() - found.real + 0.3)
