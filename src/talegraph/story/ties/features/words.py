"""The mean vector of the words that a pair shares, that pass between them and that surround each."""

import numpy as np

from talegraph.story.ties.evidence.cues import OF_ONE
from talegraph.story.ties.evidence.vocabulary import WARMTH, word_vectors
from talegraph.story.ties.features.table import Columns, Pairs, either_way, swapped

_FEW_WORDS = 40  # added to the weight of a sum, so that the mean of a few words stays small
_SCALE, _WARMTH_SCALE = 30, 4  # which bring the features near to 1


def word_features(pairs: Pairs) -> tuple[Columns, Columns]:
    """All the numbers, for a linear scorer; and the few that a pair's scorer reads itself."""
    tables = {channel: _means(pairs, channel) for channel in pairs.books[0].words}
    alike = {f"alike: {channel}": _cosines(tables[channel]) for channel in ("is", "says")}
    tables |= {f"{channel} (back)": swapped(table) for channel, table in tables.items() if channel != "with"}
    felt = {f"warmth of words: {name}": table[:, WARMTH].sum(1) for name, table in tables.items()}
    numbers = {f"{name}: {n}": column for name, t in tables.items() for n, column in enumerate(t.T, 1)}
    return numbers, alike | felt


def _means(pairs: Pairs, channel: str) -> np.ndarray:
    rows, sums = len(pairs.row), np.zeros((len(pairs.slot) + 1, len(word_vectors()[1])), np.float32)
    for keys, vectors in (each.words[channel] for each in pairs.books):
        sums[[pairs.slot.get(key, -1) for key in keys]] += vectors
    sums = sums[rows + pairs.source] if channel in OF_ONE else either_way(channel, sums[:rows])
    means = _SCALE * sums[:, :-1] / (sums[:, -1:] + _FEW_WORDS)
    means[:, WARMTH] *= _WARMTH_SCALE
    return means


def _cosines(table: np.ndarray) -> np.ndarray:
    """Between each row and its pair's other row. Short vectors come out near to 0."""
    units = table / (np.linalg.norm(table, axis=1, keepdims=True) + 1)
    return (units * swapped(units)).sum(1)
