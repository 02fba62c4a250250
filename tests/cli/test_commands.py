import io
import json
import subprocess
import sys

import pytest
from libraries import HARBOUR, MILL, library_of, run, write_texts

from talegraph import Correction


@pytest.fixture(scope="module")
def harbour(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("harbour"), {"harbour.txt": HARBOUR}).path


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def edges(*arguments):
    found = json.loads(run("edges", *arguments, "--json").stdout)
    return [(edge["source"], edge["label"], edge["target"], edge["weight"]) for edge in found]


def test_build_prints_the_cast_and_relations_with_evidence(tmp_path):
    write_texts(tmp_path, {"harbour.txt": HARBOUR})
    result = run("build", "harbour.txt")
    assert (result.exit_code, result.stderr) == (0, "")
    for expected in (
        "2 chapters, 3 characters",
        "Anna Reed",
        "Clara kissed Tom. (Chapter 2)",
        "Library: harbour.tale",
    ):
        assert expected in result.stdout


def test_the_page_beside_the_library_follows_its_changes(tmp_path):
    run("build", write_texts(tmp_path / "shelf", {"a.txt": HARBOUR, "b.txt": MILL}))
    page = tmp_path / "shelf.html"
    assert "Martha" in page.read_text("utf-8")
    run("rename", "shelf.tale", "Clara", "Clarissa")
    run("remove", "shelf.tale", "b.txt")
    assert "Clarissa" in page.read_text("utf-8") and "Martha" not in page.read_text("utf-8")


def test_a_book_in_html_is_not_replaced_by_its_page(tmp_path):
    write_texts(tmp_path, {"mill.html": f"<p>{MILL}</p>"})
    assert "mill.explorer.html" in run("build", "mill.html").stdout
    assert (tmp_path / "mill.html").read_text() == f"<p>{MILL}</p>"


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no such file"), (b"", "empty"), (bytes(range(256)) * 20, "binary")]
)
def test_a_bad_file_gets_one_line_and_leaves_nothing(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "book.txt").write_bytes(content)
    result = run("build", "book.txt")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "book.txt" in result.stderr and cause in result.stderr
    assert not list(tmp_path.glob("*.tale"))


def test_one_bad_file_in_a_folder_is_reported_and_the_rest_are_built(tmp_path):
    write_texts(tmp_path / "shelf", {"a.txt": HARBOUR, "b.txt": "", "c.txt": MILL})
    (tmp_path / "shelf/d.txt").symlink_to("gone.txt")
    result = run("build", "shelf")
    assert result.exit_code == 1
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == ["shelf/b.txt", "shelf/d.txt"]
    assert [d["id"] for d in json.loads(run("documents", "shelf.tale", "--json").stdout)] == [
        "a.txt",
        "c.txt",
    ]


def test_a_library_is_not_written_under_the_name_of_an_export(tmp_path):
    result = run("build", write_texts(tmp_path / "shelf", {"a.txt": MILL}), "-o", "mill.gexf")
    assert result.exit_code == 1 and "export" in result.stderr
    assert not (tmp_path / "mill.gexf").exists()


def test_a_text_with_nobody_in_it_gives_a_library_and_says_so(tmp_path):
    write_texts(tmp_path, {"rain.txt": "The rain fell all night. The river rose."})
    for command in (["build", "rain.txt"], ["cast", "rain.tale"]):
        result = run(*command)
        assert result.exit_code == 0 and "No characters were found" in result.stdout
    assert edges("rain.tale") == []


def test_different_texts_on_standard_input_are_all_kept(monkeypatch):
    for text in (HARBOUR, MILL, MILL):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert run("build", "-").exit_code == 0
    assert len(json.loads(run("documents", "library.tale", "--json").stdout)) == 2


def test_a_books_markup_and_controls_stay_text(tmp_path):
    write_texts(tmp_path, {"[red].txt": "Anna helped Tom with [/bold] the :smile: \x1b[2J rope."})
    printed = run("build", "[red].txt").stdout + run("documents", "[red].tale").stdout
    assert "[/bold] the :smile:" in printed and "[red].txt" in printed and "\x1b" not in printed


def test_cast_lists_aliases_and_counts(harbour):
    cast = {member["name"]: member for member in json.loads(run("cast", harbour, "--json").stdout)}
    assert "Anna" in cast["Anna Reed"]["aliases"]
    assert (cast["Clara"]["mentions"], cast["Clara"]["quotes"], cast["Anna Reed"]["quotes"]) == (2, 0, 1)
    assert "2 more characters" in run("cast", harbour, "-n", 1).stdout
    assert run("cast", harbour, "anna").stdout.startswith("Anna Reed\n")


def test_a_name_in_several_documents_asks_for_one(tmp_path):
    library = library_of(tmp_path, {"a.txt": MILL, "b.txt": f"{MILL}It rained."})
    assert "Peter in a.txt or Peter in b.txt; say which" in run("cast", library.path, "Peter").stderr


def test_a_document_lists_its_chapters(harbour):
    chapters = json.loads(run("documents", harbour, "harbour", "--json").stdout)
    assert [(c["number"], c["title"]) for c in chapters] == [(1, "Chapter 1"), (2, "Chapter 2")]


def test_edges_of_all_of_one_and_of_a_pair(harbour):
    helped, thanked = ("Anna Reed", "help", "Tom Baker", 2), ("Tom Baker", "thank", "Anna Reed", 1)
    kissed = ("Clara", "kiss", "Tom Baker", 1)
    said = [("Anna Reed", "say to", "Tom Baker", 1), ("Tom Baker", "say to", "Anna Reed", 1)]
    assert edges(harbour, "--grain", "verb") == [kissed, helped, thanked, *said]
    assert edges(harbour, "clara", "--grain", "verb") == [kissed]
    assert edges(harbour, "Tom", "Anna", "--grain", "verb") == [helped, thanked, *said]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--chapters 2-", {"help", "kiss"}),
        ("--chapters 2 --unasserted", {"help", "kiss", "trust"}),
        ("--min-weight 2", {"help"}),
        ("--verb Kiss --verb thank", {"kiss", "thank"}),
        ("--supersense verb.communication", {"thank", "say to"}),
        ("-n 1", {"kiss"}),
    ],
)
def test_edges_are_filtered(harbour, options, expected):
    assert {edge[1] for edge in edges(harbour, "--grain", "verb", *options.split())} == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Clarra"], "did you mean Clara?"),
        (["Anna", "Anna Reed"], "one character"),
        (["--verb", "kisss"], "did you mean kiss?"),
        (["--grain", "word"], "choose one of verb, label, supersense"),
        (["--chapters", "7-3"], "not a range of chapters"),
        (["--document", "harbor"], "did you mean harbour.txt?"),
    ],
)
def test_a_slip_is_answered_with_what_was_meant(harbour, arguments, message):
    result = run("edges", harbour, *arguments)
    assert result.exit_code and message in result.stderr


def test_a_name_of_several_words_without_quotation_marks_is_explained(harbour):
    result = run("cast", harbour, "Anna", "Reed")
    assert result.exit_code == 2 and "'Reed' was not expected. Put several words in quot" in result.stderr
    assert "quotation" not in run("corrections", harbour, "Anna").stderr


def test_a_library_named_without_its_option_is_refused_before_any_reading(tmp_path):
    write_texts(tmp_path, {"mill.txt": MILL})
    result = run("build", "mill.txt", "mine.tale")
    assert result.exit_code == 1 and "put -o before it" in result.stderr
    assert not list(tmp_path.glob("*.tale"))


@pytest.mark.parametrize(
    ("arguments", "explanation"),
    [
        ("edges --chapters 5-9", "talegraph: the last chapter is 2\n"),
        ("edges --chapters 1 --verb kiss", ""),
        ("events --chapters 3", "talegraph: the last chapter is 2\n"),
        ("events --who Clarra", "talegraph: no character 'Clarra'; did you mean Clara?\n"),
        ("events --who Clara --whom dog", ""),
    ],
)
def test_an_empty_result_says_what_may_have_caused_it(harbour, arguments, explanation):
    command, *options = arguments.split()
    result = run(command, harbour, *options)
    assert (result.exit_code, result.stdout, result.stderr) == (0, f"No {command} were found.\n", explanation)


def test_a_surname_that_finds_the_lesser_of_its_bearers_says_so(tmp_path):
    library = library_of(tmp_path, {"harbour.txt": HARBOUR})
    assert run("edges", library.path, "Tom").stderr == ""
    library.correct(Correction("split", ("Tom",)), Correction("rename", ("Tom", "the boy")))
    library.merge("Tom Baker", "Anna")
    library.rename("Anna", "Old Tom")
    assert run("edges", library.path, "Tom").stderr == "talegraph: 'Tom' is taken for the boy, not Old Tom\n"


def test_two_names_tell_the_pairs_story(harbour):
    story, listed = run("edges", harbour, "Anna", "Tom"), run("edges", harbour, "Anna", "Tom", "-n", 0)
    assert story.stdout.startswith("Anna Reed and Tom Baker") and listed.stdout.startswith("2× Anna Reed")
    assert "Tom thanked Anna." in listed.stdout


def test_listings_import_nothing_heavy(harbour):
    code = f"""
import sys, talegraph.cli
for command in ("cast", "edges"):
    talegraph.cli.create_app()([command, {str(harbour)!r}], standalone_mode=False)
assert not {{"numpy", "onnxruntime", "networkx", "scipy", "lxml"}} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_a_build_suggests_one_cast_for_the_parts_of_one_story(tmp_path):
    parts = write_texts(tmp_path / "parts", {"1.txt": HARBOUR, "2.txt": "Anna Reed smiled. She paid Tom."})
    others = write_texts(tmp_path / "others", {"1.txt": HARBOUR, "2.txt": MILL})
    builds = [parts], [parts, "--series"], [others]
    said = [
        run("build", *each, "-o", tmp_path / f"{n}.tale", "--workers", 1) for n, each in enumerate(builds)
    ]
    assert ["add --series" in each.stdout for each in said] == [True, False, False]


def test_a_collection_s_listings_stop_at_twenty_documents_and_have_no_empty_columns(tmp_path):
    texts = {f"{n}.txt": f"Martha met Peter in London on day {n}. They lived in London." for n in range(22)}
    path = library_of(tmp_path, texts).path
    for command in ("cast", "places"):
        printed = run(command, path).stdout
        assert printed.count(".txt") == 20 and "2 more documents" in printed
        assert "Also called" not in printed
        assert run(command, path, "-n", 0).stdout.count(".txt") == 22
