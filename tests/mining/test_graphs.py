from dataclasses import replace

import conllu
import parses
import pytest

from talegraph.events import find_events
from talegraph.mining.graphs.amr import graph_from_penman, to_penman
from talegraph.mining.graphs.conceptual import (
    Concept,
    ConceptualGraph,
    Link,
    character_names,
    conceptual_graphs,
)
from talegraph.mining.graphs.documents import conllu_blocks, graphs_of
from talegraph.mining.graphs.treebank import graph_from_conllu
from talegraph.mining.ngrams import conceptual_ngrams, role_pairs, spell
from talegraph.records.analysis import Analysis
from talegraph.records.cast import SURE, Cast, Character, Reference

DIOXINS = (
    "Dioxins/NNS/nsubj are/VBP/cop highly/RB/advmod toxic/JJ/root , and/CC/cc>include "
    "health/NN/compound>effects effects/NNS/nsubj>include on/IN/case>humans humans/NNS/nmod>effects "
    "include/VBP/conj reproductive/JJ/amod>problems , developmental/JJ/conj>reproductive , "
    "immune/JJ/conj>reproductive and/CC/cc>hormonal hormonal/JJ/conj>reproductive problems/NNS/obj>include ."
)
ROWING = (
    "Ada/NNP/nsubj Reed/NNP/flat>Ada rowed/VBD/root with/IN/case>Tom Tom/NNP/obl/noun.person "
    "to/IN/case>island the/DT/det>island island/NN/obl/noun.object yesterday/NN/obl:unmarked/noun.time ."
)


def graph(source, names=None):
    tokens = parses.tokens(source)
    return next(conceptual_graphs(tokens, find_events(tokens), names or {}))


def analysis(source):
    reading = parses.reading(source)
    return Analysis(parses.document(source), reading, Cast((), (), ()), find_events(reading.tokens), ())


def spelled(found, n, **options):
    return {spell(ngram) for ngram in conceptual_ngrams(found, n, **options)}


def triples(found):
    words = found.concepts
    return {(words[link.head], link.role, words[link.dependant], link.preposition) for link in found.links}


def test_the_papers_dioxin_sentence():
    found = graph(DIOXINS)
    assert spelled(found, 3, strict=True) == {"effect-include-problem", "dioxin-be-toxic"}
    assert {"health-effect-include-problem", "effect-include-problem-immune"} <= spelled(
        found, 4, strict=True
    )
    assert spelled(found, 5, strict=True) == {
        f"health-effect-include-problem-{kind}"
        for kind in ("reproductive", "developmental", "immune", "hormonal")
    }
    assert spelled(found, 5) - spelled(found, 5, strict=True) == {"dioxin-be-toxic", "health-effect-on-human"}


def test_place_time_and_companion():
    found = graph(ROWING)
    assert {(role, noun.word) for _, role, noun, _ in triples(found)} == {
        ("agent", "Ada Reed"),
        ("companion", "Tom"),
        ("place", "island"),
        ("time", "yesterday"),
    }
    assert conceptual_ngrams(found, 3, strict=True) == []


def test_a_pronoun_takes_its_characters_name_and_a_denial_stays_one():
    found = graph("She/PRP/nsubj never/RB/advmod sold/VBD/root eels/NNS/obj .", {0: "Ada"})
    assert conceptual_ngrams(found, 3) == [("ada", "not sell", "eel")]
    assert role_pairs(found) == [("_ not sell", "ada"), ("not sell _", "eel")]


def test_conllu_goes_out_with_roles_and_comes_back_as_the_same_graph():
    (block,) = conllu_blocks(analysis(DIOXINS))
    assert conllu.parse(block)[0][7]["misc"] == {"Roles": "11:agent"}
    assert graph_from_conllu(block) == graph(DIOXINS)


@pytest.mark.parametrize("source", [DIOXINS, ROWING, "Oh/UH/root !"])
def test_penman_goes_out_and_comes_back_as_the_same_graph(source):
    assert triples(graph_from_penman(to_penman(graph(source), "A sentence.", "a.1"))) == triples(
        graph(source)
    )


def test_awkward_words_survive_penman():
    words = (Concept("give up", "negated"), Concept('a "b" (c) :d \\'), Concept("and"), Concept("12"))
    odd = ConceptualGraph(0, 0, words, tuple(Link(0, "oblique", n, "out of") for n in (1, 2, 3)))
    assert triples(graph_from_penman(to_penman(odd, "# ::id x", "a b"))) == triples(odd)


def test_an_amr_graph_replaces_the_readers():
    amr = """(s / sell-01 :polarity -
        :ARG0 (p / person :name (n / name :op1 "Ada" :op2 "Reed"))
        :ARG1 (a / and :op1 (e / eel :mod (f / fresh)) :op2 (c / crab :domain-of (o / old))))"""
    read = analysis("Oh/UH/root !")
    (found,) = graphs_of(replace(read, document=replace(read.document, parses=(amr,), parse_format="penman")))
    assert {"ada reed-not sell-eel-fresh", "ada reed-not sell-crab", "crab-be-old"} <= spelled(found, 4)
    assert (found.start, found.end) == (0, 4)


def test_a_pronoun_stands_for_a_name_only_when_that_is_sure():
    references = [Reference(n, n + 1, n, ("ann",), "pronoun", c) for n, c in enumerate((SURE, SURE - 0.01))]
    assert character_names(Cast((Character("ann", "Ann", ("Ann",)),), references, ())) == {0: "Ann"}
