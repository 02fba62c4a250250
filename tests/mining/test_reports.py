import pytest
from libraries import library_of

import talegraph
from talegraph.search import clusters

BOOK = "".join(f"Chapter {number}\n\nAnna Reed repaired the ferry.\n\n" for number in range(1, 12))


@pytest.fixture
def library(tmp_path):
    return library_of(tmp_path, {"ferry.txt": BOOK})


def test_chapters_are_listed_in_the_order_of_the_book(library):
    (cluster, *_) = library.clusters().clusters
    assert cluster.objects == tuple(f"Chapter {number}" for number in range(1, 12))
    assert [example.object for example in cluster.examples] == ["Chapter 1", "Chapter 2", "Chapter 3"]


def test_a_report_is_mined_once_until_the_library_changes(library, monkeypatch):
    first = library.clusters()
    with monkeypatch.context() as patched:
        patched.delattr(clusters, "closed_sets")
        assert talegraph.open(library.path).clusters() == first
    assert len(library.clusters(limit=1).pairs) == 1
    library.rename("Anna", "Annie")
    assert "Annie repair" in [cluster.summary for cluster in library.clusters().clusters]
