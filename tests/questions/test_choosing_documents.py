import pytest

import talegraph
from talegraph.errors import UnknownNameError


def test_metadata_chooses_the_documents_that_are_searched(example, tmp_path):
    shelf = example.parent / "shelf"
    library = talegraph.build(shelf, tmp_path / "a.tale", metadata=shelf / "books.csv", page=False, workers=1)
    chosen = {"the-count.txt", "the-orchard.txt"}
    found = library.events(did="say", document="author=Marsh")
    assert {event.passage.document for event in found.events} == chosen
    with pytest.raises(UnknownNameError, match="none of the documents is called"):
        library.clusters(objects="documents", holding=["the-bell.txt"], document="author=Marsh")
