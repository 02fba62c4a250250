import json

import parses
import pytest
from libraries import library_of, run

from talegraph.errors import UnknownNameError
from talegraph.records.events import Argument
from talegraph.search import clusters
from talegraph.search.events import argument_phrase
from talegraph.search.phrases import extents


def sentences(questions, **slots):
    return [event.passage.text for event in questions.events(**slots).events]


def test_each_slot_of_the_template(ferry):
    assert sentences(ferry, did="repaired") == ["She repaired the ferry in April.", "Tom repaired the ferry."]
    assert sentences(ferry, what="ferries", when="april") == ["She repaired the ferry in April."]
    assert sentences(ferry, whom="Tom", where="the mill") == ["Clara danced with Tom at the mill."]
    assert sentences(ferry, did="smile at") == ["Ada smiled at Clara."]
    assert sentences(ferry, did="repair", chapters=(2, 2)) == ["Tom repaired the ferry."]


@pytest.mark.parametrize("alias", ["Ada", "ada reed"])
def test_any_alias_finds_a_character_and_her_pronouns_but_not_her_mother(ferry, alias):
    assert sentences(ferry, who=alias, did="repair") == ["She repaired the ferry in April."]
    assert sentences(ferry, who=alias, did="bake") == []


def test_a_title_tells_people_apart(ferry):
    assert sentences(ferry, who="Mrs Finch") == ["Mrs. Finch thanked Ada."]


def test_a_surname_that_is_an_alias_finds_only_its_bearer(tmp_path):
    story = "Mr. Finch sat down. Mrs. Finch thanked Ada. Finch paid Ada, and Finch took his hat."
    library = library_of(tmp_path, {"finch.txt": story})
    assert [event.verb for event in library.events(who="Finch", whom="Ada").events] == ["pay"]


def test_a_supersense_finds_only_edges(tmp_path):
    library = library_of(tmp_path, {"fond.txt": "Ada was fond of Tom. Tom smiled. The mill was old."})
    assert [event.passage.text for event in library.events(did="emotion").events] == ["Ada was fond of Tom."]


def test_narrators_of_different_texts_share_nothing(tmp_path):
    story = "I repaired the ferry. Wasps attack the nest. {} thanked me, and I sold my boat."
    library = library_of(tmp_path, {"a.txt": story.format("Ada"), "b.txt": story.format("Tom")})
    summaries = " ".join(each.summary for each in library.clusters(objects="documents").clusters)
    assert "nest" in summaries
    assert "narrator" not in summaries.lower()


def test_a_label_or_supersense_finds_its_verbs(ferry, ferry_library):
    (scolding,) = (edge for edge in ferry_library.analysis().relations if edge.verb == "scold")
    for name in (scolding.label, scolding.supersense):
        assert "Mr. Finch scolded Ada." in sentences(ferry, did=name)


def test_a_denied_event_is_shown_only_on_request_and_as_denied(ferry):
    assert sentences(ferry, who="Tom", did="kiss") == []
    (event,) = ferry.events(who="Tom", did="kiss", unasserted=True).events
    assert event.summary == "(negated) Tom Baker | kiss | Ada Reed"


def test_a_clause_of_time_has_its_opening_word_once(tmp_path):
    library = library_of(tmp_path, {"bell.txt": "Ada left the mill when the bell rang."})
    (event,) = library.events(did="leave").events
    assert event.summary.endswith("| when the bell rang")


def test_a_clause_stops_at_the_tag_that_breaks_it():
    tokens = parses.tokens(
        "I/PRP/nsubj>came came/VBD/ccomp , '/''/punct Tom/NNP/nsubj said/VBD/root early/RB/advmod>came"
    )
    assert argument_phrase(tokens, extents(tokens), (), Argument("content", 1)) == (0, 2)


def test_the_limit_says_when_there_is_more(ferry):
    assert ferry.events(did="repair", limit=1).more
    assert not ferry.events(did="repair", limit=2).more


def test_classes_share_clusters_in_a_hierarchy(topics):
    found = topics.clusters()
    (everyone,) = (number for number, each in enumerate(found.clusters) if len(each.objects) == 3)
    assert found.clusters[everyone].summary == "elect leader"
    (attack,) = (each for each in found.clusters if each.summary == "attack nest")
    assert attack.parents == (everyone,)
    assert [(each.object, each.passage.text) for each in attack.examples] == [
        ("ants", "Wasps attack the nest."),
        ("bees", "Wasps attack the nest."),
    ]
    assert [(pair.objects, pair.shared) for pair in found.pairs][:2] == [
        (("ants", "bees"), 4),
        (("ants", "towns"), 1),
    ]
    assert found.front[0].density == 1


def test_clusters_of_whole_ngrams_and_of_named_objects(topics):
    assert "wasp attack nest" in [each.summary for each in topics.clusters(n=3).clusters]
    assert [each.summary for each in topics.clusters(holding=["Towns"]).clusters] == ["elect leader"]
    with pytest.raises(UnknownNameError, match="towns"):
        topics.clusters(holding=["town"])


def test_a_cluster_keeps_the_capitals_of_a_place(tmp_path):
    library = library_of(tmp_path, {f"{who}.txt": f"The {who} visited Oslo." for who in ("king", "bishop")})
    assert [each.summary for each in library.clusters().clusters] == ["visit Oslo"]


def test_chapters_and_characters_as_objects(ferry):
    assert "repair ferry" in [each.summary for each in ferry.clusters().clusters]
    by_character = ferry.clusters(objects="characters", holding=["Ada"]).clusters
    assert (("Ada Reed", "Tom Baker"), "_ repair ferry") in [
        (each.objects, each.summary) for each in by_character
    ]


def test_a_search_that_is_cut_short_says_so(topics, monkeypatch):
    monkeypatch.setattr(clusters, "STEP_LIMIT", 1)
    assert "stopped at its limit" in topics.clusters().notes[0]


def test_a_sentences_graph(ferry, ferry_library):
    position = ferry_library.store.text("ferry.txt").index("repaired")
    assert "ada reed-repair-ferry" in ferry.sentence_graph(position).ngrams[3]


def test_the_commands(ferry_library, topics_library):
    assert "Clara | kiss | Tom Baker" in run("events", ferry_library.path, "--who", "Clara").stdout
    assert len(json.loads(run("events", ferry_library.path, "--did", "repair", "--json").stdout)) == 2
    printed = run("clusters", topics_library.path).stdout
    assert all(words in printed for words in ("elect leader", "Pareto front", "shared by each pair"))
