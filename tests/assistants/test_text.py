"""Spans, phrases and lines, and the limits of --json."""

import json

import pytest
from libraries import HARBOUR, library_of, run


def printed(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_a_span_and_a_chapter_are_printed_as_they_stand(shelf):
    text = "text", shelf.path, "-d", "harbour"
    start = HARBOUR.index("Clara kissed")
    assert run(*text, f"{start}-{start + 17}").stdout == "Clara kissed Tom.\n"
    assert run(*text).stdout == HARBOUR
    assert run(*text, "--chapters", "2").stdout == HARBOUR[HARBOUR.index("Chapter 2") :]
    found = printed(*text, f"{start}-99999")
    assert (found["chapter"], found["end"], found["text"]) == (2, len(HARBOUR), HARBOUR[start:])


def test_context_is_whole_words_of_the_same_chapter(shelf):
    start = HARBOUR.index("kissed")
    assert shelf.span(start, start + 6, document="harbour", context=8).text == "Clara kissed Tom."
    assert shelf.span(start, start, document="harbour", context=999).text.startswith("Chapter 2")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-d harbour 9999", "no position 9999"),
        ("-d harbour 20-10", "ends before it starts"),
        ("-d harbour --chapters 3", "chapters 1 to 2"),
        ("-d mill --chapters 1", "no chapters"),
        ("-d harbour 1-2 --chapters 1", "not both"),
        ("-d harbour two", "not a span"),
        ("1-2", "which document"),
        ("--find *", "at least one word"),
    ],
)
def test_what_is_not_there_is_explained(shelf, arguments, message):
    result = run("text", shelf.path, *arguments.split())
    assert result.exit_code and message in result.stderr and not result.stdout


def test_a_phrase_is_found_however_it_is_set(tmp_path):
    library = library_of(tmp_path, {"a.txt": "“I don’t\n_want_ it (a.b),” said Ann. Anna wanted it. \x1b[2J"})

    def found(words):
        return [each.text for each in library.occurrences(words)]

    assert found("DON'T want") == ["don’t\n_want"]
    assert (found("ann"), found("want*"), found("(a.b)"), found("a.n")) == (
        ["Ann"],
        ["want", "wanted"],
        ["(a.b)"],
        [],
    )
    assert "\x1b" not in run("text", library.path).stdout + run("text", library.path, "--find", "it").stdout


def test_a_characters_lines(shelf, ferry):
    [line] = printed("lines", shelf.path, "Tom")
    assert line["text"] == HARBOUR[line["start"] : line["end"]] == '"It will come,"'
    assert (line["speaker"], line["addressees"], line["chapter"]) == ("Tom Baker", ["Anna Reed"], 1)
    assert '"It will come,"' in run("lines", shelf.path, "Tom", "--to", "Anna").stdout
    assert shelf.lines("Tom", to="Clara") == shelf.lines("Tom", chapters=(2, 2)) == []
    assert len(printed("lines", ferry.path, "Margaret")) == ferry.character("Margaret").quotes > 2
    assert len(printed("lines", ferry.path, "Margaret", "-n", 2)) == 2


def test_a_profile_obeys_its_limits(ferry):
    profile = "profile", ferry.path, "Margaret"
    whole, bare, cited = (printed(*profile, *more.split()) for more in ("", "-n 2 -e 0", "-n 2 -e 1"))
    assert len(whole["does"]) > 2 and all(len(each["evidence"]) == each["count"] for each in whole["does"])
    assert bare["does"] == [each | {"evidence": []} for each in whole["does"][:2]]
    assert [len(each["evidence"]) for each in cited["does"]] == [1, 0]
    assert max(len(bare[name]) for name in ("undergoes", "descriptions", "ties", "plot", "scenes")) == 2
    main = sorted(whole["plot"], key=lambda event: -event["importance"])[:2]
    assert bare["plot"] == [event for event in whole["plot"] if event in main]


def test_edges_obey_their_limits(shelf):
    def sentences(*arguments):
        return len(printed("edges", shelf.path, "--verb", "help", *arguments)[0]["evidence"])

    assert (sentences(), sentences("-e", 1), sentences("-e", 0)) == (2, 1, 0)


def test_relationships_obey_their_limits(shelf):
    for arguments, kept in ((), 2), (("-e", 1), 1):
        [pair] = printed("relationships", shelf.path, "Anna", "Tom", *arguments)
        helps = [deed for side in pair["sides"] for deed in side["deeds"] if deed["word"] == "help"]
        assert [(deed["count"], len(deed["evidence"])) for deed in helps] == [(2, kept)]


def test_events_are_all_printed_only_when_they_are_asked_for(ferry):
    result = run("events", ferry.path, "--json")
    assert len(json.loads(result.stdout)) == 20 and "-n 0 for all" in result.stderr
    assert len(printed("events", ferry.path, "-n", 0)) == len(
        printed("events", ferry.path, "--chapters", "1-")
    )
    assert len(printed("events", ferry.path, "-n", 0)) > 20
