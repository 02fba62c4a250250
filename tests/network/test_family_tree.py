import random
from itertools import combinations

import pytest

from talegraph.network.family_tree import Brood, family_trees
from talegraph.records.story.ties import Bond, Ground


def kin(*lines):
    """Each is surer than the next."""
    return [
        Bond(source, target, kind, kind, "", "family", "stated", "warm", 1 - n / 100, (Ground(None, 0, 1),))
        for n, (source, kind, target) in enumerate(map(str.split, lines))
    ]


def test_parents_stand_over_their_children_and_spouses_side_by_side():
    ties = kin(
        "pa spouse ma", "pa parent ann", "bea child ma", "ann sibling cy", "bea sibling ann", "tom spouse ann"
    )
    [tree], others = family_trees(["ann", "tom", "bea", "cy", "ma", "pa"], ties)
    columns = {id_: column for id_, (column, _) in tree.places.items()}
    assert {id_ for id_, (_, row) in tree.places.items() if row == 0} == {"ma", "pa"}
    assert [(set(b.parents), set(b.children)) for b in tree.broods] == [({"ma", "pa"}, {"ann", "bea", "cy"})]
    assert abs(columns["ann"] - columns["tom"]) == abs(columns["ma"] - columns["pa"]) == 1
    assert columns["tom"] in (0, 3) and not others
    assert (columns["ma"] + columns["pa"]) / 2 == sorted(columns[id_] for id_ in ("ann", "bea", "cy"))[1]


def test_half_siblings_keep_their_own_parents():
    ties = kin(
        "pa spouse ma", "pa spouse eve", "pa parent ann", "ma parent ann", "pa parent tom", "eve parent tom"
    )
    [tree], _ = family_trees(["ann", "tom", "ma", "eve", "pa"], ties)
    assert set(tree.broods) == {Brood(("pa", "ma"), ("ann",)), Brood(("pa", "eve"), ("tom",))}
    assert sorted(["ma", "pa", "eve"], key=tree.places.get)[1] == "pa"


def test_a_tie_that_contradicts_surer_ones_is_left_out_and_distant_kin_are_named_once():
    ties = kin("ann sibling bea", "ann parent bea", "cy cousin bea", "cy cousin ann")
    [tree], [cousin] = family_trees(["ann", "bea", "cy"], ties)
    assert (tree.broods, cousin.target) == ([Brood((), ("ann", "bea"))], "ann")


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_ties_nobody_overlaps_and_children_are_a_row_down(seed):
    chance, ids = random.Random(seed), [f"p{n}" for n in range(14)]
    pairs = chance.sample(list(combinations(ids, 2)), 16)
    ties = kin(*(f"{a} {chance.choice(['parent', 'child', 'spouse', 'sibling'])} {b}" for a, b in pairs))
    for places, couples, broods in family_trees(ids, ties).trees:
        assert all(a[1] != b[1] or abs(a[0] - b[0]) > 0.98 for a, b in combinations(places.values(), 2))
        assert all(places[c][1] == places[p][1] + 1 for b in broods for p in b.parents for c in b.children)
        assert all(places[tie.source][1] == places[tie.target][1] for tie in couples)
