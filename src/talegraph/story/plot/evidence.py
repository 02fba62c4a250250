"""The tellings of one event, joined."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.english.story.plot_cues import STATE_FRAMES
from talegraph.records.story.plot import FATAL_KINDS
from talegraph.story.plot.candidates import Candidate, Claim
from talegraph.story.plot.features.tellings import SCENE, TOLD, UNREAL
from talegraph.story.plot.presence import Presence, count_after

_WORTH_WEIGHING = 0.04  # the least chance that a claim's best telling is real
_TALKED_OF = 0.3  # or else that one is a hope or a fear, for what may come about unseen
_ALIVE = 8  # deeds after a death that show it to be false, or a namesake's
THROES = 300  # tokens for which the dying can still act
_FORESEEN_KINDS = FATAL_KINDS | {"marry"}


@dataclass(frozen=True, eq=False)
class Evidence:
    """A claim's candidates, in text order, with the chances that each tells it."""

    candidates: list[Candidate]
    tokens: np.ndarray
    real: np.ndarray  # as a scene or a retelling
    scene: np.ndarray
    unreal: np.ndarray

    @property
    def claim(self) -> Claim:
        return self.candidates[0].claim

    @cached_property
    def best(self) -> int:
        return int(self.real.argmax())

    @cached_property
    def states(self) -> np.ndarray:
        """Where the words take the event for granted, as "her husband" does."""
        return np.array([each.word.frame.name in STATE_FRAMES for each in self.candidates])

    @cached_property
    def said(self) -> np.ndarray:
        """Where the sentence itself gives the parties."""
        return np.array([each.unsaid == 0 for each in self.candidates])

    @cached_property
    def turn(self) -> int:
        """The candidate at which the event stops being a prospect and starts being a fact."""
        return int(np.append([0], (self.unreal - self.real)[:-1].cumsum()).argmax())


def gather_evidence(
    presence: Presence, candidates: Sequence[Candidate], chances: np.ndarray
) -> dict[Claim, Evidence]:
    rows_of = defaultdict(list)
    for row, candidate in enumerate(candidates):
        rows_of[candidate.claim].append(row)
    tokens = np.array([candidate.token for candidate in candidates])
    real, scene, unreal = chances[:, TOLD] + chances[:, SCENE], chances[:, SCENE], chances[:, UNREAL]
    foreseen = np.array([candidate.claim.kind in _FORESEEN_KINDS for candidate in candidates], bool)
    notable = (real >= _WORTH_WEIGHING) | foreseen & (unreal >= _TALKED_OF)
    weighty = {candidates[row].claim for row in np.flatnonzero(notable).tolist()}
    joined = (
        Evidence([candidates[row] for row in rows], tokens[rows], real[rows], scene[rows], unreal[rows])
        for claim, rows in rows_of.items()
        if claim in weighty
    )
    return {found.claim: found for found in joined if deeds_after_death(presence, found) < _ALIVE}


def deeds_after_death(presence: Presence, found: Evidence) -> int:
    """How often a victim acts, by name, after the last likely telling of their death."""
    if not (victim := found.claim.victim):
        return 0
    last = int(found.tokens[found.real >= found.real[found.best] / 2][-1])
    return count_after(presence.deeds[victim], last + THROES)
