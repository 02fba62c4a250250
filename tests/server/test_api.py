import json
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from inspect import Parameter, signature
from pathlib import Path

import httpx
import pytest
from browsing import STORY
from libraries import TALEGRAPH, library_of, run
from starlette.testclient import TestClient

import talegraph
from talegraph.questions import service
from talegraph.questions.models import Models
from talegraph.server import api, create_app, serving

HOME = "http://127.0.0.1:8253"
MANUAL = Path(__file__).parents[2] / "docs" / "server.md"
DROP = {"action": "drop", "names": ["Owen"]}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("served"), {"harbour.txt": STORY})


@pytest.fixture
def client(library):
    """A client that calls the application directly, without a socket."""
    return TestClient(create_app(library), base_url=HOME)


def test_edges_are_those_of_the_command_line(client, library):
    printed = run(
        "edges", library.path, "Tom", "--grain", "verb", "--chapters", "2-", "--unasserted", "--json"
    )
    served = client.get("/api/edges?name=Tom&grain=verb&first=2&unasserted=true").json()
    assert served == json.loads(printed.stdout)
    assert {(edge["source"], edge["label"]) for edge in served} >= {("Clara", "kiss"), ("Anna Reed", "help")}


@pytest.mark.parametrize("name", [None, "Margaret"])
def test_the_plot_and_the_ties_are_those_of_the_library(example, tmp_path, name):
    ferry, names = (
        talegraph.build(example, tmp_path / "ferry.tale", workers=1, page=False),
        [name] * bool(name),
    )
    client = TestClient(create_app(ferry), base_url=HOME)
    for address, listed in (("plot", ferry.plot(*names)), ("ties", ferry.ties(*names))):
        served = client.get(f"/api/{address}", params={"name": names}).json()
        assert [(each["kind"], each["source"]) for each in served] == [(e.kind, e.source) for e in listed]
    assert served


def test_a_position_from_one_address_works_in_the_others(client):
    (event,) = client.get("/api/events?did=scold").json()["events"]
    span = {end: event["passage"][end] for end in ("start", "end")}
    assert client.get("/api/text", params=span).json()["text"] == "Owen scolded Clara."
    graph = client.get("/api/sentence", params={"position": span["start"]}).json()
    assert [concept["word"] for concept in graph["concepts"]] == ["Owen", "scold", "Clara"]


def test_a_correction_is_saved_listed_and_undone(client):
    reply = client.post("/api/corrections", json=DROP, headers={"Origin": HOME})
    assert reply.status_code == 201
    assert reply.json() == client.get("/api/corrections").json()
    assert client.get("/api/profile?name=Owen").status_code == 404
    assert client.delete(f"/api/corrections/{reply.json()[-1]['number']}").json()["correction"]["names"] == [
        "Owen"
    ]
    assert client.get("/api/profile?name=Owen").json()["name"] == "Owen"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example:8253"},
        {"Host": "localhost.rebound.example"},
        {"Host": "rebound.example", "Origin": "http://rebound.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_page_can_neither_read_nor_change_the_library(client, library, headers):
    replies = [
        client.get("/api/text", headers=headers),
        client.post("/api/corrections", json=DROP, headers=headers),
        client.delete("/api/corrections/1", headers=headers),
    ]
    assert [reply.status_code for reply in replies] == [403] * 3
    assert library.corrections() == []


def test_a_link_or_a_tunnel_reaches_the_page_which_holds_no_data_and_cannot_be_framed(client):
    reply = client.get("/", headers={"Sec-Fetch-Site": "cross-site", "Host": "localhost:9000"})
    assert reply.status_code == 200
    assert "harbour" not in reply.text
    assert reply.headers["content-security-policy"] == "frame-ancestors 'none'"


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("edges?lable=help", 400, "no parameter 'lable': this takes name, document"),
        ("edges?limit=-1", 400, "'limit' must be a whole number"),
        ("edges?first=3&last=2", 400, "'first' cannot come after 'last'"),
        ("edges?unasserted=maybe", 400, "'unasserted' must be true or false"),
        ("cast?document=a&document=b", 400, "only once"),
        ("ask", 400, "'question' is needed"),
        ("edges?name=Ana", 404, "Anna"),
        ("text?document=../library.tale", 404, "no document"),
        ("export?format=neo4j", 404, "choose one of json"),
        ("export?format=json&table=edges", 404, "no tables"),
        ("nothing", 404, "Not Found"),
    ],
)
def test_a_bad_query_gets_one_line_that_says_why(client, address, status, message):
    reply = client.get(f"/api/{address}")
    assert reply.status_code == status
    assert message in reply.json()["error"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 400),
        ("[]", 400),
        pytest.param("[" * 50_000, 400, id="deep"),
        pytest.param(" " * 200_000, 413, id="large"),
        ('{"action": "drop", "names": "Owen"}', 400),
        ('{"action": "drop", "names": ["Owen"], "documnet": "x"}', 400),
        ('{"action": "rename", "names": ["Owen", "A\\ud800"]}', 400),
        ('{"action": "speaker", "names": ["Owen"], "position": true}', 400),
        ('{"action": "speaker", "names": ["Owen"], "position": 99999999999999999999}', 404),
        ('{"action": "banish", "names": ["Owen"]}', 404),
    ],
)
def test_a_bad_correction_changes_nothing(client, library, body, status):
    reply = client.post("/api/corrections", content=body, headers={"Content-Type": "application/json"})
    assert (reply.status_code, list(reply.json())) == (status, ["error"])
    assert library.corrections() == []


def test_changes_are_reported_and_a_stale_or_depended_on_one_is_refused(client):
    seen = client.get("/api/revision").json()
    split, drop = ({"action": action, "names": ["Tom"], "by": "oracle"} for action in ("split", "drop"))
    report = client.post("/api/changes", json={"corrections": [split, drop]} | seen).json()
    first, second = (saved["number"] for saved in report["corrections"])
    assert "edge" in {change["what"] for change in report["changes"]}
    assert client.post("/api/corrections", json=DROP | seen).json()["stale"]
    refused = client.delete(f"/api/corrections/{first}")
    assert (refused.status_code, refused.json()["dependents"]) == (409, [second])
    assert client.post("/api/changes", json={}).status_code == 400
    assert client.post("/api/changes", json={"undo_by": "oracle"}).status_code == 200
    assert client.get("/api/corrections").json() == []


def test_scenes_places_and_comparisons_are_those_of_the_library(client, library):
    scenes = client.get("/api/scenes?name=Clara").json()
    assert [scene["start"] for scene in scenes] == [scene.start for scene in library.scenes("Clara")] != []
    assert [place["id"] for place in client.get("/api/places").json()] == [p.id for p in library.places()]
    assert client.get("/api/metadata").json() == library.metadata()
    assert client.get("/api/compare").json()["groups"] == {"all": 1}
    assert client.get("/api/explorer/series").status_code == 400


def test_an_answer_that_is_none_of_the_choices_is_refused(client, library):
    [question], revision = client.get("/api/review?limit=1").json(), library.revision()
    answer = {"id": question["id"], "choice": "perhaps", "passage": question["passages"][0]["start"]}
    reply = client.post("/api/review", json={"answers": [answer]})
    assert reply.status_code == 400 and "not saved" in reply.json()["error"]
    assert library.revision() == revision


def test_a_form_cannot_send_a_correction(client):
    reply = client.post("/api/corrections", content=json.dumps(DROP), headers={"Content-Type": "text/plain"})
    assert reply.status_code == 415


def test_the_manual_lists_every_address_and_parameter():
    rows = {row.split("`")[1]: row for row in MANUAL.read_text("utf-8").splitlines() if row.startswith("| `")}
    for path, answer in api.RESOURCES.items():
        names = [p.name for p in signature(answer).parameters.values() if p.kind is Parameter.KEYWORD_ONLY]
        assert [name for name in names if f"`{name}`" not in rows[f"GET /api/{path}"]] == []
    assert all(
        any(f"`{name}`" in row for row in rows.values()) for name in signature(api.edge_options).parameters
    )


def test_the_manual_s_examples_run(tmp_path, example, monkeypatch):
    monkeypatch.setenv("TALEGRAPH_SBERT", str(tmp_path))  # no models there, so none are downloaded
    client = TestClient(create_app(library_of(tmp_path, {example.name: example.read_text("utf-8")})), HOME)
    examples = re.findall(r"curl '(\S+)'(?: --json '(.*)')?", MANUAL.read_text("utf-8"))
    assert len(examples) > 3
    for address, body in examples:
        reply = client.post(address, json=json.loads(body)) if body else client.get(address)
        assert reply.is_success and len(reply.text) > 100, address


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(library, monkeypatch):
    with serving.listen(0) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(serving, "USUAL_PORT", port)
        with serving.listen() as other:
            assert other.getsockname()[0] == "127.0.0.1" and other.getsockname()[1] != port
        result = run("view", library.path, "--port", port)
    assert result.exit_code == 1
    assert re.fullmatch(rf"talegraph: port {port}: .*; choose another with --port\n", result.stderr)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_view_prints_its_address_serves_and_stops_quietly(library):
    command = [*TALEGRAPH, "view", library.path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            reply = httpx.get(
                f"{process.stdout.readline().strip()}api/documents", timeout=60, trust_env=False
            )
        finally:
            process.send_signal(signal.SIGINT)
        assert reply.json()[0]["id"] == "harbour.txt"
        assert process.communicate(timeout=60)[1] == "Serving library.tale. Press Ctrl-C to stop.\n"
    assert process.returncode == 0


def test_questions_that_wait_for_a_download_hold_up_nothing_else(tmp_path, monkeypatch):
    waiting, hub_answers = threading.Event(), threading.Event()

    def download(genre):
        waiting.set()
        hub_answers.wait(60)
        return Models()

    monkeypatch.setattr(service, "load_models", download)
    library = talegraph.open(library_of(tmp_path, {"harbour.txt": STORY}).path)
    with TestClient(create_app(library), base_url=HOME) as client, ThreadPoolExecutor(50) as browser:
        asked = [browser.submit(client.get, "/api/ask?question=Who+kissed+Tom") for _ in range(50)]
        assert waiting.wait(60)
        assert client.get("/api/events?did=scold").json()["events"]
        assert client.post("/api/corrections", json=DROP).status_code == 201
        assert not any(question.done() for question in asked)
        hub_answers.set()
        assert {question.result().status_code for question in asked} == {200}


def test_a_limit_keeps_the_heaviest_relationships(library):
    assert library.relationships(limit=2) == library.relationships()[:2] != library.relationships()
