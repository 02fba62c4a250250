"""The plot and the ties follow the cast, and every listing leads with them."""

import json
import shutil

import pytest
from libraries import contents, library_of, run

import talegraph
from talegraph.story.telling import tell

WEDDING = "Margaret married Edwin in October."


@pytest.fixture(scope="module")
def built(tmp_path_factory, example):
    return talegraph.build(example, tmp_path_factory.mktemp("story") / "ferry.tale", page=False).path


@pytest.fixture
def library(built, tmp_path):
    return talegraph.open(shutil.copy(built, tmp_path))


def assert_told_from_what_is_stored(library):
    contents(library.path)
    stored = list(talegraph.open(library.path).analyses())
    assert [(a.plot, a.ties) for a in stored] == [(a.plot, a.ties) for a, _ in tell(stored)]
    assert any(a.plot for a in stored) and any(a.ties for a in stored)


def test_a_correction_redoes_them(library):
    assert_told_from_what_is_stored(library)
    library.drop("Daniel")
    assert_told_from_what_is_stored(library)
    library.rename("Edwin", "Ned")
    assert [{e.source, e.target} for e in library.plot() if e.kind == "marry"] == [
        {"Ned", "Margaret Holloway"}
    ]
    assert "daniel" not in {id_ for tie in library.analysis().ties for id_ in (tie.source, tie.target)}


def test_a_series_decides_them_together_and_lists_a_tie_once(tmp_path, example):
    first, _, second = example.read_text("utf-8").partition("CHAPTER III")
    library = library_of(tmp_path, {"1.txt": first, "2.txt": f"CHAPTER III{second}"}, series=True)
    assert_told_from_what_is_stored(library)
    assert [tie.kind for tie in library.ties("Margaret", "Daniel")] == ["sibling"]
    assert library.ties("Margaret", "Edwin")[0].kind == "spouse"
    places = [(event.evidence.document, event.evidence.start) for event in library.plot()]
    assert places == sorted(places) and {document for document, _ in places} == {"1.txt", "2.txt"}


def test_the_command_lists_events_in_order_with_their_sentences(library):
    def listed(*arguments):
        return json.loads(run("plot", library.path, *arguments, "--json").stdout)

    everything = listed()
    assert [e["evidence"]["start"] for e in everything] == sorted(e["evidence"]["start"] for e in everything)
    assert listed("Strake") == [e for e in everything if "Captain Strake" in (e["source"], e["target"])] != []
    assert listed("--chapters", "4") == [e for e in everything if e["evidence"]["chapter"] == 4]
    assert [e["importance"] for e in listed("-n", "1")] == [max(e["importance"] for e in everything)]
    printed = run("plot", library.path, "Maggie", "Edwin").stdout
    assert WEDDING in printed and "(Chapter IV, " in printed and "Strake" not in printed
    assert "No main events" in run("plot", library.path, "Amory").stdout


def test_the_summary_a_profile_and_a_pair_lead_with_them(library):
    summary = run("build", library.path, "--no-page").stdout
    assert (
        summary.index("sister of Daniel") < summary.index(" marries ") < summary.index("Strongest relations")
    )
    profile = run("profile", library.path, "Margaret").stdout
    assert profile.index("wife of Edwin Carrow") < profile.index(" marries ") < profile.index("Does")
    pair = run("edges", library.path, "Margaret", "Edwin").stdout
    assert pair.index(" marries ") < pair.index("contacts")
