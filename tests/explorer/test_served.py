"""The page as `talegraph view` serves it."""

import json
import re

import pytest
from browsing import STORY, serving
from libraries import library_of, run

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def text():
    return STORY


@pytest.fixture
def library(tmp_path, text):
    return library_of(tmp_path, {"harbour.txt": f"🎭🎭🎭🎭🎭🎭🎭🎭🎭🎭🎭🎭\n\n{text}"})


@pytest.fixture
def server(library):
    with serving(library) as address:
        yield address


def exported(library):
    path = library.path.with_suffix(".json")
    assert run("export", library.path, "-o", path).exit_code == 0
    return json.loads(path.read_text("utf-8"))["documents"][0]


def saved(page, button, within=None):
    with page.expect_response("**/api/explorer/document?*"):
        (within or page).get_by_role("button", name=button).click()
    page.get_by_role("button", name="Close").click()


def send(page, opening, button, **fields):
    """Unfold a form, fill it in by its labels, and save it."""
    page.get_by_text(opening).click()
    form = page.locator("form", has=page.get_by_role("button", name=button))
    for label, value in fields.items():
        caption = page.get_by_text(label.replace("_", " "), exact=True)
        control = form.locator("label", has=caption).locator("select, input")
        (control.fill if control.get_attribute("list") else control.select_option)(value)
    saved(page, button, form)


def names(library):
    return {character["name"] for character in exported(library)["characters"]}


@pytest.mark.firefox
def test_a_character_is_renamed_merged_and_split_and_the_export_shows_it(visit, server, library):
    page = visit(f"{server}#who=clara")
    page.get_by_label("Name", exact=True).fill("Clara Finch")
    page.get_by_role("button", name="Rename").click()
    expect(page.locator(".panel h2")).to_have_text("Clara Finch")
    assert names(library) == {"Anna Reed", "Tom Baker", "Clara Finch", "Owen"}

    page.locator('.disc[data-character="tom-baker"]').click()
    page.get_by_label("Is the same as").select_option("owen")
    page.get_by_label("To be shown as").select_option("Tom Baker")
    page.get_by_role("button", name="Merge").click()
    expect(page.locator(".disc")).to_have_count(3)
    assert "Owen" not in names(library)

    page.get_by_text("Some of these names are").click()
    page.get_by_role("checkbox", name="Owen").check()
    page.get_by_role("button", name="Split").click()
    expect(page.locator(".panel h2")).to_have_text("Owen")

    page.get_by_role("link", name="Cast").click()
    page.locator(".decision", has_text="rename").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("link", name="Clara", exact=True)).to_be_visible()
    assert names(library) == {"Anna Reed", "Tom Baker", "Clara", "Owen"}


def test_a_speaker_is_set_and_the_export_shows_it(visit, server, library):
    page = visit(f"{server}#view=text&from=1&to=1")
    page.locator(".speech", has_text="It will come").click()
    page.get_by_label("Really said by").select_option("owen")
    page.get_by_role("button", name="Set speaker").click()
    expect(page.locator(".speakers a")).to_have_text(["Anna Reed", "Owen"])
    assert [quote["speaker"] for quote in exported(library)["quotes"]] == ["anna-reed", "owen"]


@pytest.mark.firefox
def test_a_speaker_is_added_by_keyboard_and_the_notice_takes_it_back(visit, server, library):
    page = visit(f"{server}#view=text&at={library.text().index('The boat')}")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Really said by")).to_be_focused()
    page.get_by_label("Really said by").select_option("Someone not in the cast…")
    page.get_by_label("What the text calls them").fill("the harbour")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_contain_text("Saved: add the harbour; the harbour says")
    assert exported(library)["quotes"][0]["speaker"] == "harbour"
    page.locator(".notice").get_by_role("button", name="Undo").click()
    expect(page.locator(".notice")).to_contain_text("Took back")
    assert library.corrections() == []


@pytest.mark.firefox
def test_a_sentence_s_mention_edge_and_event_and_a_pair_s_tie_are_corrected(visit, server, library):
    page = visit(f"{server}#view=text&at={library.text().index('Owen scolded')}")

    expect(page.locator(".concept")).to_have_text(["scold", "Owen", "Clara"])
    saved(page, "The other way")
    send(page, "It tells a main event", "Add event", Who="owen", What_happens="threaten", Whom="clara")
    send(page, "Whom a word means", "Set meaning", The_word="1", Really_means="anna-reed")
    page.goto(f"{server}#who=owen&with=clara")
    send(page, "Correct their tie", "Set tie", **{"Owen is Clara’s": "uncle"})
    send(page, "Correct this event", "Change event", What_happens="rob")
    assert [each.summary for each in library.corrections()] == [
        "Clara —scold→ Owen in “Owen scolded Clara.”",
        "Owen threatens Clara",
        "“[Clara].” means Anna Reed",
        "Owen is Clara’s uncle",
        "not so: Owen threatens Clara",
        "Owen robs Clara",
    ]


def test_an_addressee_speech_a_tie_a_narrator_and_a_character_are_added(visit, server, library):
    page = visit(f"{server}#view=text&at={library.text().index('The boat')}")
    send(page, "Said to someone else", "Set addressee", Really_said_to="owen")
    page.goto(f"{server}#view=text&at={library.text().index('Owen scolded')}")
    send(page, "It shows a tie", "Add tie", Who="owen", Is_the="teacher", Of_whom="clara")
    send(page, "Speech that was missed", "Add speech", Spoken_by="anna-reed")
    page.goto(f"{server}#who=clara")
    send(page, "Is the narrator", "Set narrator", Narrates_from="2")
    page.get_by_role("link", name="Cast").click()
    send(page, "Add a character who was missed", "Add", What_the_text_calls_them="the old mill")
    assert [
        (each.correction.action, each.correction.names, each.lapsed) for each in library.corrections()
    ] == [
        ("addressee", ("Owen",), ""),
        ("add-tie", ("Owen", "Clara"), ""),
        ("speech", ("Anna Reed",), ""),
        ("narrator", ("Clara",), ""),
        ("add", ("the old mill",), ""),
    ]


@pytest.mark.firefox
def test_a_stale_page_is_refused_and_an_undo_asks_about_its_dependents(visit, server, library):
    page = visit(f"{server}#who=clara", allowed=["409 (Conflict)"])
    library.split("Tom")
    library.drop("Tom")
    page.get_by_role("button", name="Not a character").click()
    expect(page.get_by_role("alert")).to_contain_text("has changed since this was shown")
    with page.expect_event("load"):
        page.get_by_role("button", name="Show it as it is now").click()
    page.get_by_role("link", name="Cast").click()
    page.locator(".decision", has_text="split Tom").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("alert")).to_contain_text("depend on it: drop Tom")
    page.get_by_role("button", name="Keep them").click()
    expect(page.locator(".decision", has_text="drop Tom")).to_contain_text("does not apply")
    assert names(library) == {"Anna Reed", "Tom Baker", "Clara", "Owen"}


def test_a_refused_correction_says_why_and_the_page_goes_on(visit, server, library):
    page = visit(f"{server}#who=clara", allowed=["400 (Bad Request)"])
    page.get_by_label("Name", exact=True).fill("?!")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("alert")).to_have_text("a name needs a letter or a digit")
    page.get_by_text("← Everyone").click()
    expect(page.locator(".panel h2")).to_have_text("The story")
    assert library.corrections() == []


@pytest.mark.firefox
def test_questions_events_and_clusters_come_from_the_server(visit, server, monkeypatch, tmp_path):
    monkeypatch.setenv("TALEGRAPH_SBERT", str(tmp_path))  # no models there, so none are downloaded
    page = visit(f"{server}#view=ask")
    page.get_by_label("Question").fill("Who scolded Clara?")
    page.keyboard.press("Enter")
    expect(page.locator(".answer")).to_have_text("Owen")
    page.locator(".quotation").first.click()
    expect(page.locator(".prose .chosen")).to_have_text("Owen scolded Clara.")

    page.goto(f"{server}#view=events&who=tom")
    expect(page.locator(".results .words").first).to_have_text("Tom thanked Anna.")
    page.get_by_role("link", name="Clusters").click()
    with page.expect_response("**/api/clusters?*") as clusters:
        page.get_by_label("Compare").select_option("chapters")
    assert clusters.value.json()["objects"] == "chapters"
    expect(page.locator(".waiting, .problem")).to_have_count(0)


def test_a_library_s_events_and_clusters_come_a_few_at_a_time_with_their_words_marked(visit, tmp_path):
    texts = {
        "a/one.txt": "The council passed the law. The miller ground the corn.",
        "b/two.txt": "The council passed the law. The sailor mended the net.",
        "c/three.txt": "The miller ground the corn. The sailor mended the net.",
        "d/four.txt": "The rain soaked the field.",
    }
    with serving(library_of(tmp_path, texts)) as server:
        page = visit(f"{server}#view=events&did=pass&most=1")
        page.get_by_text("Find more").click()
        expect(page.locator(".results .verb")).to_have_text(["passed", "passed"])

        page.goto(f"{server}#view=clusters&most=2")
        expect(page.locator(".cluster summary").first).to_have_text(re.compile("Both have “[^_]+”[.]"))
        page.get_by_text("Show more").click()
        page.locator(".cluster summary", has_text="mend").first.click()
        expect(page.locator(".cluster .verb").first).to_have_text(re.compile("sailor|mended"))


@pytest.mark.parametrize(
    "text", [f'{STORY}\n"Who is there?"\n\n"Nobody at all."\n\n"Then go home."\n'], ids=["talk"]
)
@pytest.mark.firefox
def test_the_queue_is_worked_through_by_keyboard_and_an_answer_is_taken_back(visit, server, library):
    first, second, *_ = library.review(kinds=["speaker"])
    page = visit(f"{server}#view=review&kind=speaker")
    expect(page.locator(".review")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".review h3")).to_have_text(second.text)
    page.keyboard.press("ArrowLeft")
    wrong = next(n for n, choice in enumerate(first.choices) if choice != first.current)
    for key in (str(wrong + 1), "0", "u"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("Took back “unsure”")
    assert [each.correction.action for each in library.corrections()] == ["speaker"]
    expect(page.locator(".review .cited")).to_contain_text(second.passages[0].text.split()[0])

    page.keyboard.press("ArrowLeft")
    page.locator(".cited .onward").click()
    expect(page.locator(".panel section").first).to_contain_text(first.choices[wrong])
    expect(page.locator(".panel section").first).to_contain_text("a correction")


def test_an_answer_to_a_library_that_has_changed_is_refused_and_asked_again(visit, server, library):
    page = visit(f"{server}#view=review", allowed=["409 (Conflict)"])
    expect(page.locator(".review")).to_be_focused()
    library.rename("Owen", "Owen Finch")
    page.keyboard.press("1")
    expect(page.get_by_role("alert")).to_contain_text("has changed since")
    expect(page.locator(".review")).to_contain_text("1 of ")
    assert len(library.corrections()) == 1


def test_the_server_analyses_an_opening_anew_and_answers_only_from_it(visit, server, monkeypatch, tmp_path):
    monkeypatch.setenv("TALEGRAPH_SBERT", str(tmp_path))
    page = visit(f"{server}#until=1&view=ask&q=Who+scolded+Clara")
    expect(page.locator(".answer")).to_have_text("No answer")
    assert "Owen" not in page.locator("body").inner_text()
    page.get_by_role("link", name="Cast").click()
    expect(page.locator(".cast-row .name")).to_have_text(["Anna Reed", "Tom Baker"])
    expect(page.get_by_role("link", name="Review")).to_have_count(0)
    page.goto(f"{server}#until=1&view=events&did=kissed")
    expect(page.locator(".event .filler")).to_have_text(["Anna Reed", "Tom Baker"])


@pytest.mark.firefox
def test_the_download_has_the_edges_that_the_filters_leave(visit, server):
    page = visit(f"{server}#grain=verb&label=kiss&from=2&to=3")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    _, row = download.value.path().read_text("utf-8-sig").splitlines()
    assert "Clara kissed Tom." in row


@pytest.mark.firefox
def test_a_page_from_another_server_can_neither_read_nor_change_the_library(
    browser, server, library, harbour
):
    attempts = """async (server) => {
        const body = JSON.stringify({action: "drop", names: ["Clara"]});
        const post = {method: "POST", body};
        const requests = [{}, {mode: "no-cors"}, {...post, mode: "no-cors"},
                          {...post, headers: {"Content-Type": "application/json"}}];
        const tries = requests.map((options) => fetch(server + "api/corrections", options));
        return (await Promise.allSettled(tries)).map((result) => result.status);
    }"""
    with serving(harbour) as other, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{other}api/documents")  # a document without our page's own ban on foreign calls
        assert page.evaluate(attempts, server) == ["rejected"] * 4
        assert page.evaluate("fetch(location.href).then((reply) => reply.ok)")
    assert library.corrections() == []


@pytest.mark.firefox
def test_scenes_and_places_are_corrected_where_they_are_listed(visit, server, library):
    page = visit(f"{server}#view=text&at={library.text().index('The boat')}")
    last = page.locator(".scenes > li").last
    saved(page, "A scene starts with this paragraph")
    saved(page, "It goes on from the scene before")
    page.get_by_role("link", name="Scenes").click()
    last.get_by_text("Correct this scene").click()
    saved(page, "Clara is not there", last)
    last.get_by_text("Correct this scene").click()
    last.get_by_label("Where it is set").fill("Gull Mill")
    saved(page, "Set place", last)
    last.get_by_role("link", name="Gull Mill").click()
    page.get_by_label("Its name, or another place").fill("Reed Mill")
    saved(page, "Rename or merge")
    expect(page.locator(".scenes h4")).to_have_text(["Chapter 3 · Reed Mill"])
    assert (library.scenes()[-1].place, library.scenes()[-1].characters) == ("Reed Mill", ("Owen",))
    saved(page, "Not a place")
    assert library.scenes()[-1].place is None and "place=" not in page.url
