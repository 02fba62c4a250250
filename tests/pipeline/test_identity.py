"""A document, its corrections and its options through whatever happens to its file."""

import shutil
from unittest.mock import patch

import pytest
from libraries import HARBOUR, MILL, contents, library_of, run, write_texts

import talegraph
from talegraph import TalegraphError
from talegraph.pipeline import collection
from talegraph.reader.network import Network

EDITED = HARBOUR.replace("lived by", "had always lived by") + "\nThe tide turned.\n"
OTHER = "Anna sold apples in the market. A soldier paid Anna twice. Anna counted the coins slowly.\n"
ROWS = ["Tom mended the fence before winter.", "Tom sailed to the island alone.", "Clara baked bread."]


@pytest.fixture
def library(tmp_path):
    library = library_of(tmp_path, {"story.txt": HARBOUR, "mill.txt": MILL})
    library.rename("Anna", "Annie")
    library.set_speaker(HARBOUR.index("It will come"), "Clara")
    return library


def has_corrections(library, document):
    speakers = [quote.speaker for quote in library.analysis(document).cast.quotes]
    return library.character("Anna", document).name == "Annie" and speakers[-1:] == ["clara"]


def renamed_in(library, name):
    return [library.text(m.documents[0]) for m in library.cast() if m.name == name]


def table(*rows):
    return "text\n" + "".join(f"{row}\n" for row in rows)


@pytest.mark.parametrize("series", [False, True])
@pytest.mark.parametrize("text", [HARBOUR, EDITED])
@pytest.mark.parametrize("name", ["final.txt", "drafts/story.txt", "drafts/final.txt"])
def test_a_file_that_is_renamed_moved_or_edited_is_one_document(library, tmp_path, name, text, series):
    (tmp_path / "texts/story.txt").unlink()
    report = library_of(tmp_path, {name: text}, series=series).report
    assert set(contents(library.path)) == {name, "mill.txt"}
    assert library.text(name) == text and has_corrections(library, name)
    assert report.read == ([] if text == HARBOUR else [name])
    assert ["new draft of story.txt" in note for note in report.notes] == [True] * (text == EDITED)


def test_a_draft_that_starts_from_the_last_reading_gives_the_same_library(library, tmp_path, monkeypatch):
    monkeypatch.setattr(collection, "_SHORTEST_DRAFT", 0)
    texts = {"story.txt": HARBOUR.replace("lived by", "lived  by"), "mill.txt": MILL}
    shutil.copy(library.path, afresh := tmp_path / "afresh.tale")
    with patch.object(Network, "encode") as encode:
        assert library_of(tmp_path, texts).report.read == ["story.txt"] and not encode.called
    talegraph.build(tmp_path / "texts", afresh, reread=True, page=False)
    assert contents(library.path) == contents(afresh)


def test_a_file_that_is_moved_and_edited_keeps_its_id(library, tmp_path):
    (tmp_path / "texts/story.txt").unlink()
    report = talegraph.build(write_texts(tmp_path / "new", {"story.txt": EDITED}), library.path).report
    assert (report.read, report.removed, report.renamed) == (["story.txt"], [], {})
    assert library.document_ids() == ["mill.txt", "story.txt"] and has_corrections(library, "story.txt")


def test_a_library_that_has_moved_knows_an_edited_file(library, tmp_path):
    (tmp_path / "shelf").mkdir()
    path = shutil.move(library.path, tmp_path / "shelf")
    moved = talegraph.build(write_texts(tmp_path / "texts", {"story.txt": EDITED}), path)
    assert moved.document_ids() == ["mill.txt", "story.txt"] and has_corrections(moved, "story.txt")


def test_files_that_swap_names_take_their_corrections_along(library, tmp_path):
    library_of(tmp_path, {"story.txt": MILL, "mill.txt": HARBOUR})
    assert has_corrections(library, "mill.txt")


def test_a_build_that_stops_before_its_end_hands_on_corrections_when_resumed(library, tmp_path, monkeypatch):
    (tmp_path / "texts/story.txt").unlink()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(collection._Build, "tidy", lambda self: 1 / 0)
        library_of(tmp_path, {"final.txt": EDITED})
    assert library_of(tmp_path, {}).document_ids() == ["final.txt", "mill.txt"]
    assert has_corrections(library, "final.txt")


@pytest.mark.parametrize("file", ["rows.csv", "new/rows.csv", "stories.csv"])
@pytest.mark.parametrize(
    ("rows", "corrected"),
    [
        (["Tom slept in the barn.", *ROWS], [ROWS[1]]),
        (ROWS[::-1][1:] + ROWS[2:], [ROWS[1]]),
        (["Rain fell.", ROWS[0], ROWS[1] + " He sang.", ROWS[2]], [ROWS[1] + " He sang."]),
        ([ROWS[2], ROWS[0]], []),
    ],
)
def test_a_correction_follows_its_row(tmp_path, rows, corrected, file):
    library = library_of(tmp_path, {"rows.csv": table(*ROWS)})
    library.rename("Tom", "Thomas", document="rows.csv#2")
    (tmp_path / "texts/rows.csv").unlink()
    talegraph.build(write_texts(tmp_path / "texts", {file: table(*rows)}) / file, library.path, page=False)
    assert renamed_in(library, "Thomas") == corrected
    name = file.removeprefix("new/")
    assert list(map(library.text, library.document_ids())) == rows
    assert library.document_ids() == [f"{name}#{number}" for number in range(1, len(rows) + 1)]


def test_one_shared_row_does_not_make_a_lost_table_another(tmp_path):
    library_of(tmp_path, {"a.csv": table(*ROWS)})
    (tmp_path / "texts/a.csv").unlink()
    assert len(library_of(tmp_path, {"b.csv": table(ROWS[0], "Rain fell.")}).documents()) == 5


def test_an_anthology_does_not_replace_a_story_whose_file_is_gone(library, tmp_path):
    (tmp_path / "texts/mill.txt").unlink()
    assert len(library_of(tmp_path, {"all.txt": OTHER + MILL + "\n".join(ROWS)}).documents()) == 3


@pytest.mark.parametrize("removed", [False, True])
def test_another_book_of_the_same_name_gets_no_corrections_until_the_first_is_back(
    library, tmp_path, removed
):
    if removed:
        library.remove("story.txt")
    notes = library_of(tmp_path, {"story.txt": OTHER}).report.notes
    assert library.character("Anna").name == "Anna"
    assert [saved.waiting for saved in library.corrections()] == [True, True]
    assert ["2 corrections are set aside" in note for note in notes] == [True] * (not removed)
    library_of(tmp_path, {"back.txt": EDITED})
    assert has_corrections(library, "back.txt")


def test_a_rewritten_draft_takes_its_corrections_when_the_user_says_so(library, tmp_path):
    story = write_texts(tmp_path / "texts", {"story.txt": OTHER}) / "story.txt"
    assert "--replaces 'story.txt'" in run("build", story, "-o", library.path).stderr
    assert run("build", story, "-o", library.path, "--replaces", "story.txt").exit_code == 0
    assert library.character("Anna").name == "Annie"


def test_a_draft_beside_the_old_one_is_another_book_until_the_user_says_otherwise(library, tmp_path):
    [note] = library_of(tmp_path, {"second.txt": EDITED}).report.notes
    assert "much like story.txt" in note and not has_corrections(library, "second.txt")
    assert library_of(tmp_path, {"second.txt": EDITED + "Gulls cried."}).report.notes == []
    talegraph.build(tmp_path / "texts/second.txt", library.path, replaces="story")
    assert library.document_ids() == ["mill.txt", "second.txt"] and has_corrections(library, "second.txt")


def test_a_new_book_is_kept_apart_from_one_that_it_resembles(library, tmp_path):
    (tmp_path / "texts/story.txt").unlink()
    write_texts(tmp_path, {"edition.txt": EDITED})
    talegraph.build(tmp_path / "edition.txt", library.path, new_book=True)
    assert has_corrections(library, "story.txt") and not has_corrections(library, "edition.txt")
    with pytest.raises(TalegraphError, match="one book"):
        library_of(tmp_path, {"rain.txt": "Rain fell."}, new_book=True)


def test_remove_says_what_remains_and_can_take_that_too(library):
    assert "story.txt --corrections" in run("remove", library.path, "story.txt").stdout
    assert "set aside" in run("corrections", library.path).stdout
    assert run("remove", library.path, "story.txt", "--corrections").exit_code == 0
    assert [
        word for word in (b"story.txt", b"Annie", b"will come") if word in library.path.read_bytes()
    ] == []


@pytest.mark.parametrize("name", ["mac.txt", "renamed.txt", "moved/mac.txt"])
def test_an_encoding_is_remembered(tmp_path, name):
    text = "“The café is shut,” said Zoë.\n"
    write_texts(tmp_path / "texts", {"mac.txt": "", "moved/rain.txt": "Rain fell."})
    (tmp_path / "texts/mac.txt").write_bytes(text.encode("mac-roman"))
    library = talegraph.build(tmp_path / "texts/mac.txt", tmp_path / "library.tale", encoding="mac-roman")
    (tmp_path / "texts/mac.txt").unlink()
    text += "She left.\n" * (name != "renamed.txt")
    (tmp_path / "texts" / name).write_bytes(text.encode("mac-roman"))
    assert library_of(tmp_path, {}).text(name) == text
    write_texts(tmp_path / "texts", {name: text})
    assert "read as mac-roman, as before" in run("build", tmp_path / "texts", "-o", library.path).stderr
    library_of(tmp_path, {}, encoding="")
    assert library_of(tmp_path, {}, reread=True).text(name) == text


def test_a_tables_columns_are_remembered(tmp_path):
    library_of(tmp_path, {"t.csv": "key,tale\na,Martha sang.\n"}, id_column="key", text_column="tale")
    report = library_of(tmp_path, {"t.csv": "key,tale\nb,Peter slept.\na,Martha sang.\n"}).report
    assert (report.read, report.removed) == (["t.csv#b"], [])
