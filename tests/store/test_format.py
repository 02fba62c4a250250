"""Libraries that were saved in each format, which every later release must open.

Never make the file of a released format again. Until the current format is released, running this file as a
script remakes its fixture.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

sys.path.insert(0, str(Path(__file__).parents[1]))  # for the script
from libraries import HARBOUR, MILL, contents, library_of, run, write_texts

import talegraph
from talegraph.errors import LibraryError
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond, Ground
from talegraph.records.versions import Versions
from talegraph.store.rows.tables import FORMAT_VERSION
from talegraph.story import telling


def fixture_of(version):
    return Path(__file__).with_name(f"format-{version}.tale")


def make_fixture():
    with TemporaryDirectory() as folder:
        library = library_of(Path(folder), {"harbour.txt": HARBOUR, "mill.txt": MILL})
        library.rename("Anna", "Annie Reed")
        library.set_speaker(HARBOUR.index("It will come"), "Clara")
        shutil.copyfile(library.path, fixture_of(FORMAT_VERSION))


def query(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def library(tmp_path, request):
    return talegraph.open(shutil.copy(fixture_of(request.param), tmp_path))


@pytest.fixture
def old(tmp_path):
    """The path of a library that is still in format 1."""
    return Path(shutil.copy(fixture_of(1), tmp_path))


def test_it_has_the_schema_of_a_new_library(library, tmp_path):
    new = library_of(tmp_path, {"mill.txt": MILL})
    columns = """
        SELECT t.name, c.name, c.type FROM sqlite_schema AS t, pragma_table_info(t.name) AS c ORDER BY 1, 2"""
    assert query(library.path, columns) == query(new.path, columns), "run python tests/store/test_format.py"
    assert list(contents(library.path)) == ["harbour.txt", "mill.txt"]


def test_it_is_listed(library):
    assert [(info.id, info.chapters) for info in library.documents()] == [("harbour.txt", 2), ("mill.txt", 0)]
    assert library.character("Anna").name == "Annie Reed"
    assert library.edges("Clara", grain="verb")[0].evidence[0].text == "Clara kissed Tom."
    assert [saved.correction.action for saved in library.corrections()] == ["rename", "speaker"]


def test_it_is_exported(library, tmp_path):
    (path,) = library.export(tmp_path / "out.json")
    harbour = json.loads(path.read_bytes())["documents"][0]
    assert harbour["text"] == HARBOUR
    assert harbour["quotes"][1]["speaker"] == "clara"


def test_it_is_corrected_from_its_stored_reading(library):
    library.undo(1)
    assert library.edges("Tom", verbs=["help"])[0].source == "Anna Reed"


def test_it_is_added_to(library, tmp_path):
    texts = write_texts(tmp_path / "texts", {"harbour.txt": HARBOUR, "rain.txt": "Rain fell."})
    assert talegraph.build(texts, library.path, page=False).report.read == ["rain.txt"]


def test_migration_keeps_every_released_row_and_the_corrections_numbers(old):
    query(old, "UPDATE sqlite_sequence SET seq = 7")
    selections = [
        "id, title, class, words FROM documents",
        "* FROM texts",
        "* FROM chapters",
        "document, id, name, pronouns, narrator, mentions, quotes FROM characters",
        'document, number, start, "end", speaker FROM quotes',
        "document, chapter, source, target, label, supersense, status, evidence FROM edges",
        "number, document, action, names, position, words FROM corrections",
    ]
    before = [sorted(query(old, f"SELECT {each}"), key=repr) for each in selections]
    library = talegraph.open(old)
    assert query(old, "PRAGMA user_version") == [(FORMAT_VERSION,)]
    assert [sorted(query(old, f"SELECT {each}"), key=repr) for each in selections] == before
    assert library.versions("mill") == Versions("0.1.0", "")
    library.rename("Martha", "Matty")
    assert library.corrections()[-1].number == 8


def test_migration_finds_the_ties_and_the_plot(old, monkeypatch):
    """The fixture's stories have none that the models would be sure of."""
    wedding = PlotEvent("marry", "martha", "peter", 0.9, 0.8, None, 0, 21, ((0, 21),))
    monkeypatch.setattr(telling, "find_plot", lambda of: (wedding,) * (of.analysis.document.id == "mill.txt"))
    tie = Bond(
        "martha", "peter", "spouse", "wife", "husband", "family", "event", "warm", 0.9, (Ground(None, 0, 21),)
    )
    monkeypatch.setattr(telling, "find_ties", lambda *_: [(tie,)])
    library = talegraph.open(old)
    assert [(each.plot, each.ties) for each in library.analyses()] == [((), ()), ((wedding,), (tie,))]
    assert library.ties("Martha")[0].evidence.text == "Martha scolded Peter."
    assert library.relationships("Martha")[0].names == ("Martha", "Peter")


def test_migration_leaves_no_folders_name(old):
    query(old, "UPDATE documents SET source = '../../home/ysolde/' || id")
    talegraph.open(old)
    assert b"ysolde" not in old.read_bytes()


def test_a_read_only_library_opens_whole_and_stays_as_it_is(old):
    old.chmod(0o444)
    library = talegraph.open(old)
    assert library.character("Anna").name == "Annie Reed"
    assert library.events(who="Clara", did="kiss").events[0].passage.text == "Clara kissed Tom."
    with pytest.raises(LibraryError, match="read-only"):
        library.undo()
    assert old.read_bytes() == fixture_of(1).read_bytes()


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_kill_during_the_migration_leaves_the_old_file(old):
    code = """
import os, sys, talegraph, talegraph.store.writing as writing
put = writing.put_document
def put_document(db, *arguments):
    db.execute("PRAGMA cache_size = 1")
    db.execute("PRAGMA cache_spill = 1")  # so that the change reaches the file
    put(db, *arguments)
    if arguments[0] == "mill.txt":
        os.kill(os.getpid(), 9)
writing.put_document = put_document
talegraph.open(sys.argv[1])"""
    assert subprocess.run([sys.executable, "-c", code, old]).returncode == -9
    assert old.read_bytes() != fixture_of(1).read_bytes()
    assert query(old, "PRAGMA user_version") == [(1,)]
    assert query(old, "SELECT * FROM parts") == query(fixture_of(1), "SELECT * FROM parts")
    assert talegraph.open(old).character("Anna").name == "Annie Reed"


def test_a_build_redoes_it_from_its_stored_texts_and_says_so(old):
    assert "Redid 2 documents" in run("build", old, "--no-page").stdout
    library = talegraph.build(old, page=False)
    assert (library.report.redone, bool(library.versions("mill").models)) == ([], True)
    assert library.character("Anna").name == "Annie Reed"
    assert library.analysis("harbour").cast.quotes[1].speaker == "clara"


if __name__ == "__main__":
    make_fixture()
