import json

import pytest
import tales
from libraries import run, save_analyses

import talegraph
from talegraph.errors import UnknownNameError

QUARREL = ["#", "Ada despised Ben", "Ada scolded Ben", "Ada hated Ben", "Ben saw Cora"]
PEACE = ["#", "Ada loved Ben", "Ada kissed Ben", "Ada praised Ben", "Ada saw Ben"]
COUSIN = "Ben/NNP/nsubj was/VBD/cop Ada/NNP/nmod:poss 's/POS/case>Ada cousin/NN/root ."
STORY = tales.acts(*QUARREL, *QUARREL, *PEACE, *PEACE) + "\n" + COUSIN


@pytest.fixture
def path(tmp_path):
    return save_analyses(tmp_path / "a.tale", [tales.told(STORY, names={"Cora": "[red]Cora\x1b[2J"})]).path


def test_edges_tells_the_story_of_two_on_one_screen(path):
    told = run("edges", path, "Ada", "Ben").stdout
    assert "Ben is Ada's cousin" in told
    assert "Chapter 3, turns" in told and "▼   ▼   ▲   ▲" in told
    assert len(told.splitlines()) <= 24
    assert run("edges", path, "Ada", "Ben").stdout == told  # now from the saved chronicle


def test_a_side_that_does_nothing_is_left_out(path):
    told = run("edges", path, "Ben", "Cora").stdout
    assert "Ben → " in told and "0 events" not in told


def test_relationships_as_a_table_and_as_json(path):
    table = run("relationships", path, "Ben").stdout
    assert "cousin" in table and "[red]Cora" in table and "\x1b" not in table
    [pair] = json.loads(run("relationships", path, "Ada", "--chapters", "1-2", "--json").stdout)
    assert (pair["category"], pair["sides"][0]["tone"]) == ("family", "hostile")


def test_profile(path):
    assert "despise 2" in run("profile", path, "ada").stdout
    found = json.loads(run("profile", path, "Ben", "--json").stdout)
    assert (found["standing"]["degree"], found["described_as"]) == (2, [])


def test_stats(path):
    shown = run("stats", path).stdout
    assert all(title in shown for title in ("Centrality", "Communities", "Table 1", "Table 2", "Ada → Ben"))
    found = json.loads(run("stats", path, "--verb", "kiss", "--json").stdout)
    assert [(row["verbs"], row["triplets"]) for row in found["labels"]] == [
        ([["kiss", 2]], [["Ada", "Ben", 2]])
    ]
    assert found["networks"][0]["links"] == 1


@pytest.mark.parametrize(
    "arguments", [("profile", "Adda"), ("relationships", "Adda"), ("edges", "Ada", "ada")]
)
def test_a_wrong_name_is_one_line(path, arguments):
    result = run(arguments[0], path, *arguments[1:])
    assert (result.exit_code, len(result.stderr.splitlines())) == (1, 1)
    assert "Ada" in result.stderr


def test_each_document_has_its_own_network(tmp_path):
    analyses = [
        tales.told(tales.acts(*acts), id=f"{n}.txt") for n, acts in enumerate([PEACE * 2, QUARREL[:-1] * 2])
    ]
    library = talegraph.open(save_analyses(tmp_path / "two.tale", analyses).path)
    assert [(p.documents, p.tone) for p in library.relationships("Ada")] == [
        (("0.txt",), "warm"),
        (("1.txt",), "hostile"),
    ]
    assert "1.txt" in run("stats", library.path).stdout
    assert {"0.txt#ada", "1.txt#ada"} <= set(library.graph())


def test_the_graph_keeps_parallel_edges_apart(path):
    graph = talegraph.open(path).graph(grain="verb")
    edges = graph["ada"]["ben"]
    assert (
        sorted(edge["label"] for edge in edges.values()) == "despise hate kiss love praise scold see".split()
    )
    assert len({key for _, _, key in graph.edges(keys=True)}) == graph.number_of_edges() == 8


def test_data_frames(path):
    pytest.importorskip("pandas")
    library = talegraph.open(path)
    pairs = library.data_frame("relationships").set_index(["source", "target"])
    assert (pairs.role["ben", "ada"], pairs.events["ada", "ben"]) == ("cousin", 14)
    timeline = library.data_frame("timeline").query("source == 'ada'")
    assert list(timeline.warmth > 0) == [False, False, True, True]
    assert library.data_frame("centrality").name[0] == "Ben"
    with pytest.raises(UnknownNameError, match=r"edges, .*centrality"):
        library.data_frame("cast")


def test_a_text_with_nobody_in_it_and_chapters_that_are_not_there(tmp_path, path):
    empty = save_analyses(tmp_path / "b.tale", [tales.told("It/PRP/nsubj rained/VBD/root .", cast={})]).path
    assert "No relationships" in run("relationships", empty).stdout
    assert "0 characters" in run("stats", empty).stdout
    assert "Mentioned 0 times" in run("profile", path, "Ada", "--chapters", "9").stdout
