import pytest
from libraries import HARBOUR, MILL, contents, library_of

from talegraph import Correction, TalegraphError, reader
from talegraph.models import sbert
from talegraph.pipeline import stages


@pytest.fixture
def library(tmp_path):
    return library_of(tmp_path, {"harbour.txt": HARBOUR, "mill.txt": MILL})


@pytest.fixture
def no_reading(library, monkeypatch):
    monkeypatch.setattr(reader, "read", None)


def speaker_of(library, words):
    position = library.store.text("harbour.txt").index(words)
    query = "SELECT speaker FROM quotes WHERE document = 'harbour.txt' AND start <= ?1 AND ?1 < end"
    return library.store.rows(query, position)[0][0]


def test_a_merge_reaches_the_edges_without_reading_again(library, no_reading):
    library.merge("anna", "CLARA")
    assert library.character("Clara") == library.character("Anna")
    assert {"help", "kiss"} <= {edge.label for edge in library.edges("Anna", "Tom", grain="verb")}
    assert [saved.document for saved in library.corrections()] == ["harbour.txt"]


def test_undoing_restores_the_library(library):
    before = contents(library.path)
    library.drop("Clara")
    library.rename("Peter", "Pete")
    assert contents(library.path) != before
    assert library.undo(1).correction.action == "drop"
    assert library.undo().correction.action == "rename"
    assert contents(library.path) == before
    with pytest.raises(TalegraphError, match="nothing to undo"):
        library.undo()


def test_corrections_survive_an_edit_and_a_removal(library, tmp_path):
    library.rename("Anna", "Annie")
    library.set_speaker(HARBOUR.index("boat"), "Clara")
    library.remove("harbour")
    edited = HARBOUR.replace(
        "Anna Reed lived",
        '"Good morning to you all, and to the gulls, and to the tide," said Tom.\n\nAnna Reed lived',
    )
    library_of(tmp_path, {"harbour.txt": edited})
    assert library.character("Anna").name == "Annie"
    assert speaker_of(library, "boat") == library.character("Clara").id
    assert speaker_of(library, "gulls") == library.character("Tom").id


def test_a_correction_can_use_a_name_that_the_one_before_brings_in(library):
    library.correct(Correction("rename", ("Anna", "Annie")), Correction("merge", ("Annie", "Clara")))
    assert library.character("Clara") == library.character("Anna")


def test_what_one_correction_splits_off_the_next_can_merge(library):
    library.correct(Correction("split", ("Anna",)), Correction("merge", ("Anna", "Clara")))
    assert library.character("Anna") == library.character("Clara") != library.character("Anna Reed")


def test_a_row_of_additions_decides_the_cast_once(library, monkeypatch):
    decided, find_cast = [], stages.find_series_cast
    monkeypatch.setattr(stages, "find_series_cast", lambda *given: decided.append(1) or find_cast(*given))
    library.correct(Correction("add", ("the boat",)), Correction("add", ("the harbour",)), document="harbour")
    assert {"the boat", "the harbour"} <= {member.name for member in library.cast()}
    assert len(decided) == 1


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        (Correction("merge", ("Anna", "Carla")), "no character 'Carla'; did you mean Clara"),
        (Correction("merge", ("Anna", "Anna Reed")), "already one character"),
        (Correction("merge", ("Anna", "Martha")), "no one document"),
        (Correction("merge", ("Anna",)), "at least two names"),
        (Correction("rename", ("Anna", " ")), "needs a letter"),
        (Correction("rename", ("Clara", "anna")), "already called 'anna'"),
        (Correction("add", ("the", "boat")), "'the' alone names nobody"),
        (Correction("add", ("the boat",)), "say which document"),
        (Correction("speaker", ("Anna",), 0), "no quotation at character 0"),
        (Correction("add", ("Jonas",), document="mill"), "never says 'Jonas'"),
        (Correction("split", ("Clara",)), "nothing to split"),
        (Correction("marry", ("Anna",)), "no correction 'marry'"),
    ],
)
def test_a_wrong_correction_saves_none_of_its_batch(library, correction, message):
    with pytest.raises(TalegraphError, match=message):
        library.correct(Correction("drop", ("Peter",)), correction)
    assert library.corrections() == []


def test_a_series_shares_its_cast_however_it_was_built(tmp_path):
    books = {"1.txt": HARBOUR, "2.txt": "Anna Reed helped Tom Baker at the mill. Martha thanked Anna."}
    at_once = library_of(tmp_path / "at once", books, series=True)
    assert at_once.character("Anna Reed").documents == ("1.txt", "2.txt")
    assert at_once.edges("Anna", "Tom", verbs=["help"])[0].weight == 3

    library_of(tmp_path / "in turn", {"2.txt": books["2.txt"]}, series=True)
    assert contents(library_of(tmp_path / "in turn", books).path) == contents(at_once.path)

    at_once.rename("Anna", "Annie")
    assert {edge.source for edge in at_once.edges(verbs=["help"], document="2.txt")} == {"Annie"}
    apart = library_of(tmp_path / "at once", {}, series=False)
    assert (apart.report.read, apart.report.revised) == ([], 2)
    assert all(len(member.documents) == 1 for member in apart.cast())


def test_relabelling_does_not_read_again(library, no_reading):
    if sbert.cached_copy(sbert.REPOSITORY) is None:
        pytest.skip("needs the sentence model")
    before = contents(library.path)
    labels = {edge.label for edge in library.edges()}
    library.relabel("paper")
    assert {edge.label for edge in library.edges()} != labels
    library.relabel("default")
    assert contents(library.path) == before


def test_a_labelling_that_cannot_work_is_not_remembered(library, tmp_path):
    with pytest.raises(TalegraphError, match="nowhere"):
        library.relabel("paper", model=tmp_path / "nowhere")
    assert library.store.settings()["labels"] == "default"
