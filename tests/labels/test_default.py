import pytest

from talegraph.english.verbs.retellings import retellings
from talegraph.english.wordnet.synsets import synset_named
from talegraph.errors import UnknownNameError


def relations(analyse, *verbs):
    return analyse("\n".join(f"Ann/NNP/nsubj {verb}/VBD/root Tom/NNP/obj" for verb in verbs)).relations


def labels(analyse, *verbs):
    return [relation.label for relation in relations(analyse, *verbs)]


def test_like_verbs_share_a_plain_label(analyse):
    assert labels(analyse, "scolded", "rebuked", "detested", "loathed") == ["scold"] * 2 + ["hate"] * 2


def test_a_verb_with_no_retelling_stays(analyse):
    assert labels(analyse, "bribed", "envied", "glorped") == ["bribe", "envy", "glorp"]


def test_a_verb_gives_way_only_in_the_sense_of_its_label(analyse):
    story = "Ann/NNP/nsubj struck/VBD/root/verb.{} Tom/NNP/obj"
    (blow,), (impression,) = (analyse(story.format(sense)).relations for sense in ("contact", "emotion"))
    assert (blow.label, blow.supersense) == ("hit", "contact")
    assert (impression.label, impression.synset) == ("strike", "affect.v.05")


def test_a_phrasal_verb_is_its_own_entry(analyse):
    story = "Maud/NNP/nsubj let/VBD/root/verb.emotion Colin/NNP/obj down/RP/compound:prt"
    (relation,) = analyse(story).relations
    assert (relation.verb, relation.label, relation.synset) == ("let", "disappoint", "disappoint.v.01")


@pytest.mark.parametrize(
    ("noun", "label", "synset"), [("kiss", "kiss", "snog.v.01"), ("chance", "give a chance to", "")]
)
def test_a_light_verb_is_labelled_by_its_noun_only_where_that_reads_true(analyse, noun, label, synset):
    story = f"Tom/NNP/nsubj gave/VBD/root Ann/NNP/iobj a/DT/det>{noun} {noun}/NN/obj/noun.act"
    (relation,) = analyse(story).relations
    assert (relation.label, relation.synset) == (label, synset)


def test_a_label_keeps_its_preposition(analyse):
    line = "Ann/NNP/nsubj {}/VBD/root/verb.motion {}/IN/case>Tom Tom/NNP/obl"
    story = "\n".join([line.format("hurried", "to"), line.format("walked", "with")])
    assert [relation.label for relation in analyse(story).relations] == ["go to", "go with"]


def test_every_label_is_its_own_retelling_and_names_a_real_synset():
    for label, name in set(retellings().values()):
        assert retellings()[label] == (label, name)
        assert not name or synset_named(name).name == name


def test_what_a_reader_would_retell_outweighs_many_looks(analyse):
    marrying, helping, seeing = (each.significance for each in relations(analyse, "married", "helped", "saw"))
    assert marrying > helping > seeing
    assert marrying > 20 * seeing


def test_an_ungraded_verb_is_weighed_as_its_kind_is(analyse):
    massacring, ogling = (each.significance for each in relations(analyse, "massacred", "ogled"))
    assert massacring > 3 * ogling


def test_an_unknown_method_is_named(analyse):
    with pytest.raises(UnknownNameError, match="default or paper"):
        analyse("Ann/NNP/nsubj left/VBD/root", method="best")
