"""Real processes that are killed, run out of disk, or race. Whatever they finished must be whole."""

import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pytest
from libraries import HARBOUR, MILL, TALEGRAPH, contents, library_of, many_stories, run, write_texts

from talegraph.store import Store

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")

STORIES = many_stories(40)


def build_command(folder, prelude="", texts="texts"):
    """A build that saves after every story, so that there are many moments at which to disturb it."""
    code = f"""
import signal, talegraph.cli, talegraph.pipeline.workers
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job inherits "ignore"
talegraph.pipeline.workers._BATCH_CHARACTERS = 1
{prelude}
talegraph.cli.main()"""
    return [
        sys.executable,
        "-c",
        code,
        "build",
        folder / texts,
        "-o",
        folder / "library.tale",
        "--no-page",
        "--workers",
        "1",
    ]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return contents(library_of(tmp_path_factory.mktemp("undisturbed"), STORIES).path)


@pytest.fixture
def folder(tmp_path):
    write_texts(tmp_path / "texts", STORIES)
    return tmp_path


def assert_resumes(folder, expected):
    finished = contents(folder / "library.tale")
    assert 0 < len(finished) < len(expected)
    assert finished.items() <= expected.items()
    library = library_of(folder, {})
    assert library.report.unchanged == len(finished)
    assert contents(library.path) == expected


def test_builds_that_are_killed_at_random_moments_resume(folder, expected):
    chance, path = random.Random(0), folder / "library.tale"
    for stop in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL):
        # The signal comes from a timer that starts at the second save, so it lands mid-run on any machine.
        prelude = f"""
import itertools, os, threading, talegraph.store.writing as writing
saves, put = itertools.count(), writing.put_document
def put_document(*arguments):
    put(*arguments)
    if next(saves) == 1:
        threading.Timer({chance.uniform(0, 0.01)}, os.kill, [os.getpid(), {int(stop)}]).start()
writing.put_document = put_document"""
        done = subprocess.run(build_command(folder, prelude), capture_output=True, text=True)
        assert done.returncode == (130 if stop == signal.SIGINT else -stop)
        assert "Traceback" not in done.stderr
        assert run("documents", path).exit_code == 0
        assert contents(path).items() <= expected.items()
    assert_resumes(folder, expected)


def test_a_kill_in_the_middle_of_replacing_a_document_keeps_the_old_one(tmp_path):
    before = contents(library_of(tmp_path, {"a.txt": HARBOUR}).path)
    write_texts(tmp_path / "texts", {"a.txt": MILL})
    prelude = """
import os, talegraph.store.writing as writing
put = writing.put_document
def put_document(db, *arguments):
    db.execute("PRAGMA cache_size = 1")  # so that the change reaches the file
    put(db, *arguments)
    os.kill(os.getpid(), 9)
writing.put_document = put_document"""
    subprocess.run(build_command(tmp_path, prelude), capture_output=True)
    assert (tmp_path / "library.tale-journal").exists()
    assert "Anna" in run("cast", tmp_path / "library.tale").stdout
    assert contents(tmp_path / "library.tale") == before


def test_the_empty_file_of_a_build_killed_at_once_is_built_on(tmp_path):
    (tmp_path / "library.tale").touch()
    assert library_of(tmp_path, {"a.txt": MILL}).store.ids() == ["a.txt"]


def test_a_full_disk_is_named_and_the_build_resumes(folder, expected):
    """The disk is a small tmpfs of the build's own or, where that is not allowed, a limit on file size."""
    disk = folder / "disk"
    disk.mkdir()
    blank = Store(folder / "blank.tale", create=True).path.stat().st_size
    mount = f'mount -t tmpfs -o size={blank + 140_000} none "$0" && "$@"'  # the journal needs room too
    on_small_disk = ["unshare", "-rm", "sh", "-c", mount, disk]
    if (
        shutil.which("unshare")
        and not subprocess.run([*on_small_disk, "true"], capture_output=True).returncode
    ):
        then_copy = ["sh", "-c", '"$@"; status=$?; cp "$0"/* "$0"/..; exit $status', disk]
        command = [*on_small_disk, *then_copy, *build_command(disk, texts=folder / "texts")]
    else:
        limit = f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({blank + 40_000},) * 2)"
        command = build_command(folder, limit)
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1 and "is full" in done.stderr
    assert_resumes(folder, expected)


def test_two_builds_at_once_both_succeed_and_readers_see_whole_documents(folder, expected):
    write_texts(folder / "more", {"harbour.txt": HARBOUR, "39.txt": STORIES["39.txt"]})
    commands = [build_command(folder), build_command(folder), build_command(folder, texts="more")]
    builds = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    while any(build.poll() is None for build in builds):
        listed = run("documents", folder / "library.tale", "--json")
        assert '"characters": 0' not in listed.stdout
        time.sleep(0.05)
    assert [build.returncode for build in builds] == [0, 0, 0]
    found = contents(folder / "library.tale")
    assert found.pop("harbour.txt") and found == expected


def test_a_read_only_library_is_listed_exported_and_asked(tmp_path):
    library = library_of(tmp_path / "shelf", {"a.txt": HARBOUR})
    before = library.path.read_bytes()
    as_anyone = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if as_anyone and (not shutil.which("setpriv") or subprocess.run([*as_anyone, "true"]).returncode):
        pytest.skip("root can write to anything")

    def talegraph(command, *arguments):
        line = [*as_anyone, *TALEGRAPH, command, library.path, *arguments]
        return subprocess.run(line, capture_output=True, text=True)

    library.path.chmod(0o444)
    library.path.parent.chmod(0o555)
    try:
        assert "Anna" in talegraph("cast").stdout
        assert talegraph("export", "-o", tmp_path / "out.json").returncode == 0
        assert "Clara kissed Tom" in talegraph("ask", "Who kissed Tom?").stdout
        assert "read-only" in talegraph("remove", "a.txt").stderr
    finally:
        library.path.parent.chmod(0o755)
    assert library.path.read_bytes() == before
