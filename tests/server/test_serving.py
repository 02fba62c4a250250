from threading import Event

import httpx
from libraries import HARBOUR, library_of
from starlette.testclient import TestClient

from talegraph.server import chores, create_app


def test_a_library_serves_itself_in_the_background(tmp_path):
    library = library_of(tmp_path, {"harbour.txt": HARBOUR})
    address = library.view(port=0)
    assert address.startswith("http://127.0.0.1:")
    served = httpx.get(f"{address.rstrip('/')}/api/cast", trust_env=False, timeout=30).json()
    assert [member["name"] for member in served] == [member.name for member in library.cast()] != []


def test_the_page_is_written_after_the_reply_and_before_the_server_stops(tmp_path, monkeypatch):
    monkeypatch.setattr(chores, "PAUSE_SECONDS", 600)
    library = library_of(tmp_path, {"harbour.txt": HARBOUR})
    page = library.write_page()
    with TestClient(create_app(library), base_url="http://127.0.0.1") as client:
        client.post("/api/corrections", json={"action": "rename", "names": ["Tom", "Zebedee"]})
        assert library.character("Tom").name == "Zebedee" and "Zebedee" not in page.read_text("utf-8")
    assert "Zebedee" in page.read_text("utf-8")
    library.rename("Tom", "Obadiah")
    assert "Obadiah" in page.read_text("utf-8")


def test_only_the_last_of_a_run_of_chores_is_done_after_the_pause(monkeypatch):
    chore, first, last = chores.Chore(), Event(), Event()
    for pause, done in (600, first), (0, last):
        monkeypatch.setattr(chores, "PAUSE_SECONDS", pause)
        chore.put_off(done.set)
    assert last.wait(30)
    chore.finish()
    assert not first.is_set()
