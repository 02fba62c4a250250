from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.miner import read_context
from talegraph.mining.clusters.concepts import closed_sets
from talegraph.mining.clusters.context import Context, members, prime_clusters
from talegraph.mining.clusters.hierarchy import parents

CITIES = Context.of(
    map(
        str.split,
        "warsaw found school, warsaw found museum, chicago found school, chicago found museum, "
        "oslo found school, oslo close port".split(", "),
    )
)


@st.composite
def contexts(draw):
    sides = draw(st.lists(st.sampled_from(["a", "ab", "abc"]), min_size=1, max_size=4))
    rows = list(product(*sides))
    kept = draw(st.lists(st.booleans(), min_size=len(rows), max_size=len(rows)).filter(any))
    return Context.of(row for row, keep in zip(rows, kept) if keep)


def by_brute_force(context, min_sizes):
    cells = set(context.cells)
    subsets = [range(1 << len(names)) for names in context.elements]
    full = {box for box in product(*subsets) if cells.issuperset(product(*map(members, box)))}

    def can_grow(box):
        return any(
            (*box[:d], box[d] | 1 << element, *box[d + 1 :]) in full
            for d, names in enumerate(context.elements)
            for element in range(len(names))
            if not box[d] >> element & 1
        )

    return [b for b in full if not can_grow(b) and all(s.bit_count() >= n for s, n in zip(b, min_sizes))]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(contexts(), st.lists(st.sampled_from([1, 1, 0, 2]), min_size=4, max_size=4))
def test_the_miner_agrees_with_brute_force(context, sizes):
    sizes = sizes[: context.arity]
    found = closed_sets(context, min_sizes=sizes)
    assert found.complete
    assert sorted(found.boxes) == sorted(by_brute_force(context, sizes))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(contexts(), st.data())
def test_density_is_the_share_of_a_box_that_holds(context, data):
    box = tuple(data.draw(st.integers(1, (1 << len(names)) - 1)) for names in context.elements)
    holding = [cell in context.cells for cell in product(*map(members, box))]
    assert context.density(box) == sum(holding) / len(holding)


def test_a_cluster_with_more_cities_is_the_parent():
    boxes = sorted(closed_sets(CITIES, min_sizes=(2,)).boxes)
    assert [CITIES.names(box) for box in boxes] == [
        (("chicago", "warsaw"), ("found",), ("museum", "school")),
        (("chicago", "oslo", "warsaw"), ("found",), ("school",)),
    ]
    assert parents(boxes) == [(1,), ()]


def test_a_grandparent_is_not_a_parent():
    assert parents([(0b1,), (0b11,), (0b101,), (0b111,)]) == [(1, 2), (3,), (3,), ()]


def test_an_exploding_context_stops_at_the_limit_and_says_so():
    all_but_the_diagonal = Context.of((str(i), str(j)) for i in range(40) for j in range(40) if i != j)
    found = closed_sets(all_but_the_diagonal, limit=500)
    assert (len(found.boxes), found.complete) == (500, False)


def test_an_empty_context_has_no_clusters():
    assert closed_sets(Context.of([])) == ([], True)


@pytest.mark.parametrize(
    ("name", "concepts", "non_empty"),
    [
        ("planets_en", 12, 10),
        ("livingbeings_en", 19, 18),
        ("driveconcepts_en", 24, 22),
        ("animals_en", 35, 33),
        ("tealady", 65, 63),
        ("music_en", 163, 161),
        ("seasoningplanner_de", 532, 530),
    ],
)
def test_published_concept_counts(shared, name, concepts, non_empty):
    context = read_context(shared / "data" / "fca" / "dyadic" / f"{name}.cxt")
    assert len(closed_sets(context, min_sizes=(0, 0)).boxes) == concepts
    assert len(closed_sets(context).boxes) == non_empty


@pytest.mark.parametrize(
    ("name", "non_empty", "with_two_objects"),
    [
        ("imdb", 665, 415),
        ("squad-lemmas", 10012, 92),
        ("squad-noun-classes", 3877, 642),
        ("squad-all-classes", 6190, 3260),
        ("squad-verb-noun", 17907, 1212),
    ],
)
def test_counts_of_other_miners(shared, name, non_empty, with_two_objects):
    context = read_context(shared / "data" / "fca" / "polyadic" / f"{name}.tsv")
    assert len(closed_sets(context).boxes) == non_empty
    assert len(closed_sets(context, min_sizes=(2,)).boxes) == with_two_objects


def test_the_published_number_of_prime_clusters(shared):
    assert len(prime_clusters(read_context(shared / "data" / "fca" / "polyadic" / "imdb.tsv"))) == 1274
