"""The protocol, with llama.cpp's own server. .ci/run sets it up; elsewhere these tests skip."""

import json
import os
import re
import subprocess
import time

import pytest
from libraries import HARBOUR, library_of, run

KEY = "a-key-for-tests"
_STARTING = 180  # seconds


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    program, model = (os.environ.get(f"TALEGRAPH_TEST_{name}") for name in ("LLAMA_SERVER", "GGUF"))
    if not (program and model):
        pytest.skip("needs llama-server and a model: see .ci/run")
    options = f"--host 127.0.0.1 --port 0 --api-key {KEY} --offline --ctx-size 4096 --parallel 1 --threads 1"
    log = tmp_path_factory.mktemp("llama") / "log"
    with (
        log.open("w") as file,
        subprocess.Popen([program, "--model", model, *options.split()], stdout=file, stderr=file) as process,
    ):
        try:
            deadline = time.monotonic() + _STARTING
            while not (
                ready := re.search(r"is listening on (http://\S+:\d+)", log.read_text(errors="replace"))
            ):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text(errors="replace")
                time.sleep(0.1)
            yield "--llm", ready[1], "--model", "tiny"
        finally:
            process.kill()


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("TALEGRAPH_API_KEY", KEY)
    return library_of(tmp_path, {"harbour.txt": HARBOUR})


def test_an_answer_in_prose_has_the_form_asked_for(server, library):
    """So small a model keeps to the form only if the server understood the schema."""
    result = run("ask", library.path, "Who kissed Tom?", "-n", 1, *server, "--json")
    assert result.exit_code == 0, result.stderr + result.stdout
    answer = json.loads(result.stdout)
    assert not answer["failed"] and "Clara kissed Tom." in answer["passages"][0]["text"]


def test_a_wrong_key_is_explained(server, library, monkeypatch):
    monkeypatch.setenv("TALEGRAPH_API_KEY", "another-key")
    result = run("ask", library.path, "Who kissed Tom?", *server)
    assert result.exit_code == 1 and "check the key in the variable TALEGRAPH_API_KEY" in result.stderr


def test_a_review_has_the_form_asked_for(server, library):
    result = run("review", library.path, "-n", 2, *server, "--json")
    assert result.exit_code == 0, result.stderr
    done = json.loads(result.stdout)
    assert done["requests"] and done["tokens_used"] and not done["failures"]
