import json
import shutil
import subprocess

import pytest
from exported import rows
from libraries import run

import talegraph
from talegraph.errors import TalegraphError


@pytest.fixture(scope="module")
def shelf(tmp_path_factory, example):
    folder = example.parent / "shelf"
    path = tmp_path_factory.mktemp("shelf") / "shelf.tale"
    return talegraph.build(folder, path, metadata=folder / "books.csv", page=False, workers=1)


def speech_of_women(library, document):
    [value] = (
        b.value
        for b in library.compare(document=document).books
        if (b.measure, b.characters) == ("speech", "she")
    )
    return value


def test_shares_are_those_of_the_profiles_and_follow_corrections(shelf, tmp_path):
    library = talegraph.open(shutil.copy(shelf.path, tmp_path))
    words = {"she": 0, "he": 0, "": 0}
    for member in library.cast("bell"):
        words[member.pronouns] += library.profile(member.name, "bell").words
    before = speech_of_women(library, "bell")
    assert before == pytest.approx(words["she"] / (words["she"] + words["he"]))
    library.set_speaker(library.find_quotation("The parish has eleven")[1], "Mrs. Ambrose", document="bell")
    assert speech_of_women(library, "bell") > before


def test_the_women_of_the_shelf_speak_more_in_womens_books(shelf):
    printed = run("compare", shelf.path, "--by", "Author Gender", "--by", "pronouns", "--json")
    found = json.loads(printed.stdout)
    [gap] = (
        d
        for d in found["differences"]
        if (d["measure"], d["characters"], d["against"]) == ("speech", "she", "male")
    )
    assert found["groups"] == {"female": 4, "male": 4} and gap["low"] > 0.3
    assert (
        run("compare", shelf.path, "--by", "pronouns", "--by", "author_gender", "--json").stdout
        == printed.stdout
    )


@pytest.mark.parametrize("by", [[], ["year"], ["author"], ["author_gender", "pronouns"]])
def test_tables_and_figures_are_written_and_written_again(shelf, tmp_path, by):
    pytest.importorskip("matplotlib")
    arguments = ["compare", shelf.path, *(f"--by={each}" for each in by), "-o", tmp_path / "study"]
    assert run(*arguments).exit_code == 0
    printed = run(*arguments, "-o", tmp_path / "a.svg")
    assert printed.exit_code == 0 and "Share of speech" in printed.stdout and "of 3" in printed.stdout
    assert "Share of speech" in (tmp_path / "a.svg").read_text("utf-8")
    assert {row["document"] for row in rows(tmp_path / "study" / "books.csv")} == set(shelf.document_ids())
    assert bool(rows(tmp_path / "study" / "trends.csv")) == (by == ["year"])


def test_mistakes_are_named_and_no_file_is_lost(shelf, tmp_path):
    for by, message in (
        (["genre"], "no column 'genre'.*pronouns.*author_gender"),
        (["year", "author"], "one column"),
    ):
        with pytest.raises(TalegraphError, match=message):
            shelf.compare(*by)
    (tmp_path / "mine.csv").write_text("group,measure\n")
    assert run("compare", shelf.path, "-o", tmp_path / "mine.csv").exit_code == 1
    assert (tmp_path / "mine.csv").read_text() == "group,measure\n"


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_r_reads_and_joins_the_tables(shelf, tmp_path):
    shelf.export(tmp_path / "tables", "csv")
    shelf.write_comparison(shelf.compare("year"), tmp_path / "study")
    script = """
        options(warn = 2)
        for (file in list.files(".", "csv$", recursive = TRUE)) assign(basename(file), read.csv(file))
        central <- merge(characters.csv, centrality.csv, by = c("document", "id"))
        central <- merge(central, documents.csv, by = "document")
        speech <- subset(books.csv, measure == "speech" & characters == "she")
        speech <- merge(speech, documents.csv, by = "document")
        cat(nrow(central), nrow(quotes.csv), coef(lm(value ~ year, speech))[[2]])"""
    printed = subprocess.check_output(["Rscript", "-"], input=script, cwd=tmp_path, text=True).split()
    [trend] = (t for t in shelf.compare("year").trends if (t.measure, t.characters) == ("speech", "she"))
    quotes = sum(len(analysis.cast.quotes) for analysis in shelf.analyses())
    assert list(map(float, printed)) == pytest.approx([len(shelf.cast()), quotes, trend.slope], rel=1e-4)
