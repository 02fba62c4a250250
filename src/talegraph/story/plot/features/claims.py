"""Features of a claim over the whole book: did it really happen, and does it matter?"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from math import log1p

import numpy as np

from talegraph.records.arrays import numbered
from talegraph.records.story.plot import MUTUAL_KINDS, PLOT_KINDS
from talegraph.story.plot.candidates import ROMANTIC_KINDS, Claim, claim_of
from talegraph.story.plot.evidence import Evidence
from talegraph.story.plot.features.courtships import Courtships
from talegraph.story.plot.features.joined import Joined
from talegraph.story.plot.features.people import (
    aftermath_measures,
    bond_measures,
    bride_measures,
    couple_measures,
    exit_measures,
    prominence_measures,
)
from talegraph.story.plot.features.support import support_features
from talegraph.story.plot.presence import Presence
from talegraph.story.rows import columns_for, columns_of, log_odds, one_hot

STANDINGS = ("untrue", "background", "minor", "main")  # background: a marriage from before the story opens
UNTRUE, BACKGROUND, MINOR, MAIN = range(len(STANDINGS))

_RELATED_KINDS = (*sorted(ROMANTIC_KINDS), "kill", "attack")  # those that bear on others between two people
_COURTING = "love", "propose"
# Frames whose tellings are counted apart.
_FRAMES = "engaged new-name spouse answered in-love kiss lover funeral die marriage".split()


def describe_claims(presence: Presence, evidence: Mapping[Claim, Evidence]) -> dict[str, np.ndarray]:
    """There must be a claim."""
    courtships = Courtships(presence, evidence)

    def pair(source: str, target: str | None) -> dict[str, float]:
        return (
            bond_measures(presence, source, target)
            | prominence_measures(presence, source, target)
            | couple_measures(presence, source, target or "")
            | bride_measures(presence, source, target or "")
            | courtships.measures(source, target or "")
        )

    claims = [_in_order(presence, claim) for claim in evidence]
    kinds, told = [claim.kind for claim in claims], Joined(presence, list(evidence.values()))
    related = _Related(dict(zip(evidence, np.log1p(told.total(told.real)).tolist())))
    features = (
        one_hot("kind", kinds, PLOT_KINDS)
        | {"kind: romantic": np.array([kind in ROMANTIC_KINDS for kind in kinds])}
        | {name: log_odds(chances) for name, chances in _peaks(told).items()}
        | _telling_features(told)
        | support_features(presence, evidence, told)
        | _course_features(presence, claims, told)
        | columns_for(pair, [claim[1:] for claim in claims])
        | columns_for(partial(exit_measures, presence), [(claim.affected,) for claim in claims])
        | columns_of(
            [aftermath_measures(presence, *each) for each in zip(claims, told.tokens[told.best].tolist())]
        )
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


def _peaks(told: Joined) -> dict[str, np.ndarray]:
    """The chances of the likeliest tellings."""
    ranked = np.append(told.real[np.lexsort((-told.real, told.owner))], [0, 0])
    best, second, third = (ranked[told.starts + rank] * (rank < told.sizes) for rank in range(3))
    return {
        "tellings: best": best,
        "tellings: second": second,
        "tellings: third": third,
        "tellings: best scene": told.most(told.scene),
        "tellings: best that is no state": told.most(told.real * ~told.states),
        "tellings: best with its parties said": told.most(told.real * told.said),
    }


def _telling_features(told: Joined) -> dict[str, np.ndarray]:
    real, unreal, total, later = told.real, told.unreal, told.total, told.since(told.best + 1)
    names, frame = numbered([*_FRAMES, *(each.word.frame.name for each in told.candidates)])
    frames = np.zeros((len(names), len(told.claims)), real.dtype)
    np.maximum.at(frames, (frame[len(_FRAMES) :], told.owner), real)
    return {
        "tellings: in all": np.log(total(real) + 0.01),
        "tellings: candidates": np.log(told.sizes),
        "tellings: wordings": np.log1p(frames.sum(0)),
        "tellings: with their parties said": np.log1p(total(told.said)),
        "tellings: in narration": np.log1p(total(real * ~told.quoted)),
        "tellings: in speech": np.log1p(total(real * told.quoted)),
        "tellings: unreal": np.log1p(total(unreal)),
        "tellings: unreal after the best": np.log1p(total(unreal * later)),
        "tellings: real after the best": np.log1p(total(real * later)),
        "tellings: share taken for granted": total(real * told.states) / (total(real) + 0.01),
        "tellings: share real": total(real) / (total(real + unreal) + 0.01),
        **{f"tellings: as {name}": best for name, best in zip(_FRAMES, frames)},
    }


def _course_features(presence: Presence, claims: Sequence[Claim], told: Joined) -> dict[str, np.ndarray]:
    """How the tellings lie in the book, and about the place where the affected party leaves it."""
    real, unreal, total, places = told.real, told.unreal, told.total, told.tokens / presence.length
    whole, about, best = total(real) + 0.01, real + unreal, real[told.best][told.owner]
    middle, likely, turned = total(real * places) / whole, real >= best / 2, told.since(told.turn)
    gone = told.tokens >= np.array([presence.exits.get(claim.affected, 0) for claim in claims])[told.owner]
    late, last = places >= 0.9, places >= 0.97
    if_they = real / (about + 0.02)  # the chance that a telling is real, given that it has these parties
    mentions = [len(presence.mentions[claim.affected]) for claim in claims]
    return {
        "tellings: for each mention": np.log(whole) - np.log1p(mentions) / 2,
        "place: mean": middle,
        "place: spread": total(real * abs(places - middle[told.owner])) / whole * 4,
        "place: last telling": told.most(places * likely),
        "place: first telling": told.least(np.where(likely, places, 1)),
        "place: last talk of it": told.most(places * (about >= told.most(about)[told.owner] / 2)),
        "place: first taken for granted": told.least(np.where(told.states & (real >= best / 3), places, 1)),
        "turn: place": places[told.turn],
        "turn: real after it": np.log1p(total(real * turned)),
        "turn: unreal after it": np.log1p(total(unreal * turned)),
        "turn: unreal before it": np.log1p(total(unreal * ~turned)),
        "exit: tellings after it": np.log1p(total(real * gone)),
        "exit: tellings before it": np.log1p(total(real * ~gone)),
        "exit: candidates after it": np.log1p(total(gone)),
        "ending: tellings": np.log1p(total(real * late)),
        "ending: unreal tellings": np.log1p(total(unreal * late)),
        "ending: tellings, if it is they": np.log1p(total(if_they * late)),
        "ending: last tellings, if it is they": np.log1p(total(if_they * last)),
        "ending: last unreal tellings": np.log1p(total(np.sqrt(unreal) * last)),
        "ending: best, if it is they": told.most(if_they * (places >= 0.95)),
        "exit: tellings after it, if it is they": np.log1p(total(if_they * gone)),
        "tellings: if it is they": np.log1p(total(if_they)),
        "book: length": np.full(len(claims), log1p(presence.length) / 2),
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
