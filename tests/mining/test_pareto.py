import random
from itertools import product

import numpy as np
import pytest

from benchmarks.miner import read_context
from talegraph.mining.clusters.concepts import closed_sets
from talegraph.mining.clusters.context import Context, volume
from talegraph.mining.clusters.pareto import crowding, fronts, pareto_front


def random_points(seed):
    chance = random.Random(seed)
    return [(chance.randrange(12), chance.randrange(12)) for _ in range(60)]


@pytest.mark.parametrize("seed", range(5))
def test_sorting_and_crowding_agree_with_pymoo(seed):
    sorting = pytest.importorskip("pymoo.util.nds.non_dominated_sorting")
    metrics = pytest.importorskip("pymoo.operators.survival.rank_and_crowding.metrics")
    points = random_points(seed)
    theirs = sorting.NonDominatedSorting().do(-np.array(points, float))
    assert [sorted(front) for front in fronts(points)] == [sorted(front) for front in theirs]
    for front in fronts(points):
        distinct = sorted({points[position] for position in front})
        if len(distinct) > 2:
            assert crowding(distinct) == pytest.approx(
                metrics.calc_crowding_distance(np.array(distinct, float))
            )


@pytest.mark.parametrize("seed", range(3))
def test_the_front_of_a_small_context_is_the_true_one(seed):
    chance = random.Random(seed)
    context = Context.of(row for row in product("abcd", "abc", "abc") if chance.random() < 0.55)
    boxes = product(*(range(1, 1 << len(names)) for names in context.elements))
    points = list({(volume(box), context.density(box)) for box in boxes})
    found = pareto_front(context, closed_sets(context).boxes, generations=15)
    assert [solution[:2] for solution in found] == sorted(points[best] for best in fronts(points)[0])


def test_the_front_of_the_film_context(shared):
    imdb = read_context(shared / "data" / "fca" / "polyadic" / "imdb.tsv")
    front = pareto_front(imdb, closed_sets(imdb).boxes, seed=99)
    for density, size in ((1, 24), (0.8, 48), (0.5, 126)):
        assert max(found.volume for found in front if found.density >= density) >= size
