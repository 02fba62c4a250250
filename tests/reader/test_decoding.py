from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.reader.decoding import LONGEST_SENTENCE, best_trees, nested_spans, sentence_starts


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 10**6), st.lists(st.integers(1, 30), min_size=1, max_size=4))
def test_any_scores_give_a_tree_with_one_root(seed, lengths):
    real = np.arange(max(lengths)) < np.array(lengths)[:, None]
    scores = np.random.default_rng(seed).normal(size=(*real.shape, max(lengths))) - 1e4 * ~real[:, None]
    for heads, length in zip(best_trees(scores, real), lengths):
        tops = np.arange(length)
        for _ in range(length):
            tops = heads[tops]
        assert heads[:length].max() < length and len(set(tops)) == 1


def test_a_cycle_is_broken_where_it_costs_least():
    scores = np.log([[[0.9, 0.05, 0.05], [0.4, 0.01, 0.59], [0.1, 0.89, 0.01]]])
    assert best_trees(scores, np.ones((1, 3), bool)).tolist() == [[0, 0, 1]]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sets(st.tuples(st.integers(0, 12), st.integers(1, 6))))
def test_kept_spans_never_cross_and_each_dropped_one_would(spans):
    def cross(a, b):
        return a[0] < b[0] < a[1] < b[1] or b[0] < a[0] < b[1] < a[1]

    offered = [(start, start + width) for start, width in sorted(spans)]
    kept = list(map(tuple, nested_spans([(start * 7 % 5, start, end) for start, end in offered]).tolist()))
    assert not any(cross(a, b) for a, b in combinations(kept, 2))
    assert all(span in kept or any(cross(span, other) for other in kept) for span in offered)


def test_an_endless_sentence_is_cut_at_its_likeliest_place():
    odds = np.full(LONGEST_SENTENCE + 50, -9.0)
    odds[120] = -1
    assert sentence_starts(odds, np.array([0])).tolist() == [0, 120]
