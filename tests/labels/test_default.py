import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.english.wordnet.synsets import ancestors, lemmas, senses
from talegraph.errors import UnknownNameError
from talegraph.labels.default import shared_labels
from talegraph.labels.paper.hypernyms import Verb


def labels(analyse, *verbs):
    story = "\n".join(f"Ann/NNP/nsubj {verb}/VBD/root Tom/NNP/obj" for verb in verbs)
    return [relation.label for relation in analyse(story).relations]


def test_like_verbs_share_a_plain_label(analyse):
    assert (
        labels(analyse, "scolded", "criticized", "detested", "despised") == ["criticize"] * 2 + ["hate"] * 2
    )


def test_an_outlier_keeps_its_verb(analyse):
    assert labels(analyse, "rescued", "glorped") == ["rescue", "glorp"]


@pytest.mark.parametrize(
    "verbs",
    [
        ("loved", "hated"),
        ("bought", "sold"),
        ("accepted", "refused"),
        ("praised", "blamed"),
        ("admired", "envied"),
        ("informed", "deceived"),
        ("married", "deceived"),
        ("raised", "lowered"),
    ],
)
def test_opposites_are_kept_apart(analyse, verbs):
    assert len(set(labels(analyse, *verbs))) == 2


def test_the_readers_supersense_picks_the_sense(analyse):
    story = "Ann/NNP/nsubj struck/VBD/root/verb.{} Tom/NNP/obj"
    assert analyse(story.format("contact")).relations[0].supersense == "contact"
    assert analyse(story.format("emotion")).relations[0].synset == "affect.v.05"


def test_a_phrasal_verb_is_its_own_entry(analyse):
    (relation,) = analyse(
        "Maud/NNP/nsubj let/VBD/root/verb.emotion Colin/NNP/obj down/RP/compound:prt"
    ).relations
    assert (relation.verb, relation.label, relation.synset) == ("let", "let down", "disappoint.v.01")


def test_a_light_verb_is_labelled_by_its_noun(analyse):
    story = "Tom/NNP/nsubj gave/VBD/root Ann/NNP/iobj a/DT/det>kiss kiss/NN/obj/noun.act"
    assert analyse(story).relations[0].label == "kiss"


def test_a_label_of_motion_keeps_its_direction(analyse):
    line = "Ann/NNP/nsubj {}/VBD/root/verb.motion {}/IN/case>Tom Tom/NNP/obl"
    story = "\n".join([line.format("hurried", "towards"), line.format("walked", "with")])
    assert [relation.label for relation in analyse(story).relations] == ["go to", "go with"]


def test_an_unknown_method_is_named(analyse):
    with pytest.raises(UnknownNameError, match="default or paper"):
        analyse("Ann/NNP/nsubj left/VBD/root", method="best")


VERBS = [
    Verb(lemma, (sense.synset,))
    for lemma in lemmas("verb")[::3]
    for sense in senses(lemma, "verb")
    if sense.uses
]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.randoms(use_true_random=True), st.integers(2, 400))
def test_a_label_is_a_true_and_telling_hypernym_that_covers_no_antonyms(chance, size):
    found = shared_labels(chance.sample(VERBS, size))
    by_sense = {(verb.synsets[0], label) for verb, label in found.items()}
    for synset, label in by_sense:
        assert label in ancestors(synset)
        assert label.word not in ("act", "move", "be")
        assert not any((antonym, label) in by_sense for antonym in synset.antonyms)
