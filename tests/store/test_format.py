"""A library that was saved in format 1, which every later release must open. Never build it again."""

import json
import shutil
from pathlib import Path

import pytest
from libraries import HARBOUR, write_texts

import talegraph


@pytest.fixture
def library(tmp_path):
    return talegraph.open(shutil.copy(Path(__file__).with_name("format-1.tale"), tmp_path))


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
