"""From weighed claims to a plot that holds together, each event with its evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from talegraph.records.story.plot import FATAL_KINDS, MUTUAL_KINDS, PlotEvent
from talegraph.story.lookup import Lookup
from talegraph.story.plot.candidates import Claim
from talegraph.story.plot.evidence import THROES, Evidence
from talegraph.story.plot.features.claims import BACKGROUND, MAIN, UNTRUE

# An event is shown when its expected gain is positive. A main event gains 1.
MINOR_GAIN = 0.15
BACKGROUND_COST = 0.6  # an old marriage is a tie, and no event
FALSE_COST = 0.85
# A false death or marriage is grave. A false love is common, and a book has many true ones to tell.
FALSE_COSTS = {"marry": 1.1, "die": 1.1, "kill": 1.1, "love": 1.7}
WORTH_TELLING = 0.15  # the least importance
LONGEST = 30  # events
_STEPS = {"marry": 0, "elope": 0, "propose": 1, "love": 2}  # of a courtship, counted back from its end
_POSSIBLE, _LIKELY = 0.2, 0.5
_STALENESS, _SCENE = 0.4, 1500  # for each good telling that is so many tokens earlier


@dataclass(frozen=True, eq=False)
class Finding:
    claim: Claim
    evidence: Evidence
    confidence: float
    importance: float
    background: float  # the chance that it is true from before the story opens
    worth: np.ndarray  # of citing each candidate
    cited: int  # into the evidence

    @property
    def token(self) -> int:
        return int(self.evidence.tokens[self.cited])

    @property
    def on_stage(self) -> bool:
        """Whether the cited passage is the scene where it happens."""
        return bool(self.evidence.scene[self.cited] >= _LIKELY)

    @property
    def is_said(self) -> bool:
        """Whether the cited sentence itself gives the parties."""
        return bool(self.evidence.said[self.cited])

    def gain(self, caution: float) -> float:
        cost = caution * FALSE_COSTS.get(self.claim.kind, FALSE_COST)
        minor = self.confidence - self.importance - self.background
        loss = cost * (1 - self.confidence) + BACKGROUND_COST * self.background
        return self.importance + MINOR_GAIN * minor - loss


def may_be_shown(chances: np.ndarray) -> bool:
    """On its own or because another event implies it."""
    return bool(1 - chances[UNTRUE] >= _POSSIBLE)


def confidence_and_importance(chances: np.ndarray) -> tuple[float, float]:
    return 1 - float(chances[UNTRUE]), float(chances[MAIN])


def finding_of(found: Evidence, chances: np.ndarray, worth: np.ndarray) -> Finding:
    """An event is placed by its citation, so a telling is worth less for those that came long before it."""
    long_before = found.tokens.searchsorted(found.tokens - _SCENE)
    earlier = np.append([0], (worth.clip(0) ** 2).cumsum())[long_before]
    worth = np.where(worth > 0, worth / (1 + _STALENESS * earlier), worth)
    background = float(chances[BACKGROUND])
    return Finding(
        found.claim, found, *confidence_and_importance(chances), background, worth, int(worth.argmax())
    )


def decide(findings: Sequence[Finding], caution: float = 1.0) -> list[Finding]:
    """The most important first. Of two findings that cannot both be so, the surer stays."""
    weighed = {finding.claim: finding for finding in findings}
    kept: list[Finding] = []
    for finding in sorted(findings, key=lambda finding: -finding.confidence):
        if finding.gain(caution) > 0 and not any(_contradict(finding, other, weighed) for other in kept):
            kept.append(finding)
    plot = _with_proposals(_without_repeated_deaths(kept), weighed)
    plot = _with_courtships_told_once([f for f in plot if f.importance >= WORTH_TELLING])
    return sorted(plot, key=lambda finding: -finding.importance)[:LONGEST]


def _contradict(one: Finding, other: Finding, weighed: dict[Claim, Finding]) -> bool:
    a, b = one.claim, other.claim
    if one.token == other.token and a.kind != b.kind:  # one word has one sense
        return {a.kind, b.kind} not in (FATAL_KINDS, {"propose", "refuse"})
    if one.token == other.token and not (one.is_said and other.is_said):  # and one choice of parties
        return True
    if {a.kind, b.kind} <= {"propose", "refuse"} and {a.source, a.target} == {b.source, b.target}:
        return a.kind == b.kind or a.source == b.source  # one of the two asks, and the other answers
    if a.kind == b.kind == "kill":
        return a.target == b.target
    if a.kind == b.kind == "marry":
        couples = {a.source, a.target}, {b.source, b.target}
        return bool(couples[0] & couples[1]) and not (
            _ends(one, other, weighed) or _ends(other, one, weighed)
        )
    return _acts_when_dead(one, other) or _acts_when_dead(other, one)


def _ends(marriage: Finding, later: Finding, weighed: dict[Claim, Finding]) -> bool:
    """Whether death or desertion frees one of a couple before their next marriage."""
    one, other = marriage.claim.source, marriage.claim.target or ""
    lost = other if one in later.claim[1:] else one
    claims = Claim("die", lost, None), Claim("leave", one, other), Claim("leave", other, one)
    endings = (weighed[claim] for claim in claims if claim in weighed)
    return any(each.confidence >= _LIKELY and each.token <= later.token for each in endings)


def _acts_when_dead(death: Finding, deed: Finding) -> bool:
    actors = deed.claim[1:] if deed.claim.kind in MUTUAL_KINDS else [deed.claim.source]
    if death.claim.victim not in actors or deed.claim.kind in ("die", "fund"):  # a legacy comes after
        return False
    return death.on_stage and deed.on_stage and deed.token > death.token + THROES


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
        cited = int(told.worth[:earlier].argmax())
        if told.worth[cited] > 0:
            return replace(told, confidence=confidence, importance=importance, cited=cited)
    return replace(implied, confidence=confidence, importance=importance)


def _with_courtships_told_once(findings: list[Finding]) -> list[Finding]:
    """A love or an accepted proposal matters half as much for each later step of the couple's that is shown.

    So does the lesser of two loves that are returned.
    """
    claims, plot = {finding.claim for finding in findings}, []
    steps: Counter[frozenset[str | None]] = Counter()
    for finding in sorted(findings, key=lambda each: (_STEPS.get(each.claim.kind, 0), -each.importance)):
        kind, source, target = finding.claim
        couple, refused = frozenset((source, target)), Claim("refuse", target or "", source) in claims
        if kind == "love" or (kind == "propose" and not refused):
            finding = replace(finding, importance=finding.importance / 2 ** steps[couple])
        steps[couple] += kind in _STEPS
        plot.append(finding)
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
