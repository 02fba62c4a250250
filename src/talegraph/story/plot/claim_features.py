"""Features of a claim over the whole book: did it really happen, and does it matter?"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log, log1p

import numpy as np

from talegraph.english.story.plot_cues import STATE_FRAMES
from talegraph.records.story.plot import MUTUAL_KINDS
from talegraph.story.plot.cues import ROMANTIC_KINDS, Candidate, Claim, claim_of
from talegraph.story.plot.people_features import (
    aftermath_measures,
    bond_measures,
    married_names,
    prominence_measures,
)
from talegraph.story.plot.presence import Presence, count_after
from talegraph.story.plot.rows import Rows, columns_of
from talegraph.story.plot.telling_features import SCENE, TOLD, UNREAL

STANDINGS = ("untrue", "minor", "main")  # the classes of the scorer of claims
UNTRUE, MINOR, MAIN = range(len(STANDINGS))

_RELATED_KINDS = (*sorted(ROMANTIC_KINDS), "kill", "attack")  # those that bear on others between two people
_WORTH_WEIGHING = 0.04  # the least chance that a claim's best telling is real


@dataclass(frozen=True, eq=False)
class Evidence:
    """A claim's candidates, in text order, with the chances that each tells it."""

    candidates: list[Candidate]
    tokens: np.ndarray
    real: np.ndarray  # as a scene or a retelling
    scene: np.ndarray
    unreal: np.ndarray

    @property
    def best(self) -> Candidate:
        return self.candidates[int(self.real.argmax())]

    @property
    def states(self) -> np.ndarray:
        """Where the words only name a state that the event left behind, as "her husband" does."""
        return np.array([each.word.frame.name in STATE_FRAMES for each in self.candidates])

    @property
    def turn(self) -> int:
        """The candidate at which the event stops being a prospect and starts being a fact."""
        leaning = (self.unreal - self.real)[:-1]
        return int(np.append(0, leaning.cumsum()).argmax())


def gather_evidence(candidates: Sequence[Candidate], chances: np.ndarray) -> dict[Claim, Evidence]:
    """Join the tellings of each event."""
    rows_of = defaultdict(list)
    for row, candidate in enumerate(candidates):
        rows_of[candidate.claim].append(row)
    tokens = np.array([candidate.token for candidate in candidates])
    real = chances[:, TOLD] + chances[:, SCENE]
    weighty = {candidates[row].claim for row in np.flatnonzero(real >= _WORTH_WEIGHING).tolist()}
    return {
        claim: Evidence(
            [candidates[row] for row in rows], tokens[rows], real[rows], *chances[rows][:, [SCENE, UNREAL]].T
        )
        for claim, rows in rows_of.items()
        if claim in weighty
    }


def describe_claims(presence: Presence, evidence: dict[Claim, Evidence]) -> Rows:
    rivals = _Rivals(evidence)
    flags, measures = [], []
    for sorted_claim, found in evidence.items():
        claim, best = _greater_first(presence, sorted_claim), found.best
        flags.append([f"kind: {claim.kind}"])
        measures.append(
            _telling_measures(presence, found)
            | rivals.measures(claim)
            | bond_measures(presence, claim.source, claim.target)
            | prominence_measures(presence, claim.source, claim.target)
            | aftermath_measures(presence, claim, best.token)
            | _ending_measures(presence, claim, found)
            | _bride_measures(presence, claim)
        )
    return Rows(flags, columns_of(measures))


def _greater_first(presence: Presence, claim: Claim) -> Claim:
    """A couple's claim has them in the order of their ids, on which no feature may depend."""
    if claim.kind not in MUTUAL_KINDS or claim.target is None:
        return claim
    mentions = presence.mentions
    return Claim(
        claim.kind, *sorted((claim.source, claim.target), key=lambda c: (-len(mentions[c]), mentions[c]))
    )


def _log_odds(chance: float) -> float:
    return log((chance + 0.01) / (1.01 - chance)) / 2


def _telling_measures(presence: Presence, found: Evidence) -> dict[str, float]:
    real, places = found.real, found.tokens / presence.length
    ranked, total = [*sorted(real.tolist(), reverse=True), 0, 0], float(real.sum())
    best = int(real.argmax())
    quoted = presence.quoted[found.tokens]
    said = np.array(
        [
            c.source.token is not None and (not c.target or c.target.token is not None)
            for c in found.candidates
        ]
    )
    frames: dict[str, float] = defaultdict(float)
    for candidate, chance in zip(found.candidates, real.tolist()):
        frames[candidate.word.frame.name] = max(frames[candidate.word.frame.name], chance)
    middle = float(real @ places) / total
    return {
        "tellings: best": _log_odds(ranked[0]),
        "tellings: second": _log_odds(ranked[1]),
        "tellings: third": _log_odds(ranked[2]),
        "tellings: in all": log(total),
        "tellings: candidates": log(len(real)),
        "tellings: wordings": log1p(sum(frames.values())),
        "tellings: best scene": _log_odds(found.scene.max()),
        "tellings: best with its parties said": _log_odds((real * said).max()),
        "tellings: with their parties said": log1p(said.sum()),
        "tellings: in narration": log1p(real @ ~quoted),
        "tellings: in speech": log1p(real @ quoted),
        "tellings: unreal": log1p(found.unreal.sum()),
        "tellings: unreal after the best": log1p(found.unreal[best + 1 :].sum()),
        "tellings: real after the best": log1p(real[best + 1 :].sum()),
        "tellings: share real": total / (total + found.unreal.sum()),
        "place: mean": middle,
        "place: spread": float(real @ abs(places - middle)) / total * 4,
        "place: last telling": places[real >= ranked[0] / 2][-1],
        "place: first telling": places[real >= ranked[0] / 2][0],
        "book: length": log1p(presence.length) / 2,
    }


def _ending_measures(presence: Presence, claim: Claim, found: Evidence) -> dict[str, float]:
    """How the tellings lie about the place where the affected party leaves the story."""
    affected = claim.target or claim.source
    alive = sorted(presence.speeches[affected] + presence.deeds[affected])
    last = alive[len(alive) * 19 // 20] if alive else 0  # a few stray ones are misattributed
    after = found.tokens >= last
    ends = presence.length * 19 // 20
    return {
        "exit: place": last / presence.length,
        "exit: never on stage": float(not alive),
        "exit: tellings after it": log1p(found.real @ after),
        "exit: tellings before it": log1p(found.real @ ~after),
        "exit: candidates after it": log1p(after.sum()),
        "ending: affected on stage": log1p(count_after(alive, ends)),
        "ending: they talk": log1p(count_after(presence.talks.get((claim.source, affected), ()), ends)),
        "ending: candidates": log1p((found.tokens >= ends).sum()),
    }


def _bride_measures(presence: Presence, claim: Claim) -> dict[str, float]:
    """A bride's name changes."""
    parties = claim.source, claim.target or ""
    as_wife = married_names(presence, *parties)
    maiden = [token for party in parties for token in presence.as_maiden[party]]
    men = [party for party in parties if presence.pronouns.get(party) == "he"]
    namesakes = [token for man in men for token, _ in presence.wives.get(presence.surname(man), ())]
    return {
        "bride: Miss before Mrs.": log1p(sum(token < as_wife[0] for token in maiden)) if as_wife else 0,
        "bride: first called Mrs.": as_wife[0] / presence.length if as_wife else 0,
        "bride: called Miss": log1p(len(maiden)),
        "bride: last called Miss": max(maiden, default=0) / presence.length,
        "bride: a Mrs. of his name appears": min(namesakes, default=0) / presence.length,
        "bride: another bears his name": log1p(max(0, len(namesakes) - len(as_wife))),
    }


class _Rivals:
    """What else is told of a claim's parties, which may support it or compete with it."""

    def __init__(self, evidence: dict[Claim, Evidence]) -> None:
        self.weights = {claim: float(found.real.sum()) for claim, found in evidence.items()}
        self.by_party: dict[tuple[str, str | None], list[Claim]] = defaultdict(list)
        for claim in evidence:
            self.by_party[claim.kind, claim.source].append(claim)
            self.by_party[claim.kind, claim.target].append(claim)

    def _weight(self, kind: str, source: str | None, target: str | None) -> float:
        return self.weights.get(claim_of(kind, source, target), 0.0) if source else 0.0

    def _strongest_other(self, kind: str, party: str | None, claim: Claim) -> float:
        """Of the claims of a kind that pair a party with somebody else."""
        others = self.by_party.get((kind, party), ()) if party else ()
        pair = {claim.source, claim.target}
        return max((self.weights[c] for c in others if {c.source, c.target} != pair), default=0.0)

    def measures(self, claim: Claim) -> dict[str, float]:
        kind, source, target = claim
        weight = self._weight(*claim)
        measures = {}
        for other in _RELATED_KINDS:
            measures[f"also: {other}"] = 0 if other == kind else log1p(self._weight(other, source, target))
            measures[f"in return: {other}"] = log1p(self._weight(other, target, source))
        shares = []
        for role, party in ("source", source), ("target", target):
            shares.append(weight / (weight + self._strongest_other(kind, party, claim)))
            measures[f"rivals: share of the {role}'s"] = shares[-1]
            measures[f"rivals: {role} marries another"] = log1p(self._strongest_other("marry", party, claim))
            measures[f"also: {role} dies"] = 0 if kind == "die" else log1p(self._weight("die", party, None))
        return measures | {"rivals: least share": min(shares)}
