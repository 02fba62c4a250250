"""From weighed claims to a plot that holds together, each event with its evidence."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from talegraph.records.story.plot import MUTUAL_KINDS, PlotEvent
from talegraph.story.lookup import Lookup
from talegraph.story.plot.claim_features import MAIN, UNTRUE, Evidence
from talegraph.story.plot.cues import Claim

SURE_ENOUGH = 0.65  # the least confidence of an event that is shown
WORTH_TELLING = 0.15  # the least importance of one
LONGEST = 30  # events
_FORESEEN_KINDS = frozenset({"marry", "die", "kill"})
_LIKELY = 0.5
_THROES = 300  # tokens for which the dying can still act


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
    plot = _with_love_told_once([f for f in plot if f.importance >= WORTH_TELLING and not _is_backdrop(f)])
    return sorted(plot, key=lambda finding: -finding.importance)[:LONGEST]


def _best_passage(found: Evidence, until: int | None = None) -> int:
    """A scene counts double, a mere state less, and so does talk of a wedding or death that is still to come.

    Among passages that are about as good, the first is where a reader learns of the event.
    """
    worth = (found.real + found.scene) * np.where(found.states, 0.4, 1)
    if found.candidates[0].claim.kind in _FORESEEN_KINDS:
        worth[: found.turn] /= 2
    return int((worth[:until] >= 0.9 * worth[:until].max()).argmax())


def _is_backdrop(finding: Finding) -> bool:
    """A marriage that the book takes for granted from the first is a tie, and no event."""
    found = finding.evidence
    return finding.claim.kind == "marry" and found.states[finding.cited] and found.states[0]


def _contradict(one: Finding, other: Finding, weighed: dict[Claim, Finding]) -> bool:
    a, b = one.claim, other.claim
    if one.token == other.token and a.kind != b.kind:  # one word has one sense
        return {a.kind, b.kind} not in ({"kill", "die"}, {"propose", "refuse"})
    if {a.kind, b.kind} <= {"propose", "refuse"} and {a.source, a.target} == {b.source, b.target}:
        return a.kind == b.kind or a.source == b.source  # one of the two asks, and the other answers
    if a.kind == b.kind == "kill":
        return a.target == b.target
    if a.kind == b.kind == "marry":
        couples = {a.source, a.target}, {b.source, b.target}
        return bool(couples[0] & couples[1]) and not (_ends(a, b, weighed) or _ends(b, a, weighed))
    return _acts_when_dead(one, other) or _acts_when_dead(other, one)


def _ends(marriage: Claim, later: Claim, weighed: dict[Claim, Finding]) -> bool:
    """Whether death or desertion frees one of a couple to marry again."""
    one, other = marriage.source, marriage.target or ""
    lost = other if one in (later.source, later.target) else one
    endings = Claim("die", lost, None), Claim("leave", one, other), Claim("leave", other, one)
    return any(weighed[ending].confidence >= _LIKELY for ending in endings if ending in weighed)


def _acts_when_dead(death: Finding, deed: Finding) -> bool:
    kind, source, target = death.claim
    dead = {"die": source, "kill": target}.get(kind)
    actors = deed.claim[1:] if deed.claim.kind in MUTUAL_KINDS else [deed.claim.source]
    if dead is None or dead not in actors or deed.claim.kind in ("die", "fund"):  # a legacy comes after
        return False
    return death.on_stage and deed.on_stage and deed.token > death.token + _THROES


def _without_repeated_deaths(findings: list[Finding]) -> list[Finding]:
    """To be killed is to die, and matters as much."""
    plot = {finding.claim: finding for finding in findings}
    for killing in findings:
        kind, _, victim = killing.claim
        if kind == "kill" and victim and (death := plot.pop(Claim("die", victim, None), None)):
            plot[killing.claim] = replace(killing, importance=max(killing.importance, death.importance))
    return list(plot.values())


def _with_proposals(findings: list[Finding], weighed: dict[Claim, Finding]) -> list[Finding]:
    """Whoever is refused has proposed."""
    plot = {finding.claim: finding for finding in findings}
    for refusal in findings:
        kind, refuser, suitor = refusal.claim
        if kind == "refuse" and suitor:
            claim = Claim("propose", suitor, refuser)
            plot[claim] = _proposal_before(replace(refusal, claim=claim), weighed.get(claim))
    return list(plot.values())


def _proposal_before(implied: Finding, told: Finding | None) -> Finding:
    """The proposal that a refusal implies, cited where it is told no later than the refusal, if it is."""
    if told is None:
        return implied
    confidence, importance = (
        max(implied.confidence, told.confidence),
        max(implied.importance, told.importance),
    )
    if earlier := int(told.evidence.tokens.searchsorted(implied.token, "right")):
        cited = _best_passage(told.evidence, earlier)
        if told.evidence.real[cited] >= told.evidence.real.max() / 2:
            return Finding(told.claim, told.evidence, confidence, importance, cited)
    return replace(implied, confidence=confidence, importance=importance)


def _with_love_told_once(findings: list[Finding]) -> list[Finding]:
    """A love matters half as much where a proposal, a wedding or the other's love has already shown it."""
    couples, plot = set(), []
    for finding in sorted(findings, key=lambda each: (each.claim.kind == "love", -each.importance)):
        couple = frozenset(finding.claim[1:])
        told = finding.claim.kind == "love" and couple in couples
        plot.append(replace(finding, importance=finding.importance / 2) if told else finding)
        if finding.claim.kind in ("love", "propose", *MUTUAL_KINDS):
            couples.add(couple)
    return plot


def plot_events(lookup: Lookup, findings: list[Finding]) -> Iterator[PlotEvent]:
    for finding in findings:
        (kind, source, target), found = finding.claim, finding.evidence
        if kind in MUTUAL_KINDS and target and found.candidates[finding.cited].source.character == target:
            source, target = target, source  # as the sentence has them
        told = {finding.token, *found.tokens[found.real >= _LIKELY].tolist()}
        tellings = tuple(sorted({lookup.place(token)[1:] for token in told}))
        confidence, importance = round(finding.confidence, 3), round(finding.importance, 3)
        yield PlotEvent(kind, source, target, confidence, importance, *lookup.place(finding.token), tellings)
