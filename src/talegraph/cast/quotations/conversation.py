"""A conversation as a hidden Markov chain whose state is the pair (speaker, addressee).

From one turn to the next the pair swaps (a reply), stays, or takes in someone who is present. Every turn is
then judged on all the clues before and after it, by the forward-backward algorithm. The conversations of a
book advance side by side in one array, so the number of NumPy calls depends only on the longest.
"""

import numpy as np

# The ways in which (A to B) can be followed, in the order of the last axis of `moves`.
MOVES = ("B to A", "A to B", "B to C", "C to A", "A to C", "C to B", "C to D")


def posteriors(starts: np.ndarray, moves: np.ndarray, presence: np.ndarray, clues: np.ndarray) -> np.ndarray:
    """The probability of each (speaker, addressee) at each turn, as (turns, seats, seats).

    starts: the first turn of each conversation. moves: (turns, 7), the chance of each way into the turn.
    presence: (turns, seats), the chance that a newcomer is the one in that seat; seat 0 is the unnamed.
    clues: (turns, seats, seats), the likelihood of the turn's own clues for each pair.
    """
    turns, seats = presence.shape
    distinct = 1 - np.eye(seats)
    distinct[0, 0] = 1
    clues = clues * distinct
    lengths = np.diff(starts, append=turns)
    steps = [starts[lengths > step] + step for step in range(1, int(lengths.max()))]

    forward, backward = np.empty_like(clues), np.ones_like(clues)
    forward[starts] = _normalise(clues[starts] * presence[starts, :, None] * presence[starts, None, :])
    for now in steps:
        forward[now] = _normalise(clues[now] * _advance(forward[now - 1], moves[now], presence[now]))
    for now in reversed(steps):
        backward[now - 1] = _normalise(_retreat(backward[now] * clues[now], moves[now], presence[now]))
    return _normalise(forward * backward)


def _normalise(pairs: np.ndarray) -> np.ndarray:
    return pairs / pairs.sum(axis=(1, 2), keepdims=True)


def _advance(pairs: np.ndarray, moves: np.ndarray, presence: np.ndarray) -> np.ndarray:
    reply, same, b_to_c, c_to_a, a_to_c, c_to_b, fresh = moves.T[:, :, None]
    a, b = pairs.sum(axis=2), pairs.sum(axis=1)
    speaks = b_to_c * b + a_to_c * a + fresh * presence
    hears = c_to_a * a + c_to_b * b
    kept = reply[:, None] * pairs.transpose(0, 2, 1) + same[:, None] * pairs
    return kept + speaks[:, :, None] * presence[:, None, :] + presence[:, :, None] * hears[:, None, :]


def _retreat(pairs: np.ndarray, moves: np.ndarray, presence: np.ndarray) -> np.ndarray:
    reply, same, b_to_c, c_to_a, a_to_c, c_to_b, fresh = moves.T[:, :, None]
    speaks, hears = (pairs * presence[:, None, :]).sum(axis=2), (pairs * presence[:, :, None]).sum(axis=1)
    a = c_to_a * hears + a_to_c * speaks + fresh * (speaks * presence).sum(axis=1, keepdims=True)
    b = b_to_c * speaks + c_to_b * hears
    return reply[:, None] * pairs.transpose(0, 2, 1) + same[:, None] * pairs + a[:, :, None] + b[:, None, :]
