"""Ties and plot in each kind of export."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import pytest
from exported import HOSTILE, export, family_story, rows, story
from libraries import run, save_analyses

from talegraph.records.cast import SURE, Quote
from talegraph.records.edges import EdgeFilter


def exported(tmp_path, **options):
    return json.loads(export([family_story()], tmp_path / "a.json", **options)[0].read_bytes())["documents"][
        0
    ]


def words_in(tmp_path, analysis, **options):
    pytest.importorskip("matplotlib")
    (path,) = export([analysis], tmp_path / "a.svg", **options)
    return {element.text for element in ElementTree.parse(path).findall(".//{*}text")}


def test_json_has_the_main_tie_and_the_most_important_event_first(tmp_path):
    document = exported(tmp_path)
    assert [(e["kind"], e["source"], e["target"], e["confidence"]) for e in document["plot"]] == [
        ("marry", "ada", "ben", 0.9),
        ("die", "cora", None, 0.7),
        ("rescue", "ada", "ben", 0.8),
    ]
    assert [(t["source"], t["kind"], t["tone"]) for t in document["ties"]] == [
        ("ada", "spouse", "warm"),
        ("ben", "friend", "warm"),
        ("cora", "sibling", "warm"),
    ]
    cited = document["ties"][0], document["plot"][2]
    assert [document["text"][each["start"] : each["end"]] for each in cited] == ["Ada helped Ben ."] * 2


def test_filters_keep_what_holds_then_and_among_those(tmp_path):
    def kinds(**options):
        document = exported(tmp_path, **options)
        return [each["kind"] for each in document["ties"] + document["plot"]]

    assert kinds(edge_filter=EdgeFilter(chapters=1)) == ["friend", "sibling", "rescue"]
    assert kinds(top=2) == ["spouse", "friend", "marry", "rescue"]
    assert kinds(names=["Ada", "Cora"]) == ["sibling", "die"]


def test_a_library_exports_as_its_analysis_does_and_takes_characters_by_name(tmp_path):
    path = save_analyses(tmp_path / "a.tale", [family_story()]).path
    printed = run("export", path, "-o", tmp_path / "b.json", "--character", "ada", "--character", "Cora")
    assert printed.exit_code == 0
    assert json.loads((tmp_path / "b.json").read_bytes())["documents"] == [
        exported(tmp_path, names=["Ada", "Cora"])
    ]


@pytest.mark.parametrize("format", ["csv", "neo4j"])
def test_tables_have_them_in_the_order_of_the_book_and_can_be_written_again(tmp_path, format):
    for _ in range(2):
        export([family_story("one.txt"), family_story("two.txt", HOSTILE)], tmp_path, format)
    plot, ties = rows(tmp_path / "plot.csv"), rows(tmp_path / "ties.csv")
    assert [(row["source_name"], row["kind"]) for row in plot[:3]] == [
        ("Ada", "rescue"),
        ("Ada", "marry"),
        ("Cora", "die"),
    ]
    assert (ties[0]["role"], ties[0]["evidence"], ties[3]["source_name"][:2]) == (
        "wife",
        "Ada helped Ben .",
        "'=",
    )
    assert plot[2].get("target", plot[2].get(":END_ID")) == ("" if format == "csv" else "one.txt#cora")


@pytest.mark.parametrize("read", [nx.read_gexf, nx.read_graphml])
@pytest.mark.parametrize("series", [False, True])
def test_graphs_have_them_as_attributes(tmp_path, read, series):
    books = [family_story("one.txt"), replace(family_story("two.txt"), plot=())]
    graph = read(*export(books, tmp_path / f"a.{read.__name__.removeprefix('read_')}", series=series))
    cora = next(data for _, data in graph.nodes(data=True) if data["label"] == "Cora")
    helps = next(data for *_, data in graph.edges(data=True) if data["label"] == "help")
    assert (cora["ties"], cora["plot"]) == ("sister of Ada", "Cora dies")
    assert (helps["tie"], helps["tone"], helps["plot"]) == ("wife", "warm", "rescue; marry")


def test_turtle_has_them_as_resources(tmp_path):
    graph = pytest.importorskip("rdflib").Graph().parse(*export([family_story()], tmp_path / "a.ttl"))
    query = "SELECT ?who ?kind {{ [] a tale:{}; tale:source/rdfs:label ?who; tale:kind ?kind }}"
    ties, plot = (
        {f"{who} {kind}" for who, kind in graph.query(query.format(k))} for k in ("Tie", "PlotEvent")
    )
    assert ties == {"Ada spouse", "Ben friend", "Cora sibling"}
    assert plot == {"Ada marry", "Ada rescue", "Cora die"}


def test_the_network_names_a_pair_by_its_tie_and_events_unless_edges_are_asked_for(tmp_path):
    words = words_in(tmp_path, family_story())
    assert words >= {"marries", "rescues", "sisters", "Cora", "thank"} and "help" not in words
    words = words_in(tmp_path, family_story(), edge_filter=EdgeFilter(supersenses=["social"]))
    assert "help" in words and "marries" not in words
    assert "friends" in words_in(tmp_path, family_story(), edge_filter=EdgeFilter(chapters=1))


def test_the_family_figure_has_the_kin_or_says_that_there_are_none(tmp_path):
    assert words_in(tmp_path, family_story(ada="$x^$<&"), figure="family") >= {"$x^$<&", "Ben", "Cora †"}
    assert words_in(tmp_path, story(), figure="family") == {"No family ties were found."}


def test_the_script_names_no_speaker_who_is_unsure(tmp_path):
    analysis = story()
    cast = replace(analysis.cast, quotes=(Quote(20, 21, "ben", confidence=SURE - 0.01),))
    assert "[Unknown]: Go" in export([replace(analysis, cast=cast)], tmp_path / "a.txt")[0].read_text()
