"""The tables join, and the measures are those of the exported graph."""

import json
from dataclasses import replace

import networkx as nx
import pytest
from exported import family_story, rows
from libraries import run, save_analyses

import talegraph
from talegraph.errors import TalegraphError
from talegraph.exports.formats import TABLES
from talegraph.records.cast import Quote
from talegraph.records.edges import NETWORKS
from talegraph.records.story.scenes import Place, Scene

KEYS = (
    "source",
    "target",
    "speaker",
    "character",
    "narrator",
    "addressees",
    "agents",
    "patients",
    "mentioned",
)


def staged(id):
    """Ada and Ben are at the mill in the first chapter, and Cora joins them. Ben tells both to go."""
    analysis = family_story(id)
    one, two = analysis.document.chapters
    scenes = (
        Scene(0, one.start, one.end, ("ada", "ben"), ("cora",), "mill", None),
        Scene(1, two.start, two.end, ("ben", "ada", "cora"), (), None, "cora"),
    )
    cast = replace(analysis.cast, quotes=(Quote(20, 21, "ben", ("ada", "cora")),))
    return replace(
        analysis,
        cast=cast,
        scenes=scenes,
        places=(Place("mill", "the Mill", ("the Mill",), True, ((0, 3),)),),
    )


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("two") / "two.tale"
    return talegraph.open(save_analyses(path, [staged("a.txt"), staged("b.txt")]).path)


@pytest.mark.parametrize("document", [None, "a.txt"])
def test_every_key_of_every_table_finds_its_row(library, tmp_path, document):
    tables = {path.stem: rows(path) for path in library.export(tmp_path, "csv", document=document)}
    assert list(tables) == list(TABLES) and all(tables.values())
    characters = {(row["document"], row["id"]) for row in tables.pop("characters")}
    assert {(row["document"], row["id"]) for row in tables["centrality"]} == characters
    owners = {
        "document": "documents",
        "event": "events",
        "quote": "quotes",
        "scene": "scenes",
        "place_id": "places",
        "chapter": "chapters",
    }
    for name, table in tables.items():
        used = {
            (row["document"], id_)
            for row in table
            for key in KEYS
            for id_ in row.get(key, "").split("; ")
            if id_
        }
        assert used <= characters, name
        for key, owner in owners.items():
            known = {(row["document"], row[key]) for row in tables[owner]}
            assert {(row["document"], row[key]) for row in table if row.get(key)} <= known, (name, key)


def test_events_have_their_roles_and_quotations_their_addressees(library, tmp_path):
    tables = {
        path.stem: rows(path) for path in library.export(tmp_path, "csv", document="a.txt", verbs=["thank"])
    }
    assert [(row["verb"], row["agents"], row["patients"]) for row in tables["events"]] == [
        ("thank", "ben", "cora")
    ]
    assert [(row["role"], row["character"]) for row in tables["roles"]] == [
        ("agent", "ben"),
        ("patient", "cora"),
    ]
    assert [(row["addressees"], row["addressee_names"]) for row in tables["quotes"]] == [
        ("ada; cora", "Ada; Cora")
    ]


def test_json_has_the_scenes_and_places_of_the_chosen_chapters(library, tmp_path):
    def exported(chapter):
        [path] = library.export(tmp_path / "a.json", document="a.txt", chapters=chapter)
        [document] = json.loads(path.read_bytes())["documents"]
        return [(s["characters"], s["place"]) for s in document["scenes"]], [
            p["mentions"] for p in document["places"]
        ]

    assert exported(1) == ([(["ada", "ben"], "the Mill")], [1])
    assert exported(2) == ([(["ben", "ada", "cora"], None)], [])


def test_each_network_has_its_own_edges(library, tmp_path):
    speech, scenes = (library.graph("a.txt", network=network) for network in ("speech", "scenes"))
    assert sorted(speech.edges(data="weight")) == [("ben", "ada", 1), ("ben", "cora", 1)]
    assert {frozenset(ends): weight for *ends, weight in scenes.edges(data="weight")} == {
        frozenset(("ada", "ben")): 2,
        frozenset(("ada", "cora")): 1,
        frozenset(("ben", "cora")): 1,
    }
    for name, read in (("a.gexf", nx.read_gexf), ("a.graphml", nx.read_graphml)):
        assert not read(library.export(tmp_path / name, network="scenes")[0]).is_directed()
    for refused in (
        lambda: library.graph(network="speech", verbs=["help"]),
        lambda: library.edges(network="speech"),
    ):
        with pytest.raises(TalegraphError, match="network"):
            refused()


@pytest.mark.parametrize("network", NETWORKS)
@pytest.mark.parametrize(
    "choices", [{}, {"top": 2}, {"min_weight": 2}, {"chapters": 1}, {"asserted_only": False}]
)
def test_stats_measures_the_exported_graph(library, network, choices):
    graph = library.graph("a.txt", network=network, **choices)
    [measured] = library.stats("a.txt", network=network, **choices).networks
    assert {each.id: (each.degree, each.strength, each.community) for each in measured.characters} == {
        id_: (len(set(nx.all_neighbors(graph, id_))), graph.degree(id_, "weight"), community)
        for id_, community in graph.nodes(data="community")
    }


def test_the_command_takes_a_network_and_a_size(library):
    printed = run("stats", library.path, "-d", "a.txt", "--network", "scenes", "--top", 2, "--json")
    [network] = json.loads(printed.stdout)["networks"]
    assert [(each["id"], each["strength"]) for each in network["characters"]] == [("ben", 2), ("ada", 2)]
