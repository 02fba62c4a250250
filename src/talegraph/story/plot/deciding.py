"""From weighed claims to a plot that holds together, each event with its evidence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from talegraph.records.plot import MUTUAL_KINDS, PlotEvent
from talegraph.story.lookup import Lookup
from talegraph.story.plot.claim_features import MAIN, UNTRUE, Evidence
from talegraph.story.plot.cues import Claim

SURE_ENOUGH = 0.6  # the least confidence of an event that is shown
LONGEST = 30  # events
_LIKELY = 0.5


@dataclass(frozen=True, eq=False)
class Finding:
    claim: Claim
    evidence: Evidence
    confidence: float
    importance: float
    cited: int  # into the evidence

    @property
    def token(self) -> int:
        return int(self.evidence.tokens[self.cited])

    @property
    def on_stage(self) -> bool:
        """Whether the cited passage is the scene where it happens."""
        return bool(self.evidence.scene[self.cited] >= _LIKELY)


def decide(evidence: dict[Claim, Evidence], chances: np.ndarray, least: float = SURE_ENOUGH) -> list[Finding]:
    """The most important first. Of two findings that cannot both be so, the surer stays."""
    weighed = {
        claim: Finding(claim, found, 1 - row[UNTRUE], row[MAIN], _best_passage(found))
        for (claim, found), row in zip(evidence.items(), chances.tolist())
    }
    kept: list[Finding] = []
    for finding in sorted(weighed.values(), key=lambda finding: -finding.confidence):
        if finding.confidence >= least and not any(_contradict(finding, other, weighed) for other in kept):
            kept.append(finding)
    plot = _with_proposals(_without_repeated_deaths(kept), weighed)
    return sorted(plot, key=lambda finding: -finding.importance)[:LONGEST]


def _best_passage(found: Evidence, until: int | None = None) -> int:
    """A scene counts double. Among passages that are about as good, the first is where a reader learns it."""
    worth = ((found.real + found.scene) * found.directness)[:until]
    return int((worth >= 0.9 * worth.max()).argmax())


def _contradict(one: Finding, other: Finding, weighed: dict[Claim, Finding]) -> bool:
    a, b = one.claim, other.claim
    if one.token == other.token and a.kind != b.kind:  # one word has one sense
        return {a.kind, b.kind} not in ({"kill", "die"}, {"propose", "refuse"})
    if a.kind == b.kind == "kill":
        return a.target == b.target
    if a.kind == b.kind == "marry":
        couples = {a.source, a.target}, {b.source, b.target}
        return bool(couples[0] & couples[1]) and not (_ends(a, b, weighed) or _ends(b, a, weighed))
    return _acts_when_dead(one, other) or _acts_when_dead(other, one)


def _ends(marriage: Claim, later: Claim, weighed: dict[Claim, Finding]) -> bool:
    """Whether death or desertion frees one of a couple to marry again."""
    (lost,) = {marriage.source, marriage.target} - {later.source, later.target}
    (freed,) = {marriage.source, marriage.target} - {lost}
    assert lost and freed
    endings = Claim("die", lost, None), Claim("leave", lost, freed), Claim("leave", freed, lost)
    return any(weighed[ending].confidence >= _LIKELY for ending in endings if ending in weighed)


def _acts_when_dead(death: Finding, deed: Finding) -> bool:
    kind, source, target = death.claim
    dead = {"die": source, "kill": target}.get(kind)
    actors = deed.claim[1:] if deed.claim.kind in MUTUAL_KINDS else [deed.claim.source]
    if dead is None or dead not in actors or deed.claim.kind in ("die", "fund"):  # a legacy comes after
        return False
    return death.on_stage and deed.on_stage and deed.token > death.token


def _without_repeated_deaths(findings: list[Finding]) -> list[Finding]:
    """To be killed is to die, and matters as much."""
    deaths = {f.claim.source: f.importance for f in findings if f.claim.kind == "die"}
    victims = {f.claim.target for f in findings if f.claim.kind == "kill"}
    return [
        replace(f, importance=max(f.importance, deaths.get(f.claim.target or "", 0)))
        if f.claim.kind == "kill"
        else f
        for f in findings
        if not (f.claim.kind == "die" and f.claim.source in victims)
    ]


def _with_proposals(findings: list[Finding], weighed: dict[Claim, Finding]) -> list[Finding]:
    """Whoever is refused has proposed, and no later than that."""
    plot = {finding.claim: finding for finding in findings}
    for refusal in findings:
        if refusal.claim.kind == "refuse" and refusal.claim.target:
            claim = Claim("propose", refusal.claim.target, refusal.claim.source)
            proposal = replace(refusal, claim=claim)
            if told := weighed.get(claim):
                if earlier := int(told.evidence.tokens.searchsorted(refusal.token, "right")):
                    cited = _best_passage(told.evidence, earlier)
                    if told.evidence.real[cited] >= told.evidence.real.max() / 2:
                        proposal = replace(told, cited=cited)
                confidence, importance = (
                    max(getattr(f, n) for f in (told, refusal)) for n in ("confidence", "importance")
                )
                proposal = replace(proposal, confidence=confidence, importance=importance)
            plot[claim] = proposal
    return list(plot.values())


def plot_events(lookup: Lookup, findings: list[Finding]) -> Iterator[PlotEvent]:
    for finding in findings:
        (kind, source, target), found = finding.claim, finding.evidence
        if kind in MUTUAL_KINDS and target and found.candidates[finding.cited].source.character == target:
            source, target = target, source  # as the sentence has them
        told = {finding.token, *found.tokens[found.real >= _LIKELY].tolist()}
        tellings = tuple(sorted({lookup.place(token)[1:] for token in told}))
        confidence, importance = round(finding.confidence, 3), round(finding.importance, 3)
        yield PlotEvent(kind, source, target, confidence, importance, *lookup.place(finding.token), tellings)
