import shutil

import pytest
from libraries import HARBOUR, MILL, contents, library_of, write_texts

import talegraph
from talegraph.errors import LibraryError, SourceError
from talegraph.pipeline import stages


def texts_of(library):
    return {id_: library.store.text(id_) for id_ in library.store.ids()}


def test_building_again_reads_only_what_is_new_or_changed(tmp_path):
    library_of(tmp_path, {"a.txt": HARBOUR, "b.txt": MILL, "c.txt": MILL + "Fog came."})
    (tmp_path / "texts/c.txt").write_bytes((MILL + "Fog came.").replace("\n", "\r\n").encode("utf-16"))
    report = library_of(tmp_path, {"b.txt": MILL + "It rained.", "d.txt": "Snow fell."}).report
    assert (report.read, report.unchanged) == (["b.txt", "d.txt"], 2)
    assert len(library_of(tmp_path, {}, reread=True).report.read) == 4


def test_documents_are_listed_in_natural_order_whenever_they_were_built(tmp_path):
    library_of(tmp_path, {"book 10.txt": MILL})
    assert library_of(tmp_path, {"book 2.txt": MILL}).store.ids() == ["book 2.txt", "book 10.txt"]


@pytest.mark.parametrize("together", [True, False])
def test_two_files_with_one_name_do_not_replace_each_other(tmp_path, together):
    write_texts(tmp_path, {"sea/story.txt": HARBOUR, "land/story.txt": MILL})
    sea, land, path = tmp_path / "sea/story.txt", tmp_path / "land/story.txt", tmp_path / "both.tale"
    if not together:
        talegraph.build(sea, path)
    library = talegraph.build([sea, land] if together else land, path)
    assert texts_of(library) == {"story.txt": HARBOUR, "story.txt (2)": MILL}
    assert [info.class_name for info in library.documents()] == ["story.txt", "story.txt (2)"]
    assert list(library.report.renamed) == ["story.txt (2)"]

    library.remove("story.txt")
    land.write_text(MILL + "It rained.")
    assert texts_of(talegraph.build(land, path)) == {"story.txt (2)": MILL + "It rained."}


def test_a_file_that_has_moved_is_still_the_same_document(tmp_path):
    library = library_of(tmp_path, {"a.txt": MILL})
    moved = (tmp_path / "texts").rename(tmp_path / "moved")
    assert talegraph.build(moved, library.path).report.read == []
    (moved / "a.txt").write_text(HARBOUR)
    assert texts_of(talegraph.build(moved, library.path)) == {"a.txt": HARBOUR}


def test_a_library_can_travel_with_its_texts(tmp_path):
    library_of(tmp_path / "here", {"a.txt": MILL})
    shutil.copytree(tmp_path / "here", tmp_path / "there")
    assert texts_of(library_of(tmp_path / "there", {"a.txt": HARBOUR})) == {"a.txt": HARBOUR}


def test_a_file_built_from_another_folder_is_not_doubled_and_keeps_its_corrections(tmp_path):
    write_texts(tmp_path / "texts", {"sea/a.txt": HARBOUR})
    talegraph.build(tmp_path / "texts/sea/a.txt", tmp_path / "library.tale").rename("Anna", "Annie")
    library = library_of(tmp_path, {})
    assert library.character("Anna").name == "Annie"
    assert library.store.ids() == ["sea/a.txt"]


def test_a_table_is_brought_up_to_date_row_by_row(tmp_path):
    library_of(tmp_path, {"t.csv": "id,text\na,Martha sang.\nb,Peter slept.\nc,Rain fell.\n"})
    library = library_of(tmp_path, {"t.csv": "id,text\na,Martha sang.\nc,Snow fell.\n"})
    assert (library.report.read, library.report.removed) == (["t.csv#c"], ["t.csv#b"])
    assert texts_of(library) == {"t.csv#a": "Martha sang.", "t.csv#c": "Snow fell."}


def test_a_file_that_is_gone_or_spoilt_keeps_its_document(tmp_path):
    before = contents(library_of(tmp_path, {"a.txt": HARBOUR, "b.txt": MILL, "c.txt": "Rain fell."}).path)
    (tmp_path / "texts/a.txt").unlink()
    with pytest.warns(UserWarning, match=r"b\.txt: .*empty"):
        assert contents(library_of(tmp_path, {"b.txt": ""}).path) == before


def test_a_fault_in_one_document_does_not_stop_the_others(tmp_path, monkeypatch):
    find_events = stages.find_events
    monkeypatch.setattr(stages, "find_events", lambda t: 1 / 0 if "harbour" in t.words else find_events(t))
    failures = []
    library = library_of(tmp_path, {"a.txt": HARBOUR, "b.txt": MILL}, on_failure=failures.append)
    assert library.store.ids() == ["b.txt"]
    assert failures == ["a.txt: could not be analysed (ZeroDivisionError: division by zero)"]


def test_when_nothing_can_be_read_no_library_is_left(tmp_path):
    with pytest.raises(SourceError, match=r"a\.txt") as raised:
        library_of(tmp_path, {"a.txt": "", "b.txt": ""})
    assert "b.txt" in raised.value.__notes__[0]
    assert not (tmp_path / "library.tale").exists()


@pytest.mark.parametrize("text", [MILL, ""])
def test_an_input_is_never_the_output(tmp_path, text):
    story = write_texts(tmp_path, {"a.txt": text}) / "a.txt"
    with pytest.raises(LibraryError, match="is an input"):
        talegraph.build(tmp_path, story)
    assert story.read_text() == text


def test_progress_rises_to_one(tmp_path):
    seen = []
    library_of(tmp_path, {"a.txt": HARBOUR, "b.txt": "Zoë sang."}, progress=seen.append)
    assert seen == sorted(seen) and seen[-1] == 1
