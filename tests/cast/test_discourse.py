"""The array code against the same sums done plainly."""

from types import SimpleNamespace

import numpy as np
import pytest

from talegraph.cast.discourse.beliefs import Beliefs, Choices, shortlist
from talegraph.cast.discourse.columns import Totals
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.discourse.people import EMPTY, STRANGER
from talegraph.cast.discourse.salience import Salience


@pytest.fixture(params=range(3))
def random(request):
    return np.random.default_rng(request.param)


def test_a_shortlist_has_the_first_different_entities(random):
    pool = random.integers(-1, 6, (50, 9))
    for row, found in zip(pool.tolist(), shortlist(pool, 5).tolist()):
        different = [entity for entity in dict.fromkeys(row) if entity >= 0]
        assert found == [STRANGER, *different, *[EMPTY] * 4][:5]


def test_totals_sum_by_pair_and_name_the_leader(random):
    keys, entities, weights = random.integers(-1, 4, 60), random.integers(-1, 5, 60), random.random(60)
    totals = Totals(keys, entities, weights)
    plain = np.array([[weights[(keys == k) & (entities == e)].sum() for e in range(5)] for k in range(4)])
    assert totals(np.arange(4)[:, None], np.arange(5)[None]) == pytest.approx(plain, rel=1e-5)
    assert totals.leaders(np.array([0, 1, 2, 3, 9, -1]), 1)[:, 0].tolist() == [*plain.argmax(1), -1, -1]


class Mentions(SimpleNamespace):
    def __len__(self):
        return len(self.head)


def test_salience_fades_with_distance_and_leaves_out_the_mention_itself(random):
    head, who, chance = np.sort(random.permutation(900)[:80]), random.integers(-1, 4, 81), random.random(81)
    never, subject = np.zeros(80, bool), random.random(80) < 0.5
    mentions = Mentions(
        head=head, kind=np.full(80, Kind.THIRD), spoken=never, vocative=never, subject=subject
    )
    nobody, none = Choices(np.zeros((0, 1), int), np.zeros((0, 1))), np.zeros(0, int)
    salience = Salience(mentions, Beliefs(who, chance, nobody, nobody), none, none)
    candidates = np.tile(np.arange(4), (80, 1))
    before = salience.places(candidates, head)
    features, last = (
        salience.features(candidates, head, before),
        salience.last(candidates, before, salience.latest(subject)),
    )
    for row, entity in np.ndindex(80, 4):
        own, distance = (who[:-1] == entity) & subject, head[row] - head
        for name, side, span in ("200 before", distance > 0, 200), ("25 after", distance < 0, 25):
            faded = (chance[:-1] * np.exp(-abs(distance) / span))[own & side].sum()
            found = features[f"recent mentions: subject {name}"][row, entity]
            assert found == pytest.approx(np.log1p(4 * faded), abs=1e-4)
        assert last[row, entity] == max(np.flatnonzero(own & (distance > 0)), default=-1)
