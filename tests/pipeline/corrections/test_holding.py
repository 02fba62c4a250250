"""A correction stays with its people and its words, or says that it does not apply."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from libraries import contents, run
from quay import QUAY, about, at, curled, quote_at, redraft, reference_at, rewrapped

import talegraph
from talegraph import Correction
from talegraph.errors import DependentsError, StaleError

LINE = '"The boat is late again this morning," said Anna.'


def names(library):
    return {member.name for member in library.cast()}


@pytest.mark.parametrize("alias", ["Tom", "Tom Baker"])
@pytest.mark.parametrize(
    "dependent", [Correction("drop", ("Tom",)), Correction("merge", ("Tom", "Anna"))], ids=["drop", "merge"]
)
def test_undoing_a_split_never_harms_the_hero(library, alias, dependent):
    [untouched] = contents(library.path).values()
    library.split(alias)
    library.correct(Correction(dependent.action, (alias, *dependent.names[1:])))
    before = contents(library.path)
    with pytest.raises(DependentsError, match=f"2. {dependent.action} {alias}") as raised:
        library.undo(1)
    assert (raised.value.numbers, contents(library.path)) == ((2,), before)

    library.undo(1, dependents="keep")
    assert library.corrections()[0].lapsed == "its character was made by correction 1, which was undone"
    assert contents(library.path)["quay.txt"][1:] == untouched[1:]


def test_dependents_can_be_undone_too_and_others_stay(library):
    library.add("The usher")
    library.correct(about("The boat", "speaker", "usher"), about("It will come", "speaker", "Peter"))
    assert [saved.number for saved in library.take_back(1, dependents="undo").corrections] == [1, 2]
    assert [(saved.number, saved.lapsed) for saved in library.corrections()] == [(3, "")]


def test_undoing_a_rename_shifts_nobody(library):
    library.rename("Peter", "The Cook")
    library.merge("The Cook", "Clara")
    library.set_speaker(at("The boat"), "The Cook")
    assert "The Cook" in names(library)
    library.undo(1)
    assert library.character("Peter") == library.character("Clara")
    assert quote_at(library, "The boat").speaker == library.character("Peter").id
    assert not any(saved.lapsed for saved in library.corrections())


def test_no_two_characters_have_one_name(library):
    library.rename("Tom Baker", "Tom")
    [lapsed] = library.correct(Correction("split", ("Tom",))).lapsed
    assert lapsed.lapsed == "another character is called 'Tom'"
    assert {"Tom", "Tom Baker"} <= names(library)


def test_after_a_split_a_name_means_only_its_new_bearer(library):
    redraft(library, QUAY.replace("The usher", "Mr. Tom Baker"))
    library.split("Tom Baker")
    assert library.character("Tom Baker").aliases == ("Tom Baker",)


def test_one_who_is_now_taken_for_the_hero_is_dropped_alone(library):
    text = QUAY.replace("Tom Baker", "Tom").replace("The usher", "Mr. Baker")
    redraft(library, text)
    library.drop("Mr. Baker")
    redraft(library, QUAY.replace("The usher", "Mr. Baker"))
    assert "Mr. Baker" not in library.character("Tom").aliases


EDITS = {
    "the next paragraph": QUAY.replace("It will come when the tide turns", "Never mind"),
    "both neighbours": QUAY.replace(
        LINE, f"It rained. The gulls cried.\n\n{LINE}\n\nNobody knew what to say."
    ),
    "a heading": QUAY.replace("Chapter 2", "Chapter 2: The Lighthouse"),
    "rewrapped": rewrapped(QUAY, 30),
    "curled": curled(QUAY),
}


@pytest.mark.parametrize("text", EDITS.values(), ids=EDITS)
def test_a_speaker_and_a_mention_outlive_an_edit(library, text):
    library.correct(
        about("The boat", "speaker", "Peter"),
        Correction("speaker", ("Peter",), QUAY.rindex("Yes")),
        about("he\n", "mention", "Peter"),
    )
    assert redraft(library, text).lapsed == []
    assert (
        quote_at(library, text.index("late")).speaker
        == quote_at(library, text.rindex("Yes")).speaker
        == "peter"
    )
    assert quote_at(library, text.index("Yes")).reason != "a correction"
    assert reference_at(library, library.corrections()[2].correction.position).characters == ("peter",)


def test_the_second_of_two_like_lines_stays_the_one_and_is_not_replaced_by_the_first(library):
    twice = QUAY.replace("Chapter 3\n", f"Chapter 3\n\n{LINE}\n")
    redraft(library, twice)
    library.set_speaker(twice.rindex("The boat"), "Peter")
    longer = twice.replace("Anna Reed lived", "The wind blew. " * 40 + "\n\nAnna Reed lived")
    redraft(library, longer)
    assert [quote_at(library, find("The boat")).speaker for find in (longer.index, longer.rindex)] == [
        "anna-reed",
        "peter",
    ]
    [lapsed] = redraft(library, QUAY).lapsed
    assert (lapsed.lapsed, quote_at(library, "The boat").speaker) == (
        "its words are no longer in the text",
        "anna-reed",
    )
    assert [saved.number for saved in redraft(library, twice).restored] == [1]


@pytest.mark.parametrize("name", ["quay.txt", "second draft.txt"])
def test_a_new_draft_says_what_has_changed(library, name):
    library.correct(
        about("Will you", "speaker", "Peter"), Correction("tie", ("Clara", "Tom"), value="cousin")
    )
    library.path.with_suffix(".txt").unlink()
    draft = library.path.with_name(name)
    draft.write_text(QUAY.replace("Clara", "Edith"), encoding="utf-8")
    result = run("build", draft, "-o", library.path, "--no-page")
    assert {"+ Edith", "− Clara", "− Clara is Tom Baker’s cousin"} <= set(
        map(str.strip, result.stdout.split("\n"))
    )
    assert (
        "correction 2 (Clara is Tom’s cousin) does not apply: the story never says 'Clara'" in result.stderr
    )
    assert "2 does not apply" in run("corrections", library.path).stdout
    assert talegraph.build(draft, library.path, page=False).report.drafts == []


def test_a_correction_from_a_stale_view_is_refused(library):
    seen = library.revision()
    library.correct(Correction("rename", ("Tom", "Cooper")), revision=seen)
    with pytest.raises(StaleError, match="has changed"):
        library.correct(Correction("drop", ("Peter",)), revision=seen)
    with pytest.raises(StaleError):
        library.take_back(1, revision=seen)
    assert len(library.corrections()) == 1


def test_the_release_s_corrections_keep_their_effect_and_gain_its_safety(tmp_path):
    """The fixture has Anna renamed to Annie Reed, and a speaker set to Clara."""
    path = shutil.copy(Path(__file__).parents[2] / "store" / "format-1.tale", tmp_path)
    more = [("split", ["Tom"]), ("drop", ["Tom"]), ("merge", ["Annie Reed", "Tom Baker"])]
    with closing(sqlite3.connect(path)) as db, db:
        query = "INSERT INTO corrections (document, action, names, words) VALUES ('harbour.txt', ?, ?, '')"
        db.executemany(query, [(action, json.dumps(names)) for action, names in more])
    library = talegraph.build(path, page=False)
    assert {member.name for member in library.cast("harbour")} == {"Annie Reed", "Clara"}
    assert library.analysis("harbour").cast.quotes[1].speaker == "clara"
    assert not any(saved.lapsed for saved in library.corrections())
    with pytest.raises(DependentsError):
        library.undo(3)
    library.undo(1)
    assert library.character("Anna") == library.character("Tom Baker")


def test_in_a_series_a_correction_reaches_every_book(library, tmp_path):
    (tmp_path / "sequel.txt").write_text('Clara met Peter at the mill. "Good day," said Clara.\n')
    talegraph.build(tmp_path / "sequel.txt", library.path, series=True, page=False)
    library.correct(
        Correction("tie", ("Clara", "Peter"), value="cousin"), Correction("rename", ("Peter", "Pete"))
    )
    library.correct(Correction("speaker", ("Anna",), 32, "sequel"))
    for book in library.analyses():
        assert [(tie.source, tie.target) for tie in book.ties if tie.kind == "cousin"] == [("clara", "pete")]
    assert library.analysis("sequel").cast.quotes[0].speaker == "anna-reed"
    assert not any(saved.lapsed for saved in library.corrections())


def test_a_dropped_name_is_not_taken_for_somebody_else(library):
    library.correct(Correction("split", ("Tom",)), Correction("drop", ("Tom",)))
    assert [reference_at(library, words) for words in ("Tom thanked", "Tom behind", "Tom married")] == [
        None
    ] * 3
