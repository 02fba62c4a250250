"""Downloads, in a process with an empty home, from a stand-in for the hub on loopback."""

import os
import socket
import subprocess
import sys
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from talegraph.models import hub, sbert

REVISION = hub.REVISIONS[sbert.REPOSITORY]
PROGRAM = """
from talegraph.errors import MissingPartError
from talegraph.models import hub, sbert
hub.PATIENCE = {patience}
try:
    print(hub.model_folder(sbert.REPOSITORY, sbert.FILES, "TALEGRAPH_SBERT"))
except MissingPartError as error:
    print(error)
"""


def download(home, port, patience=30):
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("HF_", "XDG_", "TALEGRAPH_")) and not name.lower().endswith("_proxy")
    }
    environment |= {"HOME": str(home), "USERPROFILE": str(home), "HF_ENDPOINT": f"http://127.0.0.1:{port}"}
    command = [sys.executable, "-c", PROGRAM.format(patience=patience)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True, timeout=120)


@pytest.fixture
def stand_in():
    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append((self.path, self.headers["User-Agent"]))
            self.send_response(200)
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", sha256(self.path.encode()).hexdigest())
            self.send_header("Content-Length", str(len(self.path)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.path.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests = []
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_only_the_pinned_files_are_asked_for_and_kept(stand_in, tmp_path):
    cache = tmp_path / ".cache/huggingface/hub"
    snapshots = cache / "models--Xenova--all-MiniLM-L6-v2/snapshots"
    for name in sbert.FILES:
        other_revision = snapshots / ("0" * 40) / name
        other_revision.parent.mkdir(parents=True, exist_ok=True)
        other_revision.write_text("another model")

    assert download(tmp_path, stand_in.server_port).stdout.strip() == str(snapshots / REVISION)
    wanted = {f"/{sbert.REPOSITORY}/resolve/{REVISION}/{name}" for name in sbert.FILES}
    assert {(snapshots / REVISION / name).read_text() for name in sbert.FILES} == wanted
    assert {path for path, _ in stand_in.requests} == wanted
    assert not any("torch/" in agent or "agent/" in agent for _, agent in stand_in.requests)
    assert [path for path in tmp_path.rglob("*") if path.is_file() and cache not in path.parents] == []


@pytest.mark.parametrize("hangs", [True, False], ids=["hanging", "unreachable"])
def test_without_the_hub_there_is_one_try_and_one_plain_message(tmp_path, hangs):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if hangs:
            silent.listen()
        result = download(tmp_path, silent.getsockname()[1], patience=0.2)
        if hangs:
            silent.setblocking(False)
            silent.accept()[0].close()
            with pytest.raises(BlockingIOError):
                silent.accept()
    assert "set TALEGRAPH_SBERT" in result.stdout
    assert result.stderr == ""
