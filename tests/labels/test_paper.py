import numpy as np

from talegraph.labels.paper.labelling import assign_supersenses, label_by_vectors, label_cluster


def test_the_papers_worked_example():
    """It comes out when occurrences are counted and "save" occurs three times."""
    found = label_cluster("call pass share give take spend buy save save save".split())
    assert {verb: synset.name for verb, synset in found.items()} == {
        **dict.fromkeys(["save", "call", "pass", "give", "take"], "move.v.02"),
        "share": "act.v.01",
        **dict.fromkeys(["spend", "buy"], "give.v.03"),
    }


def supersenses(*occurrences):
    verbs, vectors = zip(*occurrences)
    return [name.removeprefix("verb.") for name in assign_supersenses(verbs, np.array(vectors, np.float32))]


def test_a_verb_with_one_supersense_gets_it_wherever_its_vector_lies():
    assert supersenses(("whisper", [1, 0]), ("adore", [1, 0]), ("mutter", [0, 1]))[:2] == [
        "communication",
        "emotion",
    ]


def test_a_verb_with_several_goes_by_each_occurrence_to_the_nearest():
    found = supersenses(("whisper", [1, 0]), ("adore", [0, 1]), ("curse", [1, 0.2]), ("love", [0.2, 1]))
    assert found[2:] == ["communication", "emotion"]


def test_a_verb_is_left_out_of_the_centroids():
    """Contact would win if "love", its only verb here, were counted in it."""
    assert supersenses(("love", [1, 0]), ("adore", [0.1, 1]))[0] == "emotion"


def test_an_unknown_verb_gets_the_nearest_of_all():
    assert supersenses(("glorp", [0.1, 1]), ("whisper", [1, 0]), ("adore", [0, 1]))[0] == "emotion"


def test_an_outlier_keeps_its_verb_and_has_no_synset():
    assert label_by_vectors(["whisper"], np.ones((1, 2))) == [("verb.communication", "whisper", "")]


def test_the_method_runs_from_text_to_triplets(analyse, needs_sbert):
    story = "\n".join(
        f"Ann/NNP/nsubj {verb}/VBD/root to/IN/case>Tom Tom/NNP/obl" for verb in ("whispered", "mumbled")
    )
    relations = analyse(story, method="paper").relations
    assert [(each.source, each.synset, each.target) for each in relations] == [
        ("Ann", "talk.v.02", "Tom")
    ] * 2
    assert analyse("Ann/NNP/nsubj left/VBD/root", method="paper").relations == ()
