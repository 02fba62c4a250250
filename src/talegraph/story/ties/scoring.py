"""The chance of each kind of tie and of each tone, for each pair. training/ties fits the scorers.

A linear scorer first reads the words around the pair. Then each round adds to the log odds, with two scorers:
one reads the pair, the other the evidence for one kind. Later rounds read what the round before made of this
pair and of all the others.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from talegraph.models.scorers import Scorer, load_scorer, sigmoid, softmax
from talegraph.story.ties.features.claimed import claim_features
from talegraph.story.ties.features.pairs import pair_features
from talegraph.story.ties.features.table import Columns, Pairs, swapped
from talegraph.story.ties.features.timing import closing_features
from talegraph.story.ties.features.tree import tree_features
from talegraph.story.ties.features.words import word_features
from talegraph.story.ties.kinds import KINDS, SYMMETRIC
from talegraph.story.tone.tones import TONES

FOLDER = Path(__file__).parent / "scorers"
ROUNDS = [(f"pairs-{number}", f"kinds-{number}") for number in (1, 2)]
SCORERS = ("words", *(name for names in ROUNDS for name in names))
OUTPUTS = (*KINDS, *TONES)
AVERAGED = np.array([*SYMMETRIC, *[False] * len(TONES)])  # over a pair's two rows

# What the pair's own features lend to the evidence for each kind, and to the later rounds.
_CONTEXT = (
    *("both: surname", "both: other surnames", "both: together", "gender: opposite", "book: length"),
    *("share: together", "share: together (back)"),
)
_LEAST_EARLIER = 0.03  # a less likely kind, with no evidence of its own, is left to the pair's scorer


class Described(NamedTuple):
    """The features of one round."""

    of_pairs: Columns  # by row
    of_kinds: Columns  # by cell
    cells: tuple[np.ndarray, np.ndarray]  # the rows and kinds that have evidence of their own
    odds: np.ndarray  # so far: (rows, outputs)


class Describer:
    def __init__(self, pairs: Pairs) -> None:
        self.pairs, self._claims = pairs, claim_features(pairs)
        self.words, of_words = word_features(pairs)
        self._features = pair_features(pairs) | of_words
        claimed = self._claims["claims: share"] + self._claims["claims: share (back)"]
        self._features |= _by_kind("claimed", claimed)
        self._shown = claimed + self._claims["nearby: share"] + self._claims["nearby: share (back)"] > 0
        self._shown |= self._claims["events: sum"] + self._claims["events: sum (back)"] > 0

    def first(self, by_words: np.ndarray) -> Described:
        """`by_words` has a score for each kind, and then one for warmth."""
        of_pairs = self._features | _by_kind("words", by_words) | {"words: warmth": by_words[:, -1]}
        of_kinds = self._claims | {"words: score": by_words}
        return self._described(of_pairs, of_kinds, self._shown, np.zeros((len(by_words), len(OUTPUTS))))

    def after(self, odds: np.ndarray) -> Described:
        ties, tones = chances(self.pairs, odds)
        of_pairs, of_kinds = tree_features(self.pairs, ties, tones)
        of_pairs |= {name: self._features[name] for name in _CONTEXT} | _own(ties, tones)
        of_kinds |= self._claims | _earlier(odds)
        of_kinds |= closing_features(self._features, ties)
        shown = self._shown | (ties > _LEAST_EARLIER) | (of_kinds["tree: implied"] > 0)
        return self._described(of_pairs, of_kinds, shown, odds)

    def _described(
        self, of_pairs: Columns, of_kinds: Columns, shown: np.ndarray, odds: np.ndarray
    ) -> Described:
        rows, columns = np.nonzero(shown)
        of_cells = {name: values[rows, columns] for name, values in of_kinds.items()}
        of_cells |= {name: self._features[name][rows] for name in _CONTEXT}
        of_cells |= {f"kind: {kind}": columns == column for column, kind in enumerate(KINDS)}
        return Described(of_pairs, of_cells, (rows, columns), odds)


def _earlier(odds: np.ndarray) -> Columns:
    own = sigmoid(odds)
    return {
        "tree: earlier": own,
        "tree: earlier (back)": swapped(own),
        "tree: earlier odds": odds.clip(-8, 8) / 2,
    }


def _own(ties: np.ndarray, tones: np.ndarray) -> Columns:
    """What else the two may be to each other, and how each feels."""
    names = (*OUTPUTS, *(f"{tone} (back)" for tone in TONES))
    table = 2 * np.column_stack([np.maximum(ties, swapped(ties)), tones, swapped(tones)])
    return {f"earlier: {name}": column for name, column in zip(names, table.T)}


def _by_kind(group: str, table: np.ndarray) -> Columns:
    back = swapped(table)
    features = {f"{group}: {kind}": table[:, column] for column, kind in enumerate(KINDS)}
    return features | {f"{group}: {k} (back)": back[:, c] for c, k in enumerate(KINDS) if not SYMMETRIC[c]}


def add_round(described: Described, of_pairs: Scorer, of_kinds: Scorer) -> np.ndarray:
    """The log odds after it."""
    odds = described.odds + of_pairs(described.of_pairs)
    if len(described.cells[0]):
        odds[described.cells] += of_kinds(described.of_kinds)[:, 0]
    return np.where(AVERAGED, (odds + swapped(odds)) / 2, odds)


def chances(pairs: Pairs, odds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of ties (rows, kinds) and of tones (rows, tones)."""
    return np.maximum(sigmoid(odds[:, : len(KINDS)]), pairs.entailed), softmax(odds[:, len(KINDS) :])


def score_pairs(pairs: Pairs, scorers: Mapping[str, Scorer] | None = None) -> tuple[np.ndarray, np.ndarray]:
    scorers = scorers or {name: load_scorer(FOLDER / f"{name}.scorer.json") for name in SCORERS}
    describer = Describer(pairs)
    first, *later = [[scorers[name] for name in names] for names in ROUNDS]
    odds = add_round(describer.first(scorers["words"](describer.words)), *first)
    for each in later:
        odds = add_round(describer.after(odds), *each)
    return chances(pairs, odds)
