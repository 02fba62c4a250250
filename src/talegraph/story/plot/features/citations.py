"""Features of a telling beside the others of its event: how well would it show that event to a reader?"""

from collections.abc import Sequence

import numpy as np

from talegraph.records.story.plot import PLOT_KINDS
from talegraph.story.plot.evidence import Evidence
from talegraph.story.plot.features.joined import Joined
from talegraph.story.plot.presence import Presence
from talegraph.story.rows import log_odds, one_hot

# The classes of the scorer of citations, and what each is worth. A sentence about something else misleads.
GRADES = {"wrong": -1.0, "unreal": 0.0, "taken for granted": 0.6, "told": 1.0, "scene": 2.0}
_SCENE = 600  # tokens either way


def worth_citing(chances: np.ndarray) -> np.ndarray:
    return chances @ np.array(list(GRADES.values()))


def describe_citations(presence: Presence, evidence: Sequence[Evidence]) -> dict[str, np.ndarray]:
    """A row for each candidate of each."""
    told, all_tokens = Joined(presence, evidence), presence.lookup.tokens
    tokens, real, owner = told.tokens, told.real, told.owner
    lengths = np.diff(all_tokens.sentence_starts, append=len(all_tokens))
    keys = (owner << 32) + tokens
    starts, ends = keys.searchsorted(keys - _SCENE), keys.searchsorted(keys + _SCENE)
    so_far, hoped = (np.append([0], each.cumsum(dtype=float)) for each in (real, told.unreal))
    before = so_far[starts] - so_far[told.starts][owner]
    exits = np.array([presence.exits.get(claim.victim, 0) if claim.victim else -1 for claim in told.claims])
    since_exit = (tokens - exits[owner]) * (exits[owner] >= 0)
    return one_hot("kind", [each.claim.kind for each in told.candidates], PLOT_KINDS) | {
        "telling: real": log_odds(real),
        "telling: a scene": log_odds(told.scene / (real + 1e-6)),
        "telling: unreal": log_odds(told.unreal),
        "telling: against the best": real / (real[told.best][owner] + 0.01),
        "cue: a state": told.states,
        "cue: in speech": told.quoted,
        "cue: real to the reader": all_tokens.realis[tokens] / 255,
        "parties: said": told.said,
        "parties: named": told.named,
        "sentence: length": np.log(lengths[all_tokens.sentence_starts.searchsorted(tokens, "right") - 1]),
        "before it: tellings": np.log1p(before),
        "before it: share of the tellings": before / (told.total(real)[owner] + 0.01),
        "around it: tellings": np.log1p((so_far[ends] - so_far[starts] - real).clip(0)),
        "after it: unreal tellings": np.log1p(hoped[told.starts + told.sizes][owner] - hoped[ends]),
        "turn: before it": ~told.since(told.turn),
        "exit: long after it": np.log1p(since_exit.clip(0)) / 3,
        "exit: long before it": np.log1p((-since_exit).clip(0)) / 3,
    }
