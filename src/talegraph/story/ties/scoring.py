"""The chance of each kind of tie for each pair, and then of each tone. training/ties fits the scorers.

A tie's log odds are the sum of two scorers': one reads the pair, the other the evidence for that kind. In
the second round they also read what the round before made of all the other pairs.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Scorer, load_scorer, sigmoid, softmax, stack
from talegraph.story.ties.kind_features import claim_features
from talegraph.story.ties.kinds import KINDS, SYMMETRIC
from talegraph.story.ties.pair_features import Columns, Pairs, pair_features, swapped
from talegraph.story.ties.tree_features import tree_features

FOLDER = Path(__file__).parent / "scorers"
ROUNDS = 2
SCORERS = (*(f"{part}-{number}" for number in range(1, ROUNDS + 1) for part in ("pairs", "kinds")), "tones")

# What the pair's own features lend to the evidence for each kind.
_CONTEXT = "both: surname", "both: other surnames", "both: together", "gender: opposite", "book: length"
_LEAST_EARLIER = (
    0.03  # a kind that is less likely, and has no evidence of its own, is left to the pair's scorer
)


class Described(NamedTuple):
    """The features of one round."""

    of_pairs: Columns  # by row
    of_kinds: Columns  # by cell
    cells: tuple[np.ndarray, np.ndarray]  # the rows and kinds that have evidence of their own


class Describer:
    def __init__(self, pairs: Pairs) -> None:
        self.pairs, self._claims = pairs, claim_features(pairs)
        self._features = pair_features(pairs)
        claimed = self._claims["claims: share"] + self._claims["claims: share (back)"]
        for kind, forward, back, is_symmetric in zip(KINDS, claimed.T, swapped(claimed).T, SYMMETRIC):
            self._features[f"claimed: {kind}"] = forward
            if not is_symmetric:
                self._features[f"claimed: {kind} (back)"] = back
        self._shown = claimed + self._claims["nearby: share"] + self._claims["nearby: share (back)"] > 0

    def ties(self, earlier: np.ndarray | None) -> Described:
        of_pairs, of_kinds, shown = self._features, self._claims, self._shown
        if earlier is not None:
            more_of_pairs, more_of_kinds = tree_features(self.pairs, earlier)
            of_pairs, of_kinds = of_pairs | more_of_pairs, of_kinds | more_of_kinds
            shown = shown | (earlier > _LEAST_EARLIER) | (of_kinds["tree: implied"] > 0)
        rows, columns = np.nonzero(shown)
        of_cells = {name: values[rows, columns] for name, values in of_kinds.items()}
        of_cells |= {name: of_pairs[name][rows] for name in _CONTEXT}
        of_cells |= {f"kind: {kind}": columns == column for column, kind in enumerate(KINDS)}
        return Described(of_pairs, of_cells, (rows, columns))

    def tones(self, ties: np.ndarray) -> Columns:
        features = {name: v for name, v in self._features.items() if not name.startswith("claimed")}
        features |= {f"tie: {kind}": values for kind, values in zip(KINDS, ties.T)}
        return features | {f"tie: {kind} (back)": values for kind, values in zip(KINDS, swapped(ties).T)}


def tie_chances(described: Described, of_pairs: Scorer, of_kinds: Scorer) -> np.ndarray:
    """(rows, kinds)."""
    odds = of_pairs(described.of_pairs)
    if len(described.cells[0]):
        odds[described.cells] += of_kinds.apply(stack(described.of_kinds, of_kinds.names))[:, 0]
    return sigmoid(np.where(SYMMETRIC, (odds + swapped(odds)) / 2, odds))


def score_pairs(pairs: Pairs, scorers: Mapping[str, Scorer] | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The chances of ties (rows, kinds) and of tones (rows, tones)."""
    scorers = scorers or {name: load_scorer(FOLDER / f"{name}.scorer.json") for name in SCORERS}
    describer, ties = Describer(pairs), None
    for number in range(1, ROUNDS + 1):
        ties = tie_chances(describer.ties(ties), scorers[f"pairs-{number}"], scorers[f"kinds-{number}"])
    assert ties is not None
    return ties, softmax(scorers["tones"](describer.tones(ties)))
