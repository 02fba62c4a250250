import shutil
import subprocess
import sys

import pytest
from libraries import HARBOUR, MILL, library_of

from talegraph.errors import LibraryError
from talegraph.exports import FORMATS, export_store
from talegraph.exports.cast_file import write_cast_file
from talegraph.exports.files import replacing
from talegraph.records.signatures import is_own_content, is_own_file

EXTRAS = {"parquet": "pyarrow"} | dict.fromkeys(("svg", "png", "pdf"), "matplotlib")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions and locks")


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("mill"), {"mill.txt": MILL}).store


@pytest.fixture
def harbour(tmp_path):
    return library_of(tmp_path, {"harbour.txt": HARBOUR})


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_replaces_an_earlier_one_and_nothing_else(mill, tmp_path, format):
    pytest.importorskip(EXTRAS.get(format, "json"))
    for _ in range(2):
        files = export_store(mill, tmp_path / "out", format)
    signed = files[-1:] if format == "booknlp" else files
    assert all(is_own_file(file) and is_own_content(file.read_bytes()) for file in signed)

    files[-1].write_text("My own work")
    with pytest.raises(LibraryError, match=r"not an earlier export.*overwrite"):
        export_store(mill, tmp_path / "out", format)
    assert files[-1].read_text() == "My own work"
    export_store(mill, tmp_path / "out", format, overwrite=True)
    assert is_own_file(files[-1])


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf"])
def test_a_users_own_plot_is_not_an_export(tmp_path, suffix):
    figure = pytest.importorskip("matplotlib.figure").Figure(figsize=(1, 1))
    figure.savefig(tmp_path / f"plot.{suffix}")
    assert not is_own_file(tmp_path / f"plot.{suffix}")


def test_a_table_that_has_gained_a_column_is_kept(mill, tmp_path):
    (path,) = export_store(mill, tmp_path / "edges.csv")
    path.write_bytes(path.read_bytes().replace(b"\r\n", b",checked\r\n"))
    with pytest.raises(LibraryError, match="not an earlier export"):
        export_store(mill, path)


def test_the_book_is_kept_when_the_library_has_moved_and_despite_overwrite(harbour, tmp_path):
    book = tmp_path / "texts/harbour.txt"
    with pytest.raises(LibraryError, match="built from this file"):
        export_store(harbour.store, book, overwrite=True)
    moved = shutil.move(book, tmp_path / "elsewhere.txt")
    for write in (export_store, write_cast_file):
        with pytest.raises(LibraryError, match="not an earlier"):
            write(harbour.store, moved)
    assert moved.read_text("utf-8") == HARBOUR


@pytest.mark.parametrize(
    ("old", "new"), [("Clara,Clara", "Cook,Clara"), (",yes,", ",perhaps,"), ("\n", ",my note\n")]
)
def test_a_cast_file_with_edits_is_kept(harbour, tmp_path, old, new):
    path = write_cast_file(harbour.store, tmp_path / "cast.csv")
    path.write_text(edited := path.read_text("utf-8").replace(old, new), "utf-8")
    for write in (export_store, write_cast_file):
        with pytest.raises(LibraryError, match="overwrite"):
            write(harbour.store, path)
    assert path.read_text("utf-8") == edited
    assert write_cast_file(harbour.store, path, overwrite=True).read_text("utf-8") != edited


def test_a_cast_file_is_replaced_when_it_is_only_out_of_date_or_its_edits_are_applied(harbour, tmp_path):
    path = write_cast_file(harbour.store, tmp_path / "cast.csv")
    harbour.rename("Clara", "Cook")
    table = write_cast_file(harbour.store, path).read_text("utf-8")
    path.write_text(table.replace("Cook,", "Baker,"), "utf-8")
    harbour.correct(*harbour.read_cast_file(path))
    assert "\nBaker,Clara" in write_cast_file(harbour.store, path).read_text("utf-8")


@posix
@pytest.mark.parametrize("private", ["texts/harbour.txt", "library.tale"])
def test_outputs_are_no_more_open_than_their_sources(harbour, tmp_path, private):
    export_store(harbour.store, tmp_path / "earlier.json")
    (tmp_path / private).chmod(0o600)
    files = [
        *export_store(harbour.store, tmp_path / "earlier.json"),
        *export_store(harbour.store, tmp_path / "tables", "csv"),
        write_cast_file(harbour.store, tmp_path / "cast.csv"),
    ]
    assert {file.stat().st_mode & 0o777 for file in files} == {0o600}


@posix
def test_the_draft_of_a_killed_run_goes_and_that_of_a_live_one_stays(tmp_path):
    killed = (
        "import os, pathlib, talegraph.exports.files as files\n"
        "with files.replacing([pathlib.Path('a.json')]): os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", killed], cwd=tmp_path)
    assert len(list(tmp_path.iterdir())) == 1
    with replacing([tmp_path / "b.json"]) as (draft,):
        draft.write_text("b")
        with replacing([tmp_path / "c.json"]):
            pass
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"b.json": "b", "c.json": ""}


@pytest.mark.parametrize("format", [format for format in FORMATS if format not in EXTRAS])
def test_no_export_holds_an_escape_byte(tmp_path, format):
    text = HARBOUR.replace("Anna", "Anna\x1b") + '\n\n"Mind the \x1b[31m step," said Tom to Clara.\n'
    library = library_of(tmp_path, {"harbour.txt": text})
    library.rename("Clara", "Cla\x1bra")
    for file in export_store(library.store, tmp_path / "out", format):
        assert b"\x1b" not in file.read_bytes()
