import pytest
import tales


def feelings(source):
    [book] = tales.books(source)
    return [(feeling.source, feeling.target, feeling.warmth) for feeling in book.feelings]


@pytest.mark.parametrize(
    "source",
    [
        tales.acts("Ada despised Ben"),
        tales.acts("Ben disgusted Ada"),
        "Ada/NNP/nsubj was/VBD/cop angry/JJ/root with/IN/case>Ben Ben/NNP/obl .",
        "Ada/NNP/nsubj:pass was/VBD/aux:pass vexed/VBN/root with/IN/case>Ben Ben/NNP/obl .",
        "Ada/NNP/nsubj looked/VBD/root at/IN/case>Ben Ben/NNP/obl coldly/RB/advmod .",
        "Her=Ada/PRP$/nmod:poss>dislike dislike/NN/nsubj of/IN/case>Ben Ben/NNP/nmod>dislike grew/VBD/root .",
        "Ada/NNP/nsubj did/VBD/aux not/RB/advmod love/VB/root Ben/NNP/obj .",
        "Ada/NNP/nsubj thought/VBD/root Ben/NNP/obj insolent/JJ/xcomp .",
        "Ada>Cora: Ben/NNP/nsubj is/VBZ/cop a/DT/det scoundrel/NN/root .",
        "Ada>Ben: Go/VB/root , wretch/NN/vocative !",
        "Ada>Ben: Go/VB/root .\nAda/NNP/nsubj said/VBD/root angrily/RB/advmod .",
    ],
)
def test_ada_is_hostile_to_ben(source):
    [(holder, target, warmth)] = feelings(source)
    assert (holder, target) == ("ada", "ben")
    assert warmth < 0


def test_a_fact_counts_for_more_than_hearsay_and_hearsay_for_more_than_a_question():
    [(_, _, fact)] = feelings(tales.acts("Ada loved Ben"))
    [(_, _, hearsay)] = feelings("Cora>Dan: " + tales.acts("Ada loved Ben"))
    [(_, _, question)] = feelings("Did/VBD/aux Ada/NNP/nsubj love/VB/root Ben/NNP/obj ?")
    assert fact > hearsay > question > 0


@pytest.mark.parametrize(
    "source",
    [
        "Ada/NNP/nsubj loved/VBD/root music/NN/obj , said/VBD/parataxis Ben/NNP/nsubj>said .",
        "Ada/NNP/nsubj hated/VBD/root herself=Ada/PRP/obj .",
        "Ada/NNP/nsubj was/VBD/cop not/RB/advmod angry/JJ/root with/IN/case>Ben Ben/NNP/obl .",
        "Ben/NNP/nsubj was/VBD/cop cruel/JJ/root .",
    ],
)
def test_no_feeling_between_two(source):
    assert feelings(source) == []
