from dataclasses import replace

import pytest
import tales

from talegraph.story.lookup import Lookup
from talegraph.story.profiles.phrases import phrases_by_character

FRIEND = "friend/NN/root/noun.person"


def phrases(analysis):
    found = phrases_by_character(Lookup(analysis))
    return [(who, each.kind, each.words) for who, own in found.items() for each in own]


@pytest.mark.parametrize(
    ("parse", "kind", "words"),
    [
        (
            f"Ada/NNP/nsubj was/VBD/cop my=Ben/PRP$/nmod:poss best/JJS/amod {FRIEND} .",
            "role",
            "Ben's best friend",
        ),
        (
            "The/DT/det>sailor old/JJ/amod>sailor sailor/NN/nsubj/noun.person , Ada/NNP/appos>sailor "
            "rowed/VBD/root .",
            "role",
            "the old sailor",
        ),
        (
            "Her=Ada/PRP$/nmod:poss>3 green/JJ/amod>3 braids/NNS/nsubj swung/VBD/root .",
            "looks",
            "green braids",
        ),
        ("Ada/NNP/nsubj wore/VBD/root a/DT/det>5 red/JJ/amod>5 coat/NN/obj .", "looks", "a red coat"),
        ("Her=Ada/PRP$/nmod:poss>2 hair/NN/nsubj was/VBD/cop grey/JJ/root .", "looks", "hair was grey"),
        ("Ada/NNP/nsubj was/VBD/cop tall/JJ/root and/CC/cc>thin thin/JJ/conj .", "quality", "tall and thin"),
    ],
)
def test_a_whole_phrase(parse, kind, words):
    assert phrases(tales.analysis(parse)) == [("ada", kind, words)]


@pytest.mark.parametrize(
    "parse",
    [
        "Ada/NNP/nsubj was/VBD/cop not/RB/advmod a/DT/det sailor/NN/root/noun.person .",
        "Was/VBD/cop Ada/NNP/nsubj a/DT/det sailor/NN/root/noun.person ?",
        "Ada/NNP/nsubj was/VBD/cop a/DT/det girl/NN/root/noun.person .",
        "Ada/NNP/nsubj was/VBD/cop sorry/JJ/root .",
        "Her=Ada/PRP$/nmod:poss>3 left/JJ/amod>3 hand/NN/nsubj shook/VBD/root .",
    ],
)
def test_what_is_denied_asked_or_says_nothing_is_no_description(parse):
    assert phrases(tales.analysis(parse)) == []


def test_a_doubtful_reference_describes_nobody():
    analysis = tales.analysis("She=Ada/PRP/nsubj was/VBD/cop a/DT/det sailor/NN/root/noun.person .")
    doubtful = [replace(reference, confidence=0.69) for reference in analysis.cast.references]
    assert phrases(analysis) == [("ada", "role", "a sailor")]
    assert phrases(replace(analysis, cast=replace(analysis.cast, references=doubtful))) == []


def test_an_opinion_has_its_speaker():
    analysis = tales.analysis("Ben>Cora: Ada/NNP/nsubj is/VBZ/cop a/DT/det liar/NN/root/noun.person .")
    [phrase] = phrases_by_character(Lookup(analysis))["ada"]
    assert (phrase.words, phrase.speaker) == ("a liar", "ben")


def test_an_expression_is_part_of_the_looks_only_as_a_habit():
    sentence = "Her=Ada/PRP$/nmod:poss>3 anxious/JJ/amod>3 eyes/NNS/nsubj shone/VBD/root ."
    assert phrases(tales.analysis(sentence)) == []
    assert phrases(tales.analysis(f"{sentence}\n" * 3)) == [("ada", "looks", "anxious eyes")] * 3


def test_how_someone_is_for_now_is_no_quality():
    assert phrases(tales.analysis("Ada/NNP/nsubj was/VBD/cop cheerful/JJ/root .")) != []
    assert phrases(tales.analysis("Ada/NNP/nsubj was/VBD/cop cheerful/JJ/root again/RB/advmod .")) == []
