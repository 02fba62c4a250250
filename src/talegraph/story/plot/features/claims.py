"""Features of a claim over the whole book: did it really happen, and does it matter?"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, partial
from math import log, log1p

import numpy as np

from talegraph.records.story.plot import MUTUAL_KINDS, PLOT_KINDS
from talegraph.story.plot.candidates import ROMANTIC_KINDS, Claim, claim_of
from talegraph.story.plot.evidence import Evidence
from talegraph.story.plot.features.courtships import Courtships
from talegraph.story.plot.features.people import (
    aftermath_measures,
    bond_measures,
    bride_measures,
    couple_measures,
    exit_measures,
    prominence_measures,
)
from talegraph.story.plot.features.rows import columns_of, log_odds, one_hot
from talegraph.story.plot.features.support import Support
from talegraph.story.plot.presence import Presence

STANDINGS = ("untrue", "background", "minor", "main")  # background: a marriage from before the story opens
UNTRUE, BACKGROUND, MINOR, MAIN = range(len(STANDINGS))

_RELATED_KINDS = (*sorted(ROMANTIC_KINDS), "kill", "attack")  # those that bear on others between two people
_COURTING = "love", "propose"
# Frames whose tellings are counted apart.
_FRAMES = (
    "engaged",
    "new-name",
    "spouse",
    "answered",
    "in-love",
    "kiss",
    "lover",
    "funeral",
    "die",
    "marriage",
)


def describe_claims(presence: Presence, evidence: Mapping[Claim, Evidence]) -> dict[str, np.ndarray]:
    """There must be a claim."""
    leaving, courtships = cache(partial(exit_measures, presence)), Courtships(presence, evidence)

    @cache
    def pair(source: str, target: str | None) -> dict[str, float]:
        return (
            bond_measures(presence, source, target)
            | prominence_measures(presence, source, target)
            | couple_measures(presence, source, target or "")
            | bride_measures(presence, source, target or "")
            | courtships.measures(source, target or "")
        )

    claims = [_in_order(presence, claim) for claim in evidence]
    kinds, found = [claim.kind for claim in claims], list(evidence.values())
    related = _Related({claim: log1p(each.real.sum()) for claim, each in evidence.items()})
    peaks, support = columns_of([_peaks(each) for each in found]), Support(presence, evidence)
    features = (
        one_hot("kind", kinds, PLOT_KINDS)
        | {"kind: romantic": np.array([kind in ROMANTIC_KINDS for kind in kinds])}
        | {name: log_odds(chances) for name, chances in peaks.items()}
        | columns_of([_telling_measures(presence, each) for each in found])
        | columns_of([support.measures(each) for each in found])
        | columns_of([_course_measures(presence, *each) for each in zip(claims, found)])
        | columns_of([pair(claim.source, claim.target) for claim in claims])
        | columns_of([leaving(claim.affected) for claim in claims])
        | columns_of([aftermath_measures(presence, c, int(e.tokens[e.best])) for c, e in zip(claims, found)])
        | columns_of([related.measures(claim) for claim in claims])
    )
    return features | _inferences(features)


def _inferences(features: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """What makes one kind likely however little it is told. Too few labels would teach it to the network."""
    refused = features["kind: refuse"] * np.minimum(features["in return: propose"], 1)
    unwed = np.exp(-features["also: marry"]) * (1 - features["courtship: matched at the close"] / 2)
    killed = features["kind: kill"] * np.minimum(features["also: target dies"], 1.5)
    wedded = features["kind: marry"] * features["courtship: matched at the close"]
    fond = 4 * features["kind: love"] * (1 - features["tellings: as in-love"])  # but never said to be in love
    return {
        "so: fond as a friend": fond * (1 - features["sex: opposite"]),
        "so: fond as kin": fond * np.minimum(features["pair: called kin"] / 2, 1),
        "so: asked": refused,
        "so: asked in vain": 2 * refused * unwed,
        "so: asked without love": 2 * refused * np.exp(-features["also: love"]),
        "so: killed by someone": killed,
        "so: killed by no other": killed * features["rivals: share of the target's"],
        "so: killed in a fight": killed * features["also: attack"],
        "so: matched": wedded,
        "so: matched in love": wedded * features["also: mutual love"],
        "so: matched and asked": wedded * (features["also: propose"] + features["in return: propose"]),
        "so: matched, and a wedding is told": wedded * features["ending: last tellings, if it is they"],
        "so: dead and gone": features["kind: die"] * np.exp(-features["ending: on stage"] / 2),
    }


def _in_order(presence: Presence, claim: Claim) -> Claim:
    """A couple's claim has them in the order of their ids, on which no feature may depend."""
    if claim.kind not in MUTUAL_KINDS or claim.target is None:
        return claim

    def rank(party: str) -> tuple[bool, int, list[int]]:
        return presence.pronouns[party] != "she", -len(presence.mentions[party]), presence.mentions[party]

    return Claim(claim.kind, *sorted((claim.source, claim.target), key=rank))


def _peaks(found: Evidence) -> dict[str, float]:
    """The chances of the likeliest tellings."""
    best, second, third, *_ = *sorted(found.real.tolist(), reverse=True), 0, 0
    return {
        "tellings: best": best,
        "tellings: second": second,
        "tellings: third": third,
        "tellings: best scene": found.scene.max(),
        "tellings: best that is no state": (found.real * ~found.states).max(),
        "tellings: best with its parties said": (found.real * found.said).max(),
    }


def _telling_measures(presence: Presence, found: Evidence) -> dict[str, float]:
    real, unreal, said, quoted = found.real, found.unreal, found.said, presence.quoted[found.tokens]
    total = float(real.sum())
    frames: dict[str, float] = defaultdict(float)
    for candidate, chance in zip(found.candidates, real.tolist()):
        frames[candidate.word.frame.name] = max(frames[candidate.word.frame.name], chance)
    return {
        "tellings: in all": log(total + 0.01),
        "tellings: candidates": log(len(real)),
        "tellings: wordings": log1p(sum(frames.values())),
        "tellings: with their parties said": log1p(said.sum()),
        "tellings: in narration": log1p(real @ ~quoted),
        "tellings: in speech": log1p(real @ quoted),
        "tellings: unreal": log1p(unreal.sum()),
        "tellings: unreal after the best": log1p(unreal[found.best + 1 :].sum()),
        "tellings: real after the best": log1p(real[found.best + 1 :].sum()),
        "tellings: share taken for granted": float(real @ found.states) / (total + 0.01),
        "tellings: share real": total / (total + unreal.sum() + 0.01),
        **{f"tellings: as {frame}": frames[frame] for frame in _FRAMES},
    }


def _course_measures(presence: Presence, claim: Claim, found: Evidence) -> dict[str, float]:
    """How the tellings lie in the book, and about the place where the affected party leaves it."""
    real, unreal, places = found.real, found.unreal, found.tokens / presence.length
    total, about = float(real.sum()) + 0.01, real + unreal
    middle, likely = float(real @ places) / total, places[real >= real[found.best] / 2]
    affected, for_granted = claim.affected, found.states & (real >= real[found.best] / 3)
    gone, late = found.tokens >= presence.exits.get(affected, 0), places >= 0.9
    if_they = real / (about + 0.02)  # the chance that a telling is real, given that it has these parties
    return {
        "tellings: for each mention": log(total) - log1p(len(presence.mentions[affected])) / 2,
        "place: mean": middle,
        "place: spread": float(real @ abs(places - middle)) / total * 4,
        "place: last telling": likely[-1],
        "place: first telling": likely[0],
        "place: last talk of it": places[about >= about.max() / 2][-1],
        "place: first taken for granted": min(places[for_granted], default=1),
        "turn: place": places[found.turn],
        "turn: real after it": log1p(real[found.turn :].sum()),
        "turn: unreal after it": log1p(unreal[found.turn :].sum()),
        "turn: unreal before it": log1p(unreal[: found.turn].sum()),
        "exit: tellings after it": log1p(real @ gone),
        "exit: tellings before it": log1p(real @ ~gone),
        "exit: candidates after it": log1p(gone.sum()),
        "ending: tellings": log1p(real @ late),
        "ending: unreal tellings": log1p(unreal @ late),
        "ending: tellings, if it is they": log1p(if_they @ late),
        "ending: last tellings, if it is they": log1p(if_they @ (places >= 0.97)),
        "ending: last unreal tellings": log1p(np.sqrt(unreal) @ (places >= 0.97)),
        "ending: best, if it is they": (if_they * (places >= 0.95)).max(),
        "exit: tellings after it, if it is they": log1p(if_they @ gone),
        "tellings: if it is they": log1p(if_they.sum()),
        "book: length": log1p(presence.length) / 2,
    }


class _Related:
    """What else is told of a claim's parties, which may support it or compete with it."""

    def __init__(self, weights: dict[Claim, float]) -> None:
        self.weights = weights
        self.by_party: dict[tuple[str, str | None], list[Claim]] = defaultdict(list)
        for claim in sorted(weights, key=weights.__getitem__, reverse=True):
            for party in filter(None, claim[1:]):
                self.by_party[claim.kind, party].append(claim)

    def _weight(self, kind: str, source: str | None, target: str | None) -> float:
        return self.weights.get(claim_of(kind, source, target), 0.0) if source else 0.0

    def _strongest_other(self, kind: str, party: str | None, claim: Claim) -> float:
        """Of the claims of a kind that pair a party with somebody else."""
        for other in self.by_party.get((kind, party), ()):
            if other[1:] not in (claim[1:], claim[:0:-1]):
                return self.weights[other]
        return 0.0

    def measures(self, claim: Claim) -> dict[str, float]:
        kind, source, target = claim
        weight, measures, shares = self._weight(*claim), {}, []
        for other in _RELATED_KINDS:
            measures[f"also: {other}"] = 0 if other == kind else self._weight(other, source, target)
            if other not in MUTUAL_KINDS:
                measures[f"in return: {other}"] = self._weight(other, target, source)
        for role, party in ("source", source), ("target", target):
            shares.append(weight / (weight + self._strongest_other(kind, party, claim) + 1e-6))
            measures[f"rivals: share of the {role}'s"] = shares[-1]
            measures[f"rivals: {role} marries another"] = self._strongest_other("marry", party, claim)
            measures[f"rivals: {role} loves another"] = self._strongest_other("love", party, claim)
            measures[f"also: {role} dies"] = 0 if kind == "die" else self._weight("die", party, None)
        killings = (c for c in self.by_party.get(("kill", source), ()) if c.target == source)
        return measures | {
            "rivals: least share": min(shares),
            "also: is killed": next((self.weights[c] for c in killings), 0.0),
            "also: courtship": sum(
                measures[f"{way}: {k}"] for way in ("also", "in return") for k in _COURTING
            ),
            "also: mutual love": min(
                self._weight("love", source, target), self._weight("love", target, source)
            ),
            "against: its reverse": 0
            if kind in MUTUAL_KINDS
            else weight - self._weight(kind, target, source),
        }
