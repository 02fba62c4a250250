import json

import pytest
from libraries import HARBOUR, library_of, run


@pytest.fixture
def library(tmp_path):
    return library_of(tmp_path, {"harbour.txt": HARBOUR})


def names(library):
    return {member.name for member in library.cast()}


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["merge", "anna", "Clara"], {"Anna Reed", "Tom Baker"}),
        (["split", "Tom"], {"Anna Reed", "Tom Baker", "Tom", "Clara"}),
        (["rename", "Clara", "[b]Cook"], {"Anna Reed", "Tom Baker", "[b]Cook"}),
        (["drop", "Clara", "Tom"], {"Anna Reed"}),
        (["add", "the boat"], {"Anna Reed", "Tom Baker", "Clara", "the boat"}),
    ],
)
def test_each_command_changes_the_cast(library, command, expected):
    assert run(command[0], library.path, *command[1:]).exit_code == 0
    assert names(library) == expected


def test_corrections_are_listed_and_undone(library):
    run("drop", library.path, "Clara")
    assert "drop Clara" in run("corrections", library.path).stdout
    assert "drop Clara" in run("undo", library.path).stdout
    assert "Clara" in names(library)
    assert json.loads(run("corrections", library.path, "--json").stdout) == []


def test_a_quotation_is_found_by_its_words_or_position(library):
    assert "Clara says" in run("speaker", library.path, "the BOAT, is late", "Clara").stdout
    run("speaker", library.path, f"@{HARBOUR.index('will come')}", "Anna")
    assert [quote.speaker for quote in library.analysis().cast.quotes] == ["clara", "anna-reed"]


def test_words_in_no_quotation_or_in_several_are_refused(tmp_path):
    library = library_of(tmp_path, {"a.txt": '"Yes," said Anna.\n\n"Yes," said Tom.\n'})
    assert "no quotation holds" in run("speaker", library.path, "said", "Tom").stderr
    assert "2 quotations hold 'yes'" in run("speaker", library.path, "yes", "Tom").stderr
    assert "no character 'Yes'" in run("speaker", library.path, "Tom", "Yes").stderr
    assert library.corrections() == []


def test_doubts_can_be_narrowed_to_one_character(tmp_path):
    text = "Margaret Hale met Robert Lane. Maggie smiled. Bob bowed. Margaret left. Robert stayed."
    library = library_of(tmp_path, {"a.txt": text})

    def doubted(*name):
        found = json.loads(run("cast", library.path, *name, "--doubts", "--json").stdout)
        return {name for doubt in found for name in doubt["names"]}

    assert doubted("Margaret") == {"Maggie"} <= doubted()
    assert "Maggie" not in doubted("Robert")


def test_a_cast_file_goes_out_and_comes_back(library, tmp_path):
    path = tmp_path / "cast.csv"
    run("cast-file", library.path, "-o", path)
    assert "already agrees" in run("correct", library.path, path).stdout
    path.write_text(path.read_text("utf-8").replace("Clara,Clara", "Cook,Clara"), "utf-8")
    assert "rename" in run("correct", library.path, path, "--dry-run").stdout
    assert "Cook" not in names(library)
    run("correct", library.path, path)
    assert "Cook" in names(library)
