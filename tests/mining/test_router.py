import numpy as np
import pytest

from talegraph.mining.routing import gru
from talegraph.mining.routing.optimisers import OPTIMISERS
from talegraph.mining.routing.router import router_input, train_router

LESSONS = {
    ("dog", "bite", "man"): "usual",
    ("man", "bite", "dog"): "news",
    ("cat", "chase", "mouse"): "usual",
    ("mouse", "chase", "cat"): "news",
    ("new york", "elect", "mayor"): "politics",
}


def test_gradients_agree_with_finite_differences():
    chance = np.random.default_rng(0)
    weights = {name: array.astype(float) for name, array in gru.initial_weights(3, 4, chance).items()}
    inputs, classes = chance.standard_normal((4, 2, 3)), np.array([1, 3])
    _, found, d_inputs = gru.gradients(weights, inputs, classes)
    for array, gradient in [*((weights[name], found[name]) for name in weights), (inputs, d_inputs)]:
        for place in np.ndindex(array.shape):
            losses = []
            for nudge in (1e-6, -2e-6):
                array[place] += nudge
                losses.append(gru.gradients(weights, inputs, classes)[0])
            array[place] += 1e-6
            assert gradient[place] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_each_optimiser_learns_that_order_matters(optimiser):
    router = train_router(list(LESSONS), list(LESSONS.values()), optimiser=optimiser, steps=100)
    assert {ngram: router.classes[router.probabilities([ngram]).argmax()] for ngram in LESSONS} == LESSONS


def test_training_is_repeatable_and_unknown_words_favour_no_class():
    one, other = (train_router(list(LESSONS), list(LESSONS.values()), steps=5) for _ in range(2))
    assert all(np.array_equal(one.weights[name], other.weights[name]) for name in one.weights)
    assert one.probabilities([("owl", "hoot", "")]).tolist() == pytest.approx([1 / 3] * 3)


def test_a_question_without_ngrams_gives_its_first_words():
    assert router_input([], ["why", "not", "go", "now"], 3) == [("why", "not", "go")]
    assert router_input([("a", "b", "c")], ["why"], 3) == [("a", "b", "c")]
