"""Under default settings nothing is written, sent or shown that the user did not ask for."""

import os
import shutil
import subprocess
import sys

import pytest
from libraries import HARBOUR, MILL, library_of, run, write_texts

import talegraph
from talegraph.errors import LibraryError

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's modes, names or signals")

SESSION = """
talegraph() { "$PYTHON" -m talegraph "$@"; }
talegraph build story.txt
talegraph build stories --workers 2
talegraph cast story.tale
talegraph edges story.tale
talegraph relationships story.tale
talegraph profile story.tale Anna
talegraph stats story.tale
talegraph events story.tale --who Anna
talegraph export story.tale -o story.gexf
talegraph rename story.tale Anna Annie
"""


def works(*command):
    return shutil.which(command[0]) and not subprocess.run([*command, "true"], capture_output=True).returncode


@posix
def test_a_session_leaves_only_its_outputs_and_tries_no_connection(tmp_path):
    """The network is cut off by a namespace, and attempts are seen by strace, where those can be had."""
    root, trace = tmp_path / "root", tmp_path / "trace"
    stories = {f"stories/{n}.txt": f"Day {n}. {MILL}" + " " * 40_000 for n in range(4)}  # a batch each
    work = write_texts(root / "work", {"story.txt": HARBOUR} | stories)
    for name in ("home", "tmp"):
        (root / name).mkdir()
    before = set(root.rglob("*"))
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment = kept | {"HOME": root / "home", "TMPDIR": root / "tmp", "PYTHON": sys.executable}
    cut_off = ["unshare", "-rn"] if works("unshare", "-rn") else []
    watched = ["strace", "-f", "--seccomp-bpf", "-e", "trace=socket,connect,execve", "-s", "99", "-o", trace]
    watched = watched if works(*watched) else []
    command = [*cut_off, *watched, "sh", "-ec", SESSION]
    done = subprocess.run(command, cwd=work, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "Wrote story.gexf\n")
    outputs = {"story.tale", "story.html", "story.gexf", "stories.tale", "stories.html"}
    assert set(root.rglob("*")) - before == {work / name for name in outputs}
    if not watched:
        pytest.skip("the files are as they should be, but connections can be seen only by strace")
    calls = trace.read_text().splitlines()
    assert any("loky" in call for call in calls), "no worker was started"
    assert [call for call in calls if "AF_INET" in call] == []


def test_a_library_names_no_folder_and_still_protects_its_source(tmp_path):
    book = write_texts(tmp_path / "ysolde/secrets", {"story.txt": HARBOUR}) / "story.txt"
    library = talegraph.build(book, tmp_path / "out/story.tale")
    for output in library.path.parent.iterdir():
        assert [name for name in (b"ysolde", b"secrets") if name in output.read_bytes()] == []
    with pytest.raises(LibraryError, match="built from this file"):
        library.export(book, overwrite=True)


@posix
@pytest.mark.parametrize("at_first", [True, False])
def test_the_library_and_page_are_no_more_open_than_their_sources(tmp_path, at_first):
    write_texts(tmp_path / "texts", {"a.txt": HARBOUR, "b.txt": MILL})
    if not at_first:
        library_of(tmp_path, {}, page=True)
    (tmp_path / "texts/b.txt").chmod(0o600)
    library_of(tmp_path, {}, page=True)
    assert [(tmp_path / name).stat().st_mode & 0o077 for name in ("library.tale", "library.html")] == [0, 0]


def test_a_page_that_is_left_behind_is_called_out_of_date(tmp_path):
    library = library_of(tmp_path, {"a.txt": HARBOUR}, page=True)
    build = "build", tmp_path / "texts", "-o", library.path, "--no-page"
    assert run(*build).stderr == ""
    write_texts(tmp_path / "texts", {"a.txt": HARBOUR.replace("Clara kissed Tom. ", "")})
    assert "library.html is out of date: build again with --page" in run(*build).stderr
    assert "out of date" in run(*build).stderr


@pytest.mark.parametrize("command", ["export -o a.csv", "export -o a.html", "cast-file -o a.csv"])
def test_another_file_is_replaced_only_on_request(tmp_path, monkeypatch, command):
    library = library_of(tmp_path, {"a.txt": HARBOUR})
    monkeypatch.chdir(tmp_path)
    name, _, file = command.split()
    (tmp_path / file).write_text("My notes.")
    assert "--overwrite" in run(name, library.path, "-o", file).stderr
    assert (tmp_path / file).read_text() == "My notes."
    assert run(name, library.path, "-o", file, "--overwrite").exit_code == 0
    assert "Anna" in (tmp_path / file).read_text("utf-8")


def test_no_terminal_control_reaches_the_page(tmp_path):
    rows = '{"title": "A \\u001b[2J tale", "text": "Martha \\u001b[31m sang \\u009b2J\\u007f."}\n'
    page = library_of(tmp_path, {"a.jsonl": rows}).write_page().read_text("utf-8")
    assert "Martha" in page and [control for control in "\x1b\x9b\x7f" if control in page] == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_utf_8_give_no_traceback(tmp_path):
    odd = os.fsdecode(b"caf\xe9")
    texts, path = write_texts(tmp_path / odd, {f"{odd}/{odd}.txt": HARBOUR}), tmp_path / f"{odd}.tale"
    assert run("build", texts, "-o", path).exit_code == 0
    assert talegraph.open(path).store.inputs() == [texts / odd / f"{odd}.txt"]
    assert run("export", path, "-o", tmp_path / f"{odd}.json").exit_code == 0
    for command in (
        ["cast", "-d", odd],
        ["rename", "Anna", odd],
        ["add", odd],
        ["remove", odd],
        ["cast", odd],
    ):
        result = run(command[0], path, *command[1:])
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    library = library_of(tmp_path, {"a.txt": HARBOUR})
    library.rename("Anna", "Łucja")
    command = [sys.executable, "-m", "talegraph", "edges", library.path]
    output = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert "Łucja" in output.stdout.decode() and "→" in output.stdout.decode()
