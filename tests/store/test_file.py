import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from talegraph.errors import LibraryError
from talegraph.store import Store, file
from talegraph.store.writing import put_settings


def execute(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize("create", [False, True])
@pytest.mark.parametrize("kind", ["text", "one byte", "database"])
def test_another_file_is_refused_and_left_alone(tmp_path, kind, create):
    path = tmp_path / "notes.tale"
    if kind == "database":
        execute(path, "CREATE TABLE accounts (balance)")
    else:
        path.write_text("My only copy of the thesis." if kind == "text" else "x")
    before = path.read_bytes()
    with pytest.raises(LibraryError, match=r"notes\.tale: .*not a talegraph library"):
        Store(path, create=create)
    assert path.read_bytes() == before


def test_a_missing_library_is_not_made_by_opening_it(tmp_path):
    with pytest.raises(LibraryError, match="no such library"):
        Store(tmp_path / "absent.tale")
    assert not list(tmp_path.iterdir())


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(LibraryError, match="is a folder"):
        Store(tmp_path, create=True)


@pytest.mark.parametrize("typed", ["book", "book.txt", "book.html"])
def test_the_library_of_that_name_is_offered(tmp_path, typed):
    (tmp_path / "book.txt").write_text("It was a dark night. " * 10)
    with pytest.raises(LibraryError, match=r"talegraph build makes\)?$"):
        Store(tmp_path / typed)
    Store(tmp_path / "book.tale", create=True)
    with pytest.raises(LibraryError, match=r"did you mean .*book\.tale\?$"):
        Store(tmp_path / typed)


def test_a_newer_format_is_refused(tmp_path):
    path = Store(tmp_path / "new.tale", create=True).path
    execute(path, f"PRAGMA user_version = {file.FORMAT_VERSION + 1}")
    with pytest.raises(LibraryError, match="newer talegraph"):
        Store(path, create=True)


def test_a_damaged_blob_is_reported(tmp_path):
    path = shutil.copy(Path(__file__).with_name("format-1.tale"), tmp_path)
    Store(path)
    execute(path, "UPDATE readings SET data = substr(data, 1, 20)")
    with pytest.raises(LibraryError, match="damaged"):
        Store(path).analysis("mill.txt")


def test_a_truncated_library_is_called_damaged(tmp_path):
    path = Store(tmp_path / "cut.tale", create=True).path
    path.write_bytes(path.read_bytes()[:10_000])
    with pytest.raises(LibraryError, match="damaged"):
        Store(path).documents()


def test_any_file_name_will_do(tmp_path):
    path = tmp_path / "100% #1 ?mode=ro é.tale"
    assert Store(path, create=True).ids() == []
    assert list(tmp_path.iterdir()) == [path]


def test_an_interrupted_transaction_changes_nothing(tmp_path):
    store = Store(tmp_path / "a.tale", create=True)
    with pytest.raises(KeyboardInterrupt), store.writing() as db:
        put_settings(db, {"series": "1"})
        assert store.series
        raise KeyboardInterrupt
    assert not store.series


def test_a_reader_does_not_see_a_change_in_progress(tmp_path):
    store = Store(tmp_path / "a.tale", create=True)
    with store.writing() as db:
        put_settings(db, {"series": "1"})
        assert not Store(store.path).series
    assert Store(store.path).series


def test_a_second_writer_is_refused_when_it_has_waited_long_enough(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "PATIENCE_SECONDS", 0.01)
    store = Store(tmp_path / "a.tale", create=True)
    with store.writing(), pytest.raises(LibraryError, match="another program"), Store(store.path).writing():
        pass
