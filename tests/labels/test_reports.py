import numpy as np

from talegraph.labels.paper.funnel import funnel
from talegraph.labels.paper.groups import group_sentences, spherical_k_means
from talegraph.labels.paper.verb_table import verbs_by_label, verbs_by_supersense


def story(*triplets):
    return "\n".join("{}/NNP/nsubj {}/VBD/root {}/NNP/obj".format(*triplet.split()) for triplet in triplets)


def test_each_filter_of_the_funnel_drops_its_sentence(analyse):
    text = """Ann/NNP/nsubj left/VBD/root
    Ann/NNP/nsubj and/CC/cc>Tom Tom/NNP/conj>Ann left/VBD/root
    Ann/NNP/nsubj saw/VBD/root Ann/NNP/obj
    Ann/NNP/nsubj saw/VBD/root Tom/NNP/obj
    Ann/NNP/nsubj saw/VBD/root Tom/NNP/obj again/RB/advmod
    Tom/NNP/ccomp , said/VBD/root Ann/NNP/nsubj
    Tom/NNP/vocative , Ned/NNP/nsubj left/VBD/root
    She/PRP/nsubj thanked/VBD/root Ned/NNP/obj"""
    steps = funnel([analyse(text, pronouns={"She": ("Ann", 1)})])
    assert [step.before for step in steps] == [8, 6, 5, 4, 3, 2, 1, 2]
    assert [step.after for step in steps] == [8, 7, 6, 5, 4, 3, 2, 3]


def test_table_2_gathers_verbs_and_triplets(analyse):
    relations = analyse(
        story("Ann scolded Tom", "Ann scolded Tom", "Ned rebuked Ann", "Tom adored Ann")
    ).relations
    assert [(row.supersense, row.verbs) for row in verbs_by_supersense(relations)] == [
        ("communication", (("scold", 2), ("rebuke", 1))),
        ("emotion", (("adore", 1),)),
    ]
    first = verbs_by_label(relations)[0]
    assert (first.label, first.triplets) == ("scold", (("Ann", "Tom", 2), ("Ned", "Ann", 1)))


def test_k_means_goes_by_direction_and_makes_no_empty_groups():
    angles = np.array([0, 0.1, 0.2, 1.5, 1.6])
    groups, _ = spherical_k_means(np.c_[np.cos(angles), np.sin(angles)], 2)
    assert (groups == groups[0]).tolist() == [True, True, True, False, False]
    assert set(spherical_k_means(np.eye(2)[[0, 0, 1]], 50)[0]) == {0, 1}


def test_sentences_are_grouped_by_what_is_done(analyse, needs_sbert):
    analysis = analyse(
        story("Ann kissed Tom", "Ned kissed Eve", "Eve hugged Ned", "Ann robbed Tom", "Ned robbed Eve")
    )
    groups = group_sentences([analysis], 2)
    assert [(group.size, group.verb, group.sentence) for group in groups] == [
        (3, "kiss", "Ann kissed Tom"),
        (2, "rob", "Ann robbed Tom"),
    ]
