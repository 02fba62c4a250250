"""The speaker and the addressee of every utterance, decided for each conversation as a whole."""

import numpy as np

from talegraph.cast.discourse.beliefs import Choices
from talegraph.cast.discourse.people import EMPTY, STRANGER
from talegraph.cast.quotations.conversation import Factors, posteriors
from talegraph.cast.quotations.turns import Turns
from talegraph.models.scorers import softmax

SPEAKS, HEARS, JOINS, IS_DRAWN_IN = range(4)  # the outputs of the scorer of seats
_LEAST = 1e-6  # of a factor, so that no clue or correction can rule out every path


def allowed_pairs(seats: np.ndarray) -> np.ndarray:
    """Nobody speaks to themselves, though one stranger may to another."""
    taken, different = seats != EMPTY, seats[:, :, None] != seats[:, None]
    different[:, 0, 0] = True
    return taken[:, :, None] & taken[:, None] & different


def same_seats(seats: np.ndarray) -> np.ndarray:
    return ((seats[:, :, None] == np.roll(seats, 1, axis=0)[:, None]) & (seats != EMPTY)[:, :, None]).astype(
        np.float32
    )


def attribute(
    turns: Turns, seats: np.ndarray, scores: np.ndarray, moves: np.ndarray
) -> tuple[Choices, Choices]:
    """The speakers and the addressees, from scores (turns, seats, 4) and (turns, moves)."""
    taken = (seats != EMPTY)[:, None]
    speaks, hears, joins, drawn = (
        softmax(np.where(taken, scores.swapaxes(1, 2), -np.inf)) + _LEAST
    ).swapaxes(0, 1)
    fixed = seats == np.where(turns.fixed < 0, STRANGER, turns.fixed)[:, None]
    speaks = np.where(turns.is_fixed[:, None], fixed, speaks)
    clues = speaks[:, :, None] * hears[:, None] * allowed_pairs(seats)
    pairs = posteriors(
        turns.conversations, Factors(clues, softmax(moves) + _LEAST, joins, drawn, same_seats(seats))
    )
    return Choices(seats, pairs.sum(2)), Choices(seats, pairs.sum(1))
