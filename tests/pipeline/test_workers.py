import os
import signal
import subprocess
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from libraries import HARBOUR, MILL, TALEGRAPH, contents, library_of, many_stories, write_texts

from talegraph import TalegraphError
from talegraph.pipeline import stages, workers
from talegraph.pipeline.processes import process_pool

STORIES = many_stories(24) | {"harbour.txt": HARBOUR}


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(workers, "_BATCH_CHARACTERS", 100)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return contents(library_of(tmp_path_factory.mktemp("serial"), STORIES).path)


def test_a_script_without_a_main_guard_gets_the_same_library_from_worker_processes(tmp_path, expected):
    write_texts(tmp_path / "texts", STORIES)
    (tmp_path / "script.py").write_text(
        "import sys, talegraph, talegraph.pipeline.workers as workers\n"
        "workers._BATCH_CHARACTERS = 100\n"
        "talegraph.build('texts', workers=2)\n"
        "print('read here' if 'onnxruntime' in sys.modules else 'read by workers')"
    )
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("read by workers\n", "")
    assert contents(tmp_path / "texts.tale") == expected


def test_neither_the_hash_seed_nor_the_threads_change_a_book(tmp_path, example):
    for n in "12":
        command = [*TALEGRAPH, "build", example, "-o", tmp_path / f"{n}.tale", "--workers", n]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": n}, check=True, capture_output=True)
    assert contents(tmp_path / "1.tale") == contents(tmp_path / "2.tale")


def test_freeing_the_reader_after_a_long_book_changes_nothing(tmp_path, monkeypatch):
    texts = {"a.txt": HARBOUR, "b.txt": MILL}
    usual = library_of(tmp_path / "usual", texts, workers=2)
    monkeypatch.setattr(stages, "_LONG_BOOK", 0)
    assert contents(library_of(tmp_path / "long", texts, workers=2).path) == contents(usual.path)


def test_a_few_documents_do_not_pay_for_a_pool(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "process_pool", None)
    assert len(library_of(tmp_path, many_stories(3), workers=8).documents()) == 3


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_worker_does_not_hear_a_ctrl_c_that_comes_as_it_starts(monkeypatch):
    from loky.backend import fork_exec

    start, interrupted = fork_exec.fork_exec, []

    def start_and_interrupt(*arguments, **options):
        interrupted.append(start(*arguments, **options))
        os.kill(interrupted[-1], signal.SIGINT)
        return interrupted[-1]

    monkeypatch.setattr(fork_exec, "fork_exec", start_and_interrupt)
    with process_pool(1) as pool:
        assert pool.submit(os.getpid).result() in interrupted
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])


def test_a_callers_executor_is_never_far_ahead_of_the_library(tmp_path, expected):
    waiting = []

    class Counting(ThreadPoolExecutor):
        def submit(self, task):
            waiting.append(len(waiting) - len(contents(tmp_path / "library.tale")))
            return super().submit(task)

    with Counting(2) as executor:
        assert contents(library_of(tmp_path, STORIES, workers=2, executor=executor).path) == expected
    assert len(waiting) == len(STORIES) and max(waiting) <= 4


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_library(tmp_path, expected):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 0, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
        command += ["--dashboard-address", "127.0.0.1:0"]
        processes = [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for _ in range(2)]
        killed_at = []

        def kill_one(fraction):
            if fraction > 0.1 and not killed_at:
                killed_at.append(fraction)
                processes[0].kill()

        try:
            client.wait_for_workers(2, timeout=120)
            library = library_of(tmp_path, STORIES, scheduler=cluster.scheduler_address, progress=kill_one)
            assert len(client.nthreads()) == 1
        finally:
            for process in processes:
                process.kill()
                process.wait()
    assert killed_at[0] < 0.5
    assert contents(library.path) == expected


def test_an_address_that_dask_cannot_use_is_a_plain_error(tmp_path):
    pytest.importorskip("distributed")
    with pytest.raises(TalegraphError, match="no Dask scheduler"):
        library_of(tmp_path, {"a.txt": HARBOUR}, scheduler="nonsense://")


def test_a_worker_that_grows_is_not_restarted():
    pytest.importorskip("psutil")  # without which nothing is measured

    def grow():
        sys.ballast = b"x" * 350_000_000
        time.sleep(1.1)  # memory is looked at once a second
        return os.getpid()

    with warnings.catch_warnings(action="error"), process_pool(1) as pool:
        assert pool.submit(grow).result() == pool.submit(os.getpid).result()


def test_a_worker_ends_with_a_killed_parent_without_asking_for_its_id():
    code = """
import os
from talegraph.pipeline.processes import process_pool
with process_pool(1) as pool:
    pool.submit(exec, "import os; os.getppid = lambda parent=os.getppid(): parent", {}).result()
    print("started", flush=True)
    os._exit(0)"""
    # The worker shares the pipe, so this returns only when it has ended too.
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60).stdout == b"started\n"
    )
