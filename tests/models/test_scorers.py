import numpy as np
import pytest

from talegraph.models.scorers import Scorer, load_scorer, sigmoid, stack


def test_features_are_found_by_name_and_broadcast():
    scorer = Scorer(("size: a", "colour: b"), ((np.array([[2.0], [10.0]]), np.array([1.0])),))
    features = {"colour: b": np.array([[True], [False]]), "size: a": np.array([[1, 2], [3, 4]]), "unused": 0}
    assert scorer(features)[..., 0].tolist() == [[13, 15], [7, 9]]


def test_the_reason_is_the_group_that_gains_most():
    hidden = np.array([[1.0], [1.0], [1.5]]), np.zeros(1)
    scorer = Scorer(("size: a", "size: b", "colour: c"), (hidden, (np.ones((1, 1)), np.zeros(1))))
    assert scorer.reasons(np.array([[1.0, 1, 1], [1, 0, 1]]), np.zeros((2, 3))) == ["size", "colour"]


def test_a_fitted_scorer_survives_its_file(tmp_path):
    pytest.importorskip("torch")
    from training.fitting import Settings, fit_classes, save_scorer

    table = np.random.default_rng(0).normal(5, 3, (600, 2)).astype(np.float32)
    labels = (table[:, 0] > 5) != (table[:, 1] > 5)
    fitted = fit_classes(("x: a", "x: b"), table, labels, settings=Settings(steps=400, rate=0.03, dropout=0))
    save_scorer(fitted, tmp_path / "xor.scorer.json")
    chances = sigmoid(load_scorer(tmp_path / "xor.scorer.json").apply(table))[:, 0]
    assert ((chances > 0.5) == labels).mean() > 0.95


def test_a_long_table_scores_as_it_does_when_stacked_whole():
    chance = np.random.default_rng(0)
    layers = tuple((chance.normal(size=shape), chance.normal(size=shape[1])) for shape in [(3, 8), (8, 2)])
    scorer = Scorer(("a", "b", "c"), layers)
    features = {"a": chance.normal(size=(2500, 5)), "b": chance.normal(size=(2500, 1)), "c": np.arange(5)}
    assert np.array_equal(scorer(features), scorer.apply(stack(features, scorer.names)))
