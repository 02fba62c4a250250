"""A conversation as a linear-chain conditional random field whose state is the pair (speaker, addressee).

From one utterance to the next the pair swaps (a reply), stays, or takes in someone who is present. Each is
then judged on all the clues before and after it, by the forward-backward algorithm. A book's conversations
advance side by side in one array, so the number of NumPy calls depends only on the longest.

`advance` uses only what NumPy and PyTorch share, since training differentiates it.
"""

from typing import NamedTuple

import numpy as np

# The ways in which (A to B) can be followed, in the order of the last axis of `moves`.
MOVES = ("B to A", "A to B", "B to C", "C to A", "A to C", "C to B", "C to D")


class Factors(NamedTuple):
    """Each has a first axis for the utterances, which have their own seats. The first is a stranger's."""

    clues: np.ndarray  # (seats, seats): for each speaker and addressee
    moves: np.ndarray  # (7,)
    joins: np.ndarray  # (seats,): for a newcomer who speaks
    is_drawn_in: np.ndarray  # (seats,): for one who is spoken to
    same: np.ndarray  # (seats, seats): 1 where a seat holds whoever had that seat at the utterance before

    def at(self, turns: np.ndarray) -> "Factors":
        return Factors(*(table[turns] for table in self))


def advance(pairs: np.ndarray, factors: Factors) -> np.ndarray:
    """From the chances of each pair at the utterance before, to their weights at this one."""
    clues, moves, joins, drawn, same = factors
    reply, stay, b_to_c, c_to_a, a_to_c, c_to_b, fresh = (moves[:, move, None] for move in range(len(MOVES)))
    carried = same @ pairs
    a, b = carried.sum(2), (same @ pairs.sum(1)[:, :, None])[:, :, 0]
    kept = carried @ same.swapaxes(1, 2)
    speaks, hears = b_to_c * b + a_to_c * a + fresh * joins, c_to_a * a + c_to_b * b
    kept = reply[:, None] * kept.swapaxes(1, 2) + stay[:, None] * kept
    return clues * (kept + speaks[:, :, None] * drawn[:, None] + joins[:, :, None] * hears[:, None])


def _retreat(pairs: np.ndarray, factors: Factors) -> np.ndarray:
    clues, moves, joins, drawn, same = factors
    reply, stay, b_to_c, c_to_a, a_to_c, c_to_b, fresh = moves.T[:, :, None]
    pairs, back = pairs * clues, same.swapaxes(1, 2)
    speaks, hears = (pairs @ drawn[:, :, None])[:, :, 0], (joins[:, None] @ pairs)[:, 0]
    a, b = (
        back @ (c_to_a * hears + a_to_c * speaks)[:, :, None],
        (b_to_c * speaks + c_to_b * hears)[:, None] @ same,
    )
    kept = back @ (reply[:, None] * pairs.swapaxes(1, 2) + stay[:, None] * pairs) @ same
    return kept + a + b + (fresh * speaks * joins).sum(1)[:, None, None]


def messages(starts: np.ndarray, factors: Factors) -> tuple[np.ndarray, np.ndarray]:
    """For each utterance: the chances of the pairs at the one before, and what later ones say of its own."""
    lengths = np.diff(starts, append=len(factors.clues))
    steps = [starts[lengths > step] + step for step in range(1, int(lengths.max()))]
    earlier, later = np.zeros_like(factors.clues), np.ones_like(factors.clues)
    for now in steps:
        earlier[now] = _normalise(advance(earlier[now - 1], factors.at(now - 1)))
    for now in reversed(steps):
        later[now - 1] = _normalise(_retreat(later[now], factors.at(now)))
    return earlier, later


def posteriors(starts: np.ndarray, factors: Factors) -> np.ndarray:
    """The probability of each (speaker, addressee) at each utterance. `starts` are conversations' first."""
    earlier, later = messages(starts, factors)
    return _normalise(advance(earlier, factors) * later)


def _normalise(pairs: np.ndarray) -> np.ndarray:
    return pairs / pairs.sum(axis=(1, 2), keepdims=True)
