from dataclasses import replace

import pytest
from libraries import contents
from quay import about, quote_at

from talegraph import Correction, TalegraphError

MODEL = "oracle-7b"


def test_a_models_corrections_are_marked_listed_and_undone_together(library):
    library.rename("Peter", "Pete")
    before = contents(library.path)
    library.correct(
        about("The boat", "speaker", "Clara", by=MODEL),
        Correction("tie", ("Clara", "Tom"), value="cousin", by=MODEL),
        about("cooked", "plot", "Pete", value="die", by=MODEL),
    )
    reasons = quote_at(library, "The boat").reason, library.ties("Clara", "Tom")[0].basis
    assert {*reasons, library.plot("Pete")[0].reason} == {f"a correction by {MODEL}"}
    assert [saved.number for saved in library.corrections(by=MODEL)] == [2, 3, 4]
    assert len(library.take_back(by=MODEL).corrections) == 3
    assert contents(library.path) == before
    with pytest.raises(TalegraphError, match="no correction by 'oracle-7b': there are those by person"):
        library.take_back(by=MODEL)


@pytest.mark.parametrize(
    ("own", "models"),
    [
        (about("The boat", "speaker", "Clara"), about("is late", "speaker", "Peter")),
        (Correction("rename", ("Tom", "Cooper")), Correction("rename", ("Tom", "Smith"))),
        (Correction("split", ("Tom",)), Correction("merge", ("Tom", "Tom Baker"))),
        (Correction("merge", ("Peter", "Clara")), Correction("split", ("Clara",))),
        (Correction("tie", ("Peter", "Clara"), value="son"), Correction("no-tie", ("Clara", "Peter"))),
        (Correction("tie", ("Peter", "Clara"), value="son"), Correction("merge", ("Clara", "Peter"))),
        (about("The boat", "speaker", "Clara"), Correction("drop", ("Clara",))),
        (about("cooked", "plot", "Peter", value="die"), Correction("no-plot", ("Peter",), value="die")),
        (about("The boat", "speaker", "Tom"), Correction("split", ("Tom",))),
    ],
)
def test_a_model_never_overrides_a_person(library, own, models):
    library.correct(own)
    [before] = contents(library.path).values()
    [saved] = library.correct(replace(models, by=MODEL)).corrections
    assert saved.lapsed == "a person’s correction says otherwise"
    [after] = contents(library.path).values()
    assert after[1:] == before[1:]
    library.undo(1, dependents="keep")
    assert library.corrections()[0].lapsed != saved.lapsed


def test_a_model_cannot_have_someone_killed_who_a_person_says_does_not_die(library):
    library.correct(about("cooked", "plot", "Peter", value="die"))
    library.correct(Correction("no-plot", ("Peter",), value="die"))
    [saved] = library.correct(about("scolded", "plot", "Anna", "Peter", value="kill", by=MODEL)).corrections
    assert saved.lapsed == "a person’s correction says otherwise" and library.plot("Peter") == []
