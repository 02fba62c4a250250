from dataclasses import replace

import parses
import pytest

from talegraph.records.cast import SURE, Quote
from talegraph.records.document import Chapter

STORIES = {
    "figure 1 of the paper": (
        "CHAR0/NNP/nsubj is/VBZ/aux talking/VBG/root to/IN/case>5 CHAR1/NNP/obl , while/IN/mark>cooking "
        "CHAR1/NNP/nsubj>cooking is/VBZ/aux>cooking cooking/VBG/advcl "
        "for/IN/case>CHAR2 CHAR2/NNP/obl>cooking",
        ["CHAR0 talk to CHAR1", "CHAR1 cook for CHAR2"],
    ),
    "a speech tag": ('" Poor/JJ/amod>Ron Ron/NNP/ccomp , " said/VBD/root Harry/NNP/nsubj', []),
    "a reflexive": ("Tom/NNP/nsubj blamed/VBD/root himself/PRP/obj", []),
    "acting together": ("Tom/NNP/nsubj and/CC/cc>Ann Ann/NNP/conj>Tom ran/VBD/root", []),
    "a quarrel is mutual": (
        "Tom/NNP/nsubj and/CC/cc>Ann Ann/NNP/conj>Tom quarrelled/VBD/root",
        ["Tom quarrel with Ann", "Ann quarrel with Tom"],
    ),
    "unless it is with a third": (
        "Tom/NNP/nsubj and/CC/cc>Ann Ann/NNP/conj>Tom fought/VBD/root with/IN/case>wolves wolves/NNS/obl",
        [],
    ),
    "each other": (
        "Tom/NNP/nsubj and/CC/cc>Ann Ann/NNP/conj>Tom loved/VBD/root each/DT/obj other/JJ/fixed>each",
        ["Tom love Ann", "Ann love Tom"],
    ),
    "a comparison": ("Tom/NNP/nsubj sang/VBD/root like/IN/case>Ann Ann/NNP/obl", []),
    "an impression": ("Tom/NNP/nsubj seemed/VBD/root to/IN/case>Ann Ann/NNP/obl absurd/JJ/xcomp", []),
    "falling in love": (
        "Tom/NNP/nsubj fell/VBD/root in/IN/case>love love/NN/obl with/IN/case>Ann Ann/NNP/obl",
        ["Tom fall in love with Ann"],
    ),
    "a house": ("Tom/NNP/nsubj dined/VBD/root at/IN/case>Ann Ann/NNP/obl 's/POS/case>Ann", []),
    "a possession": ("Tom/NNP/nsubj kicked/VBD/root Ann/NNP/nmod:poss>gate 's/POS/case>Ann gate/NN/obj", []),
    "a hand": (
        "Tom/NNP/nsubj kissed/VBD/root Ann/NNP/nmod:poss>hand 's/POS/case>Ann hand/NN/obj/noun.body",
        ["Tom kiss the hand of Ann"],
    ),
    "an apposition": (
        "Ann/NNP/nsubj woke/VBD/root brother/NN/obj/noun.person Owen/NNP/appos>brother",
        ["Ann wake Owen"],
    ),
    "a gift": (
        "Tom/NNP/nsubj sent/VBD/root soup/NN/obj to/IN/case>Ann Ann/NNP/obl",
        ["Tom send something to Ann"],
    ),
    "a light verb": (
        "Tom/NNP/nsubj paid/VBD/root Ann/NNP/iobj a/DT/det>visit visit/NN/obj/noun.act",
        ["Tom pay a visit to Ann"],
    ),
    "an idiom": (
        "Tom/NNP/nsubj took/VBD/root care/NN/obj of/IN/case>Ann Ann/NNP/nmod>care",
        ["Tom take care of Ann"],
    ),
    "a state": ("Tom/NNP/nsubj was/VBD/cop fond/JJ/root of/IN/case>Ann Ann/NNP/obl", ["Tom be fond of Ann"]),
    "a state that is only felt": (
        "Tom/NNP/nsubj felt/VBD/root married/JJ/xcomp to/IN/case>Ann Ann/NNP/obl>married",
        ["Tom feel married to Ann"],
    ),
    "a passive state": (
        "Tom/NNP/nsubj:pass was/VBD/aux:pass married/VBN/root to/IN/case>Ann Ann/NNP/obl",
        ["Tom be married to Ann"],
    ),
    "a passive with no agent": (
        "Tom/NNP/nsubj:pass was/VBD/aux:pass sent/VBN/root to/IN/case>Ann Ann/NNP/obl",
        [],
    ),
    "a place on the body": (
        "Tom/NNP/nsubj looked/VBD/root into/IN/case>eyes Ann/NNP/nmod:poss>eyes 's/POS/case>Ann "
        "eyes/NNS/obl/noun.body",
        ["Tom look into the eyes of Ann"],
    ),
    "a purchase for somebody": (
        "Tom/NNP/nsubj bought/VBD/root Ann/NNP/iobj a/DT/det>hat hat/NN/obj/noun.artifact",
        ["Tom buy something for Ann"],
    ),
    "a look that is no shot": (
        "Tom/NNP/nsubj shot/VBD/root Ann/NNP/obj a/DT/det>look look/NN/obj/noun.act",
        ["Tom shoot a look to Ann"],
    ),
    "an idiom with an adjective": (
        "Tom/NNP/nsubj got/VBD/root even/JJ/xcomp with/IN/case>Ann Ann/NNP/obl>even",
        ["Tom get even with Ann"],
    ),
    "an idiom after the object": (
        "Tom/NNP/nsubj put/VBD/root Ann/NNP/obj wise/JJ/xcomp",
        ["Tom put wise Ann"],
    ),
    "an idiom with a preposition": (
        "Tom/NNP/nsubj took/VBD/root Ann/NNP/obj to/IN/case>task task/NN/obl/noun.act",
        ["Tom take to task Ann"],
    ),
    "a listed idiom, however it is parsed": (
        "Tom/NNP/nsubj had/VBD/root it/PRP/obj in/IN/case>Ann for/IN/case>Ann Ann/NNP/obl",
        ["Tom have it in for Ann"],
    ),
    "what only begins like an idiom": (
        "Tom/NNP/nsubj led/VBD/root Ann/NNP/obj on/IN/case>deck deck/NN/obl",
        ["Tom lead Ann"],
    ),
    "two names run together": ("Tom/NNP/nsubj high-fived/VBD/root Ann/NNP/flat>Tom", ["Tom high-five Ann"]),
    "an adverb as a particle": (
        "Tom/NNP/nsubj ran/VBD/root away/RB/advmod with/IN/case>Ann Ann/NNP/obl",
        ["Tom run away with Ann"],
    ),
    "a preposition of two words": (
        "Tom/NNP/nsubj walked/VBD/root up/IN/case>Ann to/IN/case>Ann Ann/NNP/obl",
        ["Tom walk up to Ann"],
    ),
    "a cause": ("Tom/NNP/nsubj made/VBD/root Ann/NNP/obj laugh/VB/xcomp", ["Tom make laugh Ann"]),
    "a noun for a verb": (
        "Tom/NNP/nmod:poss>hatred 's/POS/case>Tom hatred/NN/nsubj of/IN/case>Ann Ann/NNP/nmod>hatred "
        "grew/VBD/root",
        ["Tom hate Ann"],
    ),
    "a dropped subject": (
        "Tom/NNP/nsubj waited/VBD/root .\nListened/VBD/root .\nGrabbed/VBD/root Ned/NNP/obj .",
        ["Tom grab Ned"],
    ),
    "a dropped subject that is a thing": (
        "Tom/NNP/nsubj waited/VBD/root .\nRain/NN/nsubj fell/VBD/root .\nSoaked/VBD/root Ned/NNP/obj .",
        [],
    ),
    "a command has no dropped subject": ("Tom/NNP/nsubj waited/VBD/root .\nGrab/VB/root Ned/NNP/obj .", []),
    "a wish about somebody": ("Tom/NNP/nsubj wanted/VBD/root Ann/NNP/obj to/TO/mark>go go/VB/xcomp", []),
}


def edges(analysis):
    return [f"{each.source} {each.phrase} {each.target}" for each in analysis.relations]


@pytest.mark.parametrize("story", STORIES)
def test_edges(analyse, story):
    source, expected = STORIES[story]
    assert edges(analyse(source, pronouns={"himself": ("Ned", 1)})) == expected


def test_a_guessed_pronoun_gives_no_edge(analyse):
    story = "Ann/NNP/nsubj thanked/VBD/root him/PRP/obj"
    assert edges(analyse(story, pronouns={"him": ("Tom", 0.9)})) == ["Ann thank Tom"]
    assert edges(analyse(story, pronouns={"him": ("Tom", 0.3)})) == []


def test_an_edge_knows_its_speaker_chapter_status_and_evidence(analyse):
    story = """Ann/NNP/nsubj greeted/VBD/root Tom/NNP/obj .

    " Tom/NNP/nsubj never/RB/advmod paid/VBD/root Ned/NNP/obj . "
    Ned/NNP/nsubj forgave/VBD/root Tom/NNP/obj ."""
    document = parses.document(story)
    document = replace(document, chapters=(Chapter("I", *document.paragraphs[1]),))
    relations = analyse(story, quotes=(Quote(4, 11, "Ann"),), document=document).relations
    assert [(each.speaker, each.chapter, each.status) for each in relations] == [
        (None, None, "asserted"),
        ("Ann", 0, "negated"),
        (None, 0, "asserted"),
    ]
    assert document.text[relations[1].start : relations[1].end] == '" Tom never paid Ned . "'


def test_a_formula_of_emphasis_is_no_edge(analyse):
    people = {"I": ("Ann", 1), "you": ("Tom", 1)}
    assert edges(analyse("I/PRP/nsubj assure/VBP/root you/PRP/obj", pronouns=people)) == []
    assert edges(analyse("I/PRP/nsubj assured/VBD/root you/PRP/obj", pronouns=people)) == ["Ann assure Tom"]


def test_an_edge_is_no_surer_than_its_ends(analyse):
    story = "She/PRP/nsubj thanked/VBD/root him/PRP/obj"
    (edge,) = analyse(story, pronouns={"She": ("Ann", 0.95), "him": ("Tom", 0.9)}).relations
    assert SURE < edge.confidence < 0.95 * 0.9
    assert edges(analyse(story, pronouns={"She": ("Ann", 0.8), "him": ("Tom", 0.8)})) == []


@pytest.mark.parametrize(
    ("verb", "hearer", "expected"),
    [("answered", "Tom", ["Ann answer Tom"]), ("said", "Tom", ["Ann say to Tom"]), ("answered", "Ned", [])],
)
def test_a_speech_tag_needs_a_hearer_who_takes_part(analyse, verb, hearer, expected):
    story = f'" Why/WRB/root ? "\n\n" No/UH/ccomp , " {verb}/VBD/root Ann/NNP/nsubj'
    quotes = Quote(0, 4, "Tom"), Quote(4, 8, "Ann", (hearer,))
    assert edges(analyse(story, quotes=quotes)) == expected


def test_any_speech_tag_will_do_when_the_hearer_is_called_by_name(analyse):
    story = '" Come/VB/ccomp , Tom/NNP/vocative>Come , " said/VBD/root Ann/NNP/nsubj'
    assert edges(analyse(story, quotes=(Quote(0, 6, "Ann", ("Tom",)),))) == ["Ann say to Tom"]


def test_a_hearer_must_be_surer_than_a_stated_object(analyse):
    story = '" Why/WRB/root ? "\n\n" No/UH/ccomp , " answered/VBD/root Ann/NNP/nsubj'
    quotes = Quote(0, 4, "Tom", confidence=0.75), Quote(4, 8, "Ann", ("Tom",), confidence=0.5)
    assert edges(analyse(story, quotes=quotes)) == []
