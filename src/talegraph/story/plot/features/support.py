"""Features of how sound a claim's tellings are: named, wanted by no rival claim, and not belied later."""

from collections.abc import Mapping
from math import log1p

import numpy as np

from talegraph.records.arrays import numbered
from talegraph.records.events import NEGATED
from talegraph.story.plot.candidates import Claim, claim_of
from talegraph.story.plot.evidence import THROES, Evidence, deeds_after_death
from talegraph.story.plot.features.joined import Joined
from talegraph.story.plot.presence import Presence
from talegraph.story.rows import Tracks

_BESIDE = 8  # tokens


def support_features(
    presence: Presence, evidence: Mapping[Claim, Evidence], told: Joined
) -> dict[str, np.ndarray]:
    real, total, owner = told.real, told.total, told.owner
    victims, victim = numbered([claim.victim for claim in told.claims])
    is_fatal = np.array([bool(claim.victim) for claim in told.claims])
    named = told.named / np.array([2 if claim.target else 1 for claim in told.claims])[owner]
    clauses = map(presence.lookup.clauses.get, told.tokens.tolist())
    denied = named * [bool(clause and clause.status == NEGATED) for clause in clauses]
    deeds, seen = (
        Tracks(places, (victims, victim[owner])).after(told.tokens + THROES)
        for places in (presence.deeds, presence.on_stage)
    )
    features, dies = {}, real * is_fatal[owner]
    for name, chances in {
        "named": real * (named == 1),
        "named in part": real * named,
        "named in narration": real * named * ~told.quoted,
        "uncontested": real * _shares_of_cues(told),
        "sure": real**3,
        "not belied by deeds": dies / (1 + deeds / 2),
        "not belied on stage": dies / (1 + seen / 4),
        "named and not belied": dies * named / (1 + deeds / 2),
    }.items():
        features[f"support: {name}, best"] = 2 * told.most(chances)
        features[f"support: {name}, in all"] = np.log1p(total(chances))
    plain, afterwards = told.said * (0.3 + named), told.since(told.best)
    called_safe = {
        id_: presence.near_theme(presence.names[id_], "survival", _BESIDE).tolist() for id_ in victims
    }
    safe = Tracks(called_safe, (victims, victim))
    exits = np.array([presence.exits.get(id_, 0) for id_ in victims])[victim]
    hoped = told.unreal * plain
    return features | {
        "support: said, real against unreal": np.log((total(real * plain) + 0.3) / (total(hoped) + 0.3)),
        "support: for each candidate": np.log((total(real) + 0.02) / (told.sizes + 1)) / 2,
        "belied: deeds after the last telling": np.log1p(
            [deeds_after_death(presence, each) for each in evidence.values()]
        ),
        "belied: married before it": np.array(
            [_married_before(each, evidence) for each in evidence.values()]
        ),
        "belied: denied afterwards": 2 * np.log1p(total(denied * afterwards)),
        "belied: called safe afterwards": np.log1p(safe.after(told.tokens[told.best] + 1)),
        "belied: called safe after the exit": np.log1p(safe.after(exits + 1)),
        "belied: feared before the best": is_fatal * np.log1p(total(hoped * ~afterwards)),
    }


def _married_before(found: Evidence, evidence: Mapping[Claim, Evidence]) -> float:
    """Between husband and wife, "I never loved you" refuses no offer."""
    kind, source, target = found.claim
    marriage = evidence.get(claim_of("marry", source, target))
    if marriage is None or kind not in ("propose", "refuse"):
        return 0.0
    return log1p(marriage.real[marriage.tokens < found.tokens[found.best]].sum())


def _shares_of_cues(told: Joined) -> np.ndarray:
    """A cue more likely belongs to the claim that has more tellings elsewhere."""
    pulls = (told.real + 1e-6) * (told.total(told.real)[told.owner] - told.real + 0.3)
    _, cue = numbered([each.cue[:2] for each in told.candidates])
    return pulls / np.bincount(cue, pulls)[cue]
