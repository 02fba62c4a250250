from itertools import combinations
from math import dist

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.network.layout import layout

PEOPLE = st.integers(0, 59).map(str)
SIZES = st.tuples(st.floats(5, 300), st.floats(5, 60))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(SIZES, max_size=60), st.dictionaries(st.tuples(PEOPLE, PEOPLE), st.integers(1, 900), max_size=80)
)
def test_no_two_names_overlap(sizes, weights):
    boxes = {str(number): size for number, size in enumerate(sizes)}
    places = layout(boxes, weights)
    assert places.keys() == boxes.keys()
    assert layout(boxes, weights) == places
    for a, b in combinations(boxes, 2):
        assert any(abs(places[a][i] - places[b][i]) >= (boxes[a][i] + boxes[b][i]) / 2 - 1e-6 for i in (0, 1))


def test_the_guests_of_a_large_party_all_find_room():
    boxes = {str(number): (80, 20) for number in range(300)}
    places = layout(boxes, {("0", guest): 1 for guest in list(boxes)[1:]})
    assert len(set(places.values())) == 300
    assert max(dist(place, (0, 0)) for place in places.values()) < 1500


def test_a_crowd_of_thousands_has_no_overlap():
    boxes = {str(number): (60 + number % 40, 20) for number in range(2000)}
    places = np.array(list(layout(boxes, {(str(n // 9), str(n)): 1 for n in range(1, 2000)}).values()))
    sizes = np.array(list(boxes.values()))
    overlaps = (np.abs(places[:, None] - places) < (sizes[:, None] + sizes) / 2 - 1e-6).all(axis=2)
    assert overlaps.sum() == len(boxes)  # each with itself


def test_a_household_stays_together():
    weights = {pair: 9 for house in ("abc", "xyz") for pair in combinations(house, 2)} | {("c", "x"): 1}
    places = layout(dict.fromkeys("axbycz", (40, 20)), weights)
    assert dist(places["a"], places["b"]) < dist(places["a"], places["y"])
