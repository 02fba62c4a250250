import pytest
from libraries import contents
from quay import QUAY, about, at, quote_at, redraft, reference_at

from talegraph import Correction, TalegraphError, cast
from talegraph.pipeline import stages
from talegraph.records.cast import Doubt

LIGHT = [
    about("Clara wept", "mention", "Peter"),
    about("Will you", "addressee", "Peter"),
    about("Clara kissed", "plot", "Clara", "Tom", value="love"),
    about("wept", "edge", "Clara", "Anna", value="weep for"),
    about("scolded", "no-edge", "Anna", "Clara"),
    Correction("rename", ("Anna", "Annie")),
    Correction("tie", ("Clara", "Tom"), value="cousin"),
]


def ties(library, *names):
    return [(tie.source, tie.role, tie.target) for tie in library.ties(*names)]


def test_a_mention_means_someone_else_several_or_nobody(library):
    library.correct(about("he\n", "mention", "Peter"))
    assert reference_at(library, "he\n").characters == ("peter",)
    library.correct(about("somebody", "mention", "Peter", "Clara"))
    assert reference_at(library, "somebody").characters == ("peter", "clara")
    assert library.edges("Clara", "Tom", verbs=["kiss"])
    library.correct(Correction("mention", (), at("Clara kissed")))
    assert reference_at(library, "Clara kissed") is None
    assert not library.edges("Clara", "Tom", verbs=["kiss"])


def test_an_addressee_is_whom_you_means(library):
    library.correct(about("Will you", "addressee", "Peter"))
    assert quote_at(library, "Will you").addressees == ("peter",)
    assert reference_at(library, "you forgive").characters == ("peter",)


def test_a_speaker_can_be_unknown(library):
    library.set_speaker(at("The boat"), None)
    assert (quote_at(library, "The boat").speaker, quote_at(library, "The boat").reason) == (
        None,
        "a correction",
    )


def test_pronouns(library):
    library.correct(Correction("pronouns", ("Peter",), value="They"))
    peter = library.character("Peter")
    assert (peter.pronouns, peter.pronoun_reason) == ("they", "a correction")


def test_the_narrator_of_some_chapters_follows_them(library):
    library.correct(Correction("narrator", ("Clara",), chapters=(3, 3)))
    assert reference_at(library, "I saw").characters == ("clara",)
    assert [member.name for member in library.cast() if member.narrator] == ["Clara"]
    redraft(
        library,
        "Chapter 1\n\nIt rained for a week.\n\n" + QUAY.replace("3", "4").replace("2", "3").replace("1", "2"),
    )
    assert reference_at(library, "I saw").characters == ("clara",)
    assert library.corrections()[0].summary == "Clara narrates chapter 4"


def test_a_tie_is_set_added_to_changed_and_rejected(library):
    library.correct(about("Clara kissed", "tie", "Clara", "Peter", value="mother"))
    [tie] = library.ties("Clara", "Peter")
    assert (tie.kind, tie.converse, tie.basis) == ("parent", "son", "a correction")
    assert tie.evidence.text.startswith("Clara kissed")
    library.correct(Correction("add-tie", ("Peter", "Clara"), value="pupil"))
    assert ties(library, "Clara", "Peter") == [("Clara", "mother", "Peter"), ("Peter", "pupil", "Clara")]
    library.correct(Correction("no-tie", ("Peter", "Clara"), value="son"))
    assert ties(library, "Clara", "Peter") == [("Peter", "pupil", "Clara")]
    report = library.correct(Correction("tie", ("Clara", "Peter"), value="sibling"))
    assert ties(library, "Clara", "Peter") == [("Clara", "sister", "Peter")]
    assert [saved.number for saved in report.lapsed] == [2]
    assert library.relationships("Clara", "Peter")[0].ties[0].role == "sister"


def test_a_plot_event_is_added_and_rejected(library):
    library.correct(about("cooked", "plot", "Peter", value="die"))
    [event] = [event for event in library.plot("Peter") if event.kind == "die"]
    assert (event.reason, event.evidence.text) == ("a correction", "Her brother Peter cooked it badly.")
    library.correct(Correction("no-plot", ("Peter",), value="die"))
    assert "die" not in {event.kind for event in library.plot()}


def test_an_edge_is_added_turned_and_rejected(library):
    def edges():
        found = library.edges("Anna", "Clara", grain="verb", chapters=2)
        return {(edge.source_id, edge.label) for edge in found if edge.label in ("scold", "weep for")}

    library.correct(about("wept", "edge", "Clara", "Anna", value="weep for"))
    library.correct(about("scolded", "edge", "Clara", "Anna"))
    assert edges() == {("clara", "scold"), ("clara", "weep for")}
    library.correct(about("wept", "no-edge", "Clara", "Anna"))
    assert edges() == {("clara", "scold")}


def test_a_dismissed_doubt_stays_dismissed(library, monkeypatch):
    doubts = (
        Doubt("merge", ("Peter", "Clara"), "", 2),
        Doubt("split", ("Tom",), "taken for Tom Baker: why", 1),
    )
    monkeypatch.setattr(cast, "find_doubts", lambda *_: doubts)
    library.drop("Miss Reed")
    library.correct(Correction("dismiss", ("Clara", "Peter"), value="merge"))
    library.rename("Clara", "Cook")
    library.rename("Tom", "Cooper")
    library.undo(1)
    assert [doubt.reason for _, doubt in library.doubts()] == ["taken for Cooper: why"]
    library.correct(Correction("dismiss", ("Tom",), value="split"))
    assert library.doubts() == []


def test_a_merge_can_choose_the_name(library):
    library.merge("Peter", "Clara", name="The Twins")
    assert library.character("Peter").name == library.character("Clara").name == "The Twins"


def test_light_corrections_need_no_new_cast_and_give_the_same_library(library, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(stages, "find_series_cast", None)
        for correction in LIGHT:
            library.correct(correction)
    quick = contents(library.path)
    library.drop("Peter")
    library.undo()
    assert contents(library.path) == quick
    assert not any(saved.lapsed for saved in library.corrections())


def test_what_else_changed_is_reported(library):
    report = library.correct(Correction("mention", ("Peter",), at("Clara kissed")))
    edges = {(change.before, change.after) for change in report.changes if change.what == "edge"}
    assert edges == {("Clara —kiss→ Tom Baker", ""), ("", "Peter —kiss→ Tom Baker")}
    assert "mention" not in report.counts
    assert library.correct(Correction("rename", ("Clara", "Cook"))).changes == ()


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        (Correction("pronouns", ("Tom",), value="it's"), "takes she, he, they or it"),
        (Correction("narrator", ("Tom",), chapters=(2, 9)), "has 3 chapters"),
        (Correction("tie", ("Tom", "Clara"), value="boat"), "no tie 'boat'"),
        (Correction("tie", ("Tom", "Tom Baker"), value="friend"), "are one character"),
        (Correction("no-tie", ("Peter", "Clara"), value="wife"), "no such tie"),
        (Correction("plot", ("Peter", "Clara"), value="kill"), "needs a passage"),
        (Correction("plot", ("Peter", "Clara"), value="die"), "die takes one name"),
        (Correction("no-plot", ("Peter", "Clara"), value="kill"), "no such event"),
        (Correction("dismiss", ("Peter", "Clara"), value="merge"), "no doubt"),
        (Correction("mention", ("Tom",), 3), "no word of the story"),
        (Correction("mention", ("Tom",), 10**9), "no word of the story"),
        (Correction("speech", (), 20), "needs an end"),
        (Correction("speaker", ("Tom",), -1), "whole number"),
        (Correction("drop", ("Tom",), value="he"), "takes no value"),
        (about("cooked", "no-edge", "Peter", "Clara"), "no such edge"),
    ],
)
def test_a_faulty_one_is_refused_or_skipped(library, correction, message):
    with pytest.raises(TalegraphError, match=message):
        library.correct(correction)
    report = library.correct(correction, skip_faulty=True)
    assert [each for each, _ in report.refused] == [correction]
    assert library.corrections() == []


def test_both_halves_of_a_speech_take_the_speaker_and_other_chapters_are_left_alone(library):
    others = [
        quote
        for quote in library.analysis().cast.quotes
        if quote.start_token > quote_at(library, '"Yes').start_token
    ]
    library.set_speaker(at("Oho"), "Peter")
    assert quote_at(library, "is that so").speaker == "peter"
    assert reference_at(library, 'he, "is').characters == ("peter",)
    assert list(library.analysis().cast.quotes[-len(others) :]) == others


def test_speech_that_was_missed_and_what_is_not_speech(library):
    library.correct(about("Go home at once", "speech", "Peter"), about("Oho", "no-speech"))
    assert (quote_at(library, "home at once").speaker, quote_at(library, "Oho")) == ("peter", None)
    library.set_speaker(at("at once"), "Clara")
    assert quote_at(library, "Go home").speaker == "clara"
