"""Chosen chapters give away nothing from later in the book."""

import sqlite3
from contextlib import closing

import pytest
from libraries import library_of, run

import talegraph
from talegraph.errors import TalegraphError, UnknownNameError
from talegraph.records.cast import Correction

BEGINNING = """Chapter 1

Nora Vale kept the inn at Saltmere. Jack came in from the rain, and Nora gave him soup.

"Thank you," said Jack. He was a quiet man.

Chapter 2

Owen Reed mended the nets. Owen helped Nora, and Nora thanked Owen.

"Jack is asleep," said Nora.

Chapter 3

"""
WEATHER = "The rain fell on the roofs all night, and the gutters ran over into the lanes.\n\n" * 20
ENDING = """Jack Mortlake stood up. "I am Jack Mortlake," said Jack. Mr. Mortlake killed Owen at Blackfen.
Nora married Jack Mortlake in June. Nora was the wife of Jack Mortlake.
"""
OTHER_ENDING = "Jack Quill left for Paris. Mr. Quill robbed Nora. Owen married Nora, and Zilla nursed Owen.\n"
LATER = "Mortlake", "Blackfen", "kill", "marr", "wife"

COMMANDS = [
    ("cast",),
    ("cast", "Jack"),
    ("cast", "--doubts"),
    ("cast", "Mortlak"),
    ("plot",),
    ("scenes",),
    ("places",),
    ("profile", "Jack"),
    ("profile", "Nora"),
    ("ask", "Who did Nora marry?"),
    ("ask", "Who helped Nora?", "--method", "paper"),
]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("whole"), {"story.txt": BEGINNING + WEATHER + ENDING})


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("edited"), {"story.txt": BEGINNING + WEATHER + OTHER_ENDING})


@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_editing_later_chapters_changes_nothing(library, edited, command):
    name, *arguments = command
    results = [run(name, each.path, *arguments, "--chapters", "-2", "--json") for each in (library, edited)]
    assert results[0] == results[1]
    assert (results[0].exit_code == 0) == ("Mortlak" not in command)
    shown = "".join(run(name, library.path, *arguments, "--chapters", "1-2")[1:])
    assert not [word for word in LATER if word in shown]


def test_the_whole_book_does_give_it_away(library):
    assert "Mortlake" in library.character("Jack").name
    assert "marry" in [event.kind for event in library.plot()]
    assert "married" in library.ask("Who did Nora marry?").passages[0].text


def test_the_bible_gives_nothing_away(library, tmp_path):
    library.export(tmp_path / "bible.md", chapters=(1, 2))
    bible = (tmp_path / "bible.md").read_text("utf-8")
    assert "a quiet man" in bible
    assert not [word for word in LATER if word in bible]


def test_a_range_leaves_out_the_chapters_before_it_too(library):
    assert {member.name: member.quotes for member in library.cast(chapters=(2, 2))} == {
        "Nora Vale": 1,
        "Owen Reed": 0,
        "Jack": 0,
    }
    assert "Owen Reed" not in [member.name for member in library.cast(chapters=1)]
    for method in "default", "paper":
        passages = library.ask("Did Nora thank Owen for the soup?", chapters=(2, 2), method=method).passages
        assert {passage.chapter for passage in passages} == {2}
    with pytest.raises(UnknownNameError, match="the last chapter is 3"):
        library.ask("Who came?", chapters=(5, 6))


def test_a_later_name_has_an_empty_profile_unless_it_holds_an_earlier_one(library):
    assert library.profile("Mr. Mortlake", chapters=(1, 2)).mentions == 0
    assert library.profile("Jack Mortlake", chapters=(1, 2)).name == "Jack"
    assert run("profile", library.path, "Mr. Mortlake", "--chapters", "1").exit_code == 0


def test_corrections_apply_without_what_they_know_of_later(tmp_path):
    library = library_of(tmp_path, {"story.txt": BEGINNING + ENDING})
    library.rename("Nora", "Eleanor")
    library.rename("Jack", "Mortlake the Younger")
    library.correct(Correction("add-tie", ("Owen", "Nora"), value="cousin"))
    assert {member.name for member in library.cast(chapters=(1, 2))} == {"Eleanor", "Jack", "Owen Reed"}
    assert "cousin" in [tie.kind for tie in library.ties()]
    assert "cousin" not in [tie.kind for tie in library.until(2).ties()]
    with pytest.raises(TalegraphError, match="change the whole library"):
        library.until(2).drop("Jack")


def test_only_the_latest_opening_is_kept(tmp_path, monkeypatch):
    path = library_of(tmp_path, {"story.txt": BEGINNING + ENDING}).path
    for last in 1, 2:
        cast = talegraph.open(path).cast(chapters=(1, last))
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT count(*) FROM derived WHERE name LIKE 'opening/%'").fetchone() == (1,)
    monkeypatch.setattr("talegraph.story.telling.tell", None)  # so that it cannot be made again
    assert talegraph.open(path).cast(chapters=(1, 2)) == cast


def test_a_series_keeps_its_earlier_books_and_loses_its_later_ones(tmp_path):
    texts = {"1.txt": "Nora Vale met Dr. Amory. Dr. Amory bowed.", "2.txt": BEGINNING + ENDING}
    library = library_of(tmp_path, texts | {"3.txt": OTHER_ENDING}, series=True)
    opening = library.until(2, "2.txt")
    assert opening.document_ids() == ["1.txt", "2.txt"]
    aliases = " ".join(alias for member in opening.cast() for alias in member.aliases)
    assert ("Amory" in aliases, "Mortlake" in aliases, "Quill" in aliases) == (True, False, False)


def test_a_question_can_be_kept_to_one_book_of_a_series(tmp_path):
    texts = {"1.txt": "Nora Vale kissed Owen Reed.", "2.txt": "Nora Vale kissed Jack. Jack wept."}
    library = library_of(tmp_path, texts, series=True)
    for id_ in texts:
        assert {each.document for each in library.ask("Whom did Nora kiss?", document=id_).passages} == {id_}
