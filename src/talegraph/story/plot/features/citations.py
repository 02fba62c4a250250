"""Features of a telling beside the others of its event: how well would it show that event to a reader?"""

from collections.abc import Sequence

import numpy as np

from talegraph.records.story.plot import PLOT_KINDS
from talegraph.story.plot.evidence import Evidence
from talegraph.story.plot.features.rows import log_odds, one_hot
from talegraph.story.plot.presence import Presence

# The classes of the scorer of citations, and what each is worth. A sentence about something else misleads.
GRADES = {"wrong": -1.0, "unreal": 0.0, "taken for granted": 0.6, "told": 1.0, "scene": 2.0}
_SCENE = 600  # tokens either way


def worth_citing(chances: np.ndarray) -> np.ndarray:
    return chances @ np.array(list(GRADES.values()))


def describe_citations(presence: Presence, evidence: Sequence[Evidence]) -> dict[str, np.ndarray]:
    """A row for each candidate of each."""
    parts = [_measures(presence, found) for found in evidence]
    kinds = [candidate.claim.kind for found in evidence for candidate in found.candidates]
    return one_hot("kind", kinds, PLOT_KINDS) | {
        name: np.concatenate([part[name] for part in parts]) for name in parts[0]
    }


def _measures(presence: Presence, found: Evidence) -> dict[str, np.ndarray]:
    lookup, tokens, real, claim = presence.lookup, found.tokens, found.real, found.claim
    sentences = np.array([lookup.tokens.sentences[lookup.tokens.sentence_of[t]] for t in tokens.tolist()])
    starts, ends = tokens.searchsorted(tokens - _SCENE), tokens.searchsorted(tokens + _SCENE)
    told, hoped = np.append([0], real.cumsum()), np.append([0], found.unreal.cumsum())
    since_exit = (tokens - presence.exits.get(claim.victim, 0)) * bool(claim.victim)
    return {
        "telling: real": log_odds(real),
        "telling: a scene": log_odds(found.scene / (real + 1e-6)),
        "telling: unreal": log_odds(found.unreal),
        "telling: against the best": real / (real[found.best] + 0.01),
        "cue: a state": found.states,
        "cue: in speech": presence.quoted[tokens],
        "cue: real to the reader": lookup.tokens.realis[tokens] / 255,
        "parties: said": found.said,
        "parties: named": np.array([each.named(lookup) for each in found.candidates]),
        "sentence: length": np.log(sentences[:, 1] - sentences[:, 0]),
        "before it: tellings": np.log1p(told[starts]),
        "before it: share of the tellings": told[starts] / (told[-1] + 0.01),
        "around it: tellings": np.log1p((told[ends] - told[starts] - real).clip(0)),
        "after it: unreal tellings": np.log1p(hoped[-1] - hoped[ends]),
        "turn: before it": np.arange(len(tokens)) < found.turn,
        "exit: long after it": np.log1p(since_exit.clip(0)) / 3,
        "exit: long before it": np.log1p((-since_exit).clip(0)) / 3,
    }
