from itertools import product

import numpy as np
import pytest

from talegraph.cast.discourse.people import STRANGER
from talegraph.cast.quotations.conversation import Factors, posteriors
from talegraph.cast.quotations.speakers import allowed_pairs, same_seats


@pytest.mark.parametrize("seed", range(3))
def test_forward_backward_agrees_with_summing_every_path(seed):
    random = np.random.default_rng(seed)
    seats = np.array([[STRANGER, *random.permutation(3)[:2]] for _ in range(5)])
    moves, joins, drawn = (random.random((5, width)) for width in (7, 3, 3))
    clues = random.random((5, 3, 3)) * allowed_pairs(seats)

    def step(turn, old, new):
        s, h = seats[turn, list(new)]
        a, b = seats[turn - 1, list(old)] if old else (None, None)
        speaks, hears = joins[turn, new[0]], drawn[turn, new[1]]
        kept = [(s, h) == (b, a), (s, h) == (a, b)]
        changed = [(s == b) * hears, (h == a) * speaks, (s == a) * hears, (h == b) * speaks, speaks * hears]
        return clues[turn][new] * (moves[turn] @ np.array(kept + changed))

    expected = np.zeros((5, 3, 3))
    for turns in [0, 1, 2], [3, 4]:
        for path in product(product(range(3), repeat=2), repeat=len(turns)):
            chance = np.prod([step(*each) for each in zip(turns, [None, *path], path)])
            for turn, state in zip(turns, path):
                expected[turn][state] += chance
    found = posteriors(np.array([0, 3]), Factors(clues, moves, joins, drawn, same_seats(seats)))
    assert found == pytest.approx(expected / expected.sum(axis=(1, 2), keepdims=True))
