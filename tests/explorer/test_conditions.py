"""`talegraph view` as a process of its own: on a machine without the models, and with a read-only library."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import pytest
from browsing import STORY
from libraries import library_of

from talegraph.models import hub, sbert

expect = pytest.importorskip("playwright.sync_api").expect

MODEL = hub.cached_copy(sbert.REPOSITORY, sbert.FILES)


@contextmanager
def viewing(library, prefix=(), **variables):
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("HF_", "XDG_", "TALEGRAPH_")) and not name.lower().endswith("_proxy")
    }
    command = [
        *prefix,
        sys.executable,
        "-m",
        "talegraph",
        "view",
        library.path,
        "--port",
        "0",
        "--no-browser",
    ]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=environment | variables, **output) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://\S+/", line)))
        finally:
            process.kill()


@pytest.fixture(scope="module")
def articles(tmp_path_factory):
    """Questions about fiction need no model."""
    text = "The council passed the law. Engineers mended the bridge. The river floods in spring."
    return library_of(tmp_path_factory.mktemp("articles"), {"town.txt": text})


@pytest.fixture
def stand_in():
    """A hub that has the sentence model if this machine does, and holds its files back until it is told."""

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            revision = hub.REVISIONS[sbert.REPOSITORY]
            name = self.path.removeprefix(f"/{sbert.REPOSITORY}/resolve/{revision}/")
            if not server.folder or name not in sbert.FILES:
                self.send_error(404)
                return None
            self.send_response(200)
            self.send_header("X-Repo-Commit", revision)
            self.send_header("ETag", Path(name).stem)
            self.send_header("Content-Length", str((server.folder / name).stat().st_size))
            self.end_headers()
            return name

        def do_GET(self):
            server.asked.set()
            if name := self.do_HEAD():
                server.released.wait()
                self.wfile.write((server.folder / name).read_bytes())

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder, server.asked, server.released = None, Event(), Event()
        server.variables = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}"}
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.mark.skipif(not MODEL, reason="the stand-in needs the sentence model in the hub's cache")
def test_the_first_question_waits_for_its_model_and_nothing_else_does(visit, articles, stand_in, tmp_path):
    stand_in.folder = MODEL
    with viewing(articles, HF_HOME=str(tmp_path), **stand_in.variables) as server:
        page = visit(f"{server}#view=ask&q=Who+passed+the+law")
        assert stand_in.asked.wait(60)
        expect(page.get_by_role("status")).to_contain_text("downloads")
        other = visit(f"{server}#view=events&did=mend", locale="en-IE")
        expect(other.locator(".results .words")).to_have_text("Engineers mended the bridge.")
        stand_in.released.set()
        expect(page.locator(".answer")).to_contain_text("council", timeout=120_000)
        expect(page.locator(".results")).not_to_contain_text("words and events alone")
    assert len(list(tmp_path.glob("hub/*/snapshots/*/**/*.onnx"))) == 1


def test_a_hub_without_the_model_still_leaves_an_answer_and_says_why(visit, articles, stand_in, tmp_path):
    with viewing(articles, HF_HOME=str(tmp_path), **stand_in.variables) as server:
        page = visit(f"{server}#view=ask&q=Who+passed+the+law")
        expect(page.locator(".answer")).to_contain_text("council", timeout=120_000)
        expect(page.locator(".results")).to_contain_text("could not be downloaded")


def test_a_read_only_library_is_explored_and_offers_no_corrections(visit, tmp_path):
    library = library_of(tmp_path / "shelf", {"harbour.txt": STORY})
    before = library.path.read_bytes()
    as_anyone = ["setpriv", "--bounding-set=-dac_override"] if os.name == "posix" and not os.geteuid() else []
    if as_anyone and (not shutil.which("setpriv") or subprocess.run([*as_anyone, "true"]).returncode):
        pytest.skip("root can write to anything")
    library.path.chmod(0o444)
    with viewing(library, as_anyone) as server:
        page = visit(f"{server}#who=clara")
        expect(page.locator(".panel h2")).to_have_text("Clara")
        expect(page.locator("form, nav [href*=review]")).to_have_count(0)
        page.get_by_role("link", name="Cast").click()
        expect(page.get_by_text("This library is read-only")).to_be_visible()
        page.goto(f"{server}#view=events&who=tom")
        expect(page.locator(".results .words").first).to_have_text("Tom thanked Anna.")
    assert library.path.read_bytes() == before
