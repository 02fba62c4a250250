import pytest
from libraries import HARBOUR, MILL, library_of

import talegraph
from talegraph.store import Store, derived


@pytest.fixture
def library(tmp_path):
    return library_of(tmp_path, {"harbour.txt": HARBOUR, "mill.txt": MILL})


def rebuilt(store, **options):
    """The documents whose index has to be built."""
    built = []

    def build(analysis):
        built.append(analysis.document.id)
        return analysis.document.text.encode()

    indexes = dict(store.derived_each("texts", build, **options))
    assert indexes == {id_: store.text(id_).encode() for id_ in store.ids()}
    return built


def test_only_a_changed_document_is_indexed_again(library, tmp_path):
    assert rebuilt(library.store) == ["harbour.txt", "mill.txt"]
    assert rebuilt(Store(library.path)) == []
    library_of(tmp_path, {"mill.txt": MILL + "It rained."})
    assert rebuilt(library.store) == ["mill.txt"]


@pytest.mark.parametrize(("uses_cast", "expected"), [(True, ["harbour.txt"]), (False, [])])
def test_a_correction_renews_the_indexes_that_use_the_cast(library, uses_cast, expected):
    rebuilt(library.store, uses_cast=uses_cast)
    library.rename("Anna", "Annie")
    assert rebuilt(library.store, uses_cast=uses_cast) == expected


def test_progress_counts_through_batches_and_past_a_removed_document(library, monkeypatch):
    monkeypatch.setattr(derived, "_BATCH_DOCUMENTS", 1)
    told, ids = [], ["harbour.txt", "gone.txt", "mill.txt"]
    found = library.store.derived_each("empty", lambda analysis: b"", ids=ids, progress=told.append)
    assert (list(found), told) == ([("harbour.txt", b""), ("mill.txt", b"")], [1 / 3, 1])


def test_an_index_of_the_whole_library_lasts_until_any_change(library):
    assert library.store.derived("all", lambda: b"first") == b"first"
    assert library.store.derived("all", lambda: b"second") == b"first"
    library.remove("mill.txt")
    assert library.store.derived("all", lambda: b"third") == b"third"


def test_a_busy_library_still_answers(library):
    with Store(library.path).writing():
        assert library.store.derived("all", lambda: b"unsaved") == b"unsaved"


def test_what_is_built_during_a_read_is_saved_after_it(library):
    with library.store.reading():
        assert len(rebuilt(library.store)) == 2
    assert rebuilt(library.store) == []


def test_a_held_analysis_serves_until_its_own_document_changes(library, tmp_path):
    store, other = library.store, talegraph.open(library.path)
    library.rename("Anna", "Annie")
    held = store.reading_of("harbour.txt")
    other.rename("Martha", "Marta")
    assert store.reading_of("harbour.txt") is held
    other.drop("Clara")
    assert store.cast("harbour.txt") == Store(library.path).cast("harbour.txt")
    library.rename("Annie", "Ann")
    library_of(tmp_path, {"harbour.txt": HARBOUR + "It rained."})
    assert store.reading_of("harbour.txt").tokens.words[-2:] == ["rained", "."]
