import pytest
from libraries import HARBOUR, MILL, library_of

import talegraph


@pytest.fixture(autouse=True)
def _alone(monkeypatch, tmp_path):
    """With no key, and without the model for sentence vectors, so that nothing is downloaded."""
    monkeypatch.setenv("TALEGRAPH_SBERT", str(tmp_path))
    monkeypatch.delenv("TALEGRAPH_API_KEY", raising=False)


@pytest.fixture(scope="session")
def ferry(tmp_path_factory, example):
    return talegraph.build(example, tmp_path_factory.mktemp("ferry") / "ferry.tale", page=False)


@pytest.fixture(scope="session")
def shelf(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("shelf"), {"harbour.txt": HARBOUR, "mill.txt": MILL})
