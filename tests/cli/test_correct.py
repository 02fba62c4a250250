import json
import re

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


@pytest.mark.parametrize(
    ("command", "summary"),
    [
        (["fix", "mention", "Clara kissed [Tom]", "Anna"], "“[Tom].” means Anna"),
        (["fix", "addressee", "will come", "Clara", "Anna"], "“will come,” is said to Clara and Anna"),
        (
            ["fix", "speech", "Clara did not trust Anna", "Tom"],
            "“Clara did not trust Anna” is speech, by Tom",
        ),
        (["fix", "pronouns", "Clara", "they"], "Clara is called “they”"),
        (["fix", "narrator", "Clara", "--chapters", "2-"], "Clara narrates chapter 2"),
        (["fix", "tie", "Clara", "aunt", "Tom", "--also"], "Clara is also Tom’s aunt"),
        (["fix", "plot", "Clara", "die", "--at", "Clara kissed"], "Clara dies"),
        (
            ["fix", "edge", "Tom", "kiss", "Clara", "--at", "kissed"],
            "Tom —kiss→ Clara in “Clara kissed Tom.”",
        ),
        (["reject", "edge", "Clara", "Tom", "--at", "kissed"], "not so: Clara —kiss→ Tom in"),
        (["reject", "speaker", "is late"], "someone unknown says “is late,”"),
        (["reject", "speech", "is late"], "“is late,” is not speech"),
        (["reject", "mention", f"@{HARBOUR.index('Baker')}"], "“[Tom Baker].” means nobody"),
    ],
)
def test_each_form_of_fix_and_reject(library, command, summary):
    assert f"1. {summary}" in run(command[0], library.path, *command[1:]).stdout


def test_a_wrong_form_is_answered_with_the_right_one(library):
    assert "tie takes NAME ROLE NAME" in run("fix", library.path, "tie", "Anna", "Tom").stderr
    assert "none of speaker, addressee" in run("fix", library.path, "mood", "Anna").stderr
    assert "2 passages hold" in run("fix", library.path, "mention", "Anna helped", "Tom").stderr


def test_a_correction_says_what_else_it_changed_and_an_undo_what_depends_on_it(library):
    assert "It also changed 2 edges" in run("fix", library.path, "mention", "[Clara] kissed", "Anna").stdout
    run("split", library.path, "Tom")
    run("drop", library.path, "Tom")
    refused = run("undo", library.path, 2)
    assert (
        refused.exit_code == 1 and "(3. drop Tom): undo them too with --dependents 'undo'" in refused.stderr
    )
    assert run("undo", library.path, 2, "--dependents", "undo").stdout.count("Took back") == 2


def test_a_cast_file_sets_pronouns_and_takes_them_back(library, tmp_path):
    path = library.write_cast_file(tmp_path / "cast.csv")
    written, was = path.read_text("utf-8"), library.character("Clara").pronouns
    for cell, expected in ("They/them", "they"), (was, was):
        path.write_text(re.sub(r"(?m)^(Clara,.*txt),\w*,", rf"\1,{cell},", written), "utf-8")
        run("correct", library.path, path)
        assert library.character("Clara").pronouns == expected
        assert "already agrees" in run("correct", library.path, path).stdout


def test_a_merge_by_a_nickname_says_whose_it_was(library):
    library.rename("Clara", "the cook")
    said = run("merge", library.path, "anna", "Clara").stderr
    assert "Clara stood for all of the cook" in said and "anna" not in said
