"""Ties, the plot and the family trees in the page. They are written out here, so no model decides them."""

import re
from dataclasses import replace
from urllib.parse import parse_qsl
from xml.etree import ElementTree

import pytest
from browsing import show
from libraries import library_of, save_analyses

import talegraph
from talegraph.errors import TalegraphError
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.scenes import Place, Scene
from talegraph.records.story.ties import Bond, Ground

expect = pytest.importorskip("playwright.sync_api").expect

TEXT = """Chapter 1

Martha scolded Anna. Martha praised Clara. Peter thanked Martha. Anna helped Clara.

Chapter 2

Owen asked Anna to marry him. Anna refused Owen. Tom met Anna. Tom courted Anna.

Chapter 3

Tom married Anna in York. Clara told Owen of the wedding. Owen may have robbed Peter. Peter died.
"""


def ground(sentence):
    start = TEXT.index(sentence)
    return Ground(TEXT.count("Chapter", 0, start) - 1, start, start + len(sentence))


def event(kind, source, target, sentence, confidence=0.9, again=()):
    spans = tuple(ground(each)[1:3] for each in (sentence, *again))
    return PlotEvent(kind, source, target, confidence, 0.5, *ground(sentence)[:3], spans)


def tie(source, role, target, converse, kind, sentence, confidence=0.9, **when):
    category = "social" if kind == "suitor" else "family"
    bounds = {name: ground(words) for name, words in when.items()}
    return Bond(
        source,
        target,
        kind,
        role,
        converse,
        category,
        "stated",
        "warm",
        confidence,
        (ground(sentence),),
        **bounds,
    )


WEDDING = "Tom married Anna in York."
PLOT = (
    event("marry", "tom", "anna", WEDDING, again=["Clara told Owen of the wedding."]),
    event("propose", "owen", "anna", "Owen asked Anna to marry him."),
    event("refuse", "anna", "owen", "Anna refused Owen."),
    event("die", "peter", None, "Peter died."),
    event("rob", "owen", "peter", "Owen may have robbed Peter.", confidence=0.6),
)
TIES = (
    tie("tom", "husband", "anna", "wife", "spouse", WEDDING, since=WEDDING),
    tie(
        "tom",
        "suitor",
        "anna",
        "beloved",
        "suitor",
        "Tom courted Anna.",
        since="Tom met Anna.",
        until=WEDDING,
    ),
    tie("peter", "husband", "martha", "wife", "spouse", "Peter thanked Martha."),
    tie("martha", "mother", "anna", "daughter", "parent", "Martha scolded Anna."),
    tie("peter", "father", "anna", "daughter", "parent", "Martha scolded Anna."),
    tie("clara", "daughter", "martha", "mother", "child", "Martha praised Clara.", confidence=0.6),
)


def scene(first, last, place, *present):
    return Scene(ground(first).chapter, ground(first).start, ground(last).end, present, (), place, None)


SCENES = (
    scene("Martha scolded", "Anna helped Clara.", None, "martha", "anna", "clara", "peter"),
    scene("Owen asked", "Anna refused Owen.", None, "owen", "anna"),
    scene("Tom met", "Tom courted Anna.", None, "tom", "anna"),
    scene(WEDDING, "Peter died.", "york", "tom", "anna", "clara"),
)
PLACES = (Place("york", "York", ("York",), True, (ground("York")[1:3],)),)


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("story")
    analysis = library_of(folder, {"wedding.txt": TEXT}).analysis()
    save_analyses(
        folder / "told.tale", [replace(analysis, plot=PLOT, ties=TIES, scenes=SCENES, places=PLACES)]
    )
    return talegraph.open(folder / "told.tale")


@pytest.fixture
def open_at(visit, library):
    return lambda choices="", **options: visit(f"{library.write_page().as_uri()}#{choices}", **options)


def lines(page):
    read = "all => all.map(a => `${a.dataset.source} ${a.lastChild.textContent} ${a.dataset.target}`)"
    return set(page.locator(".arrow-name").evaluate_all(read))


def test_lines_are_named_by_ties_and_main_events_and_only_failing_those_by_an_edge(open_at):
    page = open_at()
    assert lines(page) >= {
        "tom marries anna",
        "peter married martha",
        "martha mother of anna",
        "owen proposes to anna",
        "anna refuses owen",
        "anna help clara",
    }
    assert not lines(page) & {"martha scold anna", "tom suitor of anna", "tom married anna"}
    page.get_by_label("Name lines by").select_option("verb")
    assert "martha scold anna" in lines(page) and "martha mother of anna" not in lines(page)


def test_chosen_chapters_show_only_what_holds_in_them(open_at):
    page = open_at("from=2&to=2")
    assert {line for line in lines(page) if line.startswith("tom")} == {"tom suitor of anna"}
    expect(page.locator(".happenings li")).to_have_text(["Owen proposes to Anna", "Anna refuses Owen"])


def test_the_first_screen_tells_the_family_and_the_plot_and_what_is_unsure_looks_it(open_at, library):
    page = open_at()
    expect(page.locator(".households li")).to_have_text(["Martha and Peter are the parents of Anna, Clara?"])
    expect(page.locator(".happenings li")).to_have_count(len(library.plot()))
    expect(page.locator(".happenings .unsure")).to_have_text("Owen robs Peter unsure")
    assert {line for line in lines(page) if "?" in line} == {"owen robs? peter", "martha mother of? clara"}
    expect(page.locator(".arrow.unsure .shaft").first).not_to_have_css("stroke-dasharray", "none")
    page.locator(".happenings").get_by_text("dies").click()
    expect(page.locator(".prose .chosen")).to_have_text("Peter died.")


def test_a_character_and_a_pair_show_ties_with_their_beginnings_and_ends(open_at):
    page = open_at("who=anna")
    expect(page.locator(".happenings li")).to_have_count(3)
    page.locator(".ties a", has_text="husband").click()
    ties = page.locator(".panel article > details .tie")
    expect(ties).to_have_text(
        ["Tom is Anna’s husband from Chapter 3", "Tom is Anna’s suitor from Chapter 2 until Chapter 3"]
    )
    ties.last.click()
    expect(page.locator("details[open] .words")).to_have_text(["Tom courted Anna.", "Tom met Anna.", WEDDING])
    expect(page.locator(".panel .clause")).to_have_text("Tom marries Anna")


def test_the_plot_is_a_timeline_in_the_order_of_the_command(open_at, library):
    page = open_at("view=plot")
    expect(page.locator(".station > .quotation .words")).to_have_text(
        [e.evidence.text for e in library.plot()]
    )
    expect(page.locator(".timeline h3")).to_have_text(["Chapter 2", "Chapter 3"])
    page.get_by_label("Whose story").select_option("Tom")
    page.locator(".station summary").click()
    page.locator(".disclosed .quotation").click()
    expect(page.locator(".prose .chosen")).to_have_text("Clara told Owen of the wedding.")


@pytest.mark.firefox
def test_storylines_join_those_who_are_together_and_lead_to_scenes_and_events(open_at, saved):
    page = open_at("view=plot")
    assert [each.locator(".dot").count() for each in page.locator(".meeting").all()] == [4, 2, 2, 3]
    expect(page.locator(".happening.unsure")).to_have_attribute("aria-label", "4. Owen robs Peter?")
    assert {"Together", "Tom", "3. Tom marries Anna"} <= words_in(saved(page, "SVG"))
    page.locator(".lane", has_text="Tom").click()
    expect(page.locator(".meeting:not(.faded)")).to_have_count(2)
    page.locator(".meeting:not(.faded) .dot").first.click()
    expect(page.locator(".prose .chosen")).to_have_text(["Tom met Anna.", "Tom courted Anna."])
    page.go_back()
    page.locator(".happening text").click()
    expect(page.locator(".prose .chosen")).to_have_text(WEDDING)


def test_scenes_are_chosen_by_company_and_place_as_the_command_chooses_them(open_at, library):
    page = open_at("who=tom&with=anna")
    page.get_by_text("In 2 scenes").click()
    expect(page.locator(".scenes > li")).to_have_count(len(library.scenes("Tom", "Anna")))
    page.locator(".leaders").get_by_text("York").click()
    expect(page.locator(".scenes .words")).to_have_text([WEDDING])
    page.locator(".quotations .verb").click()
    expect(page.locator(".prose .chosen")).to_have_text(WEDDING)


@pytest.mark.firefox
def test_nothing_after_the_reader_s_chapter_shows_and_the_page_remembers(open_at):
    page = open_at(locale="en-AU")  # a tab of its own, since it remembers
    page.get_by_label("How far you have read").select_option("Up to Chapter 2")
    expect(page.locator(".happenings li")).to_have_text(["Owen proposes to Anna", "Anna refuses Owen"])
    assert "tom suitor of anna" in lines(page)
    page = open_at(locale="en-AU")
    views = ["plot", "family", "scenes", "cast", "text&at=9999", "events&who=Tom", "&who=tom&with=anna"]
    for view in [*views, "&who=peter", "&from=3&to=3", ""]:
        show(page, **dict(parse_qsl(f"view={view}")))
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        page.evaluate("new Promise((done) => setTimeout(done))")
        shown = page.locator("main").text_content()
        assert "Anna" in shown or "Martha" in shown
        assert not re.search("York|marries|wedding|rob|die[sd]|Chapter 3|Anna’s husband", shown), view
    page.get_by_label("Search").fill("York")
    expect(page.locator(".found")).to_have_text("Nothing found")
    page.get_by_label("How far you have read").select_option("Show everything")
    expect(page.locator(".happenings li")).to_have_count(len(PLOT))


def test_a_page_to_share_never_takes_the_place_of_the_library_s_own(library):
    with pytest.raises(TalegraphError, match="give this one another name"):
        library.write_page(evidence_only=True)


def test_the_family_tree_has_children_below_their_parents(open_at):
    page = open_at("view=family")
    names = ("Martha", "Peter", "Anna", "Clara", "Tom")
    top = {name: page.locator(".card", has_text=name).bounding_box()["y"] for name in names}
    assert top["Martha"] == top["Peter"] < top["Anna"] == top["Clara"] == top["Tom"]
    expect(page.locator(".trees .is-marriage")).to_have_count(2)
    expect(page.locator(".trees .unsure")).to_have_count(1)
    page.locator(".card", has_text="Clara").click()
    expect(page.locator(".panel h2")).to_have_text("Clara")


def words_in(markup):
    return {each.text for each in ElementTree.fromstring(markup).iter("{http://www.w3.org/2000/svg}text")}


@pytest.fixture
def saved(downloads):
    """The file is looked for on disk, since Firefox does not announce one that a page has made itself."""

    def save(page, kind):
        earlier = set(downloads.iterdir())
        page.get_by_role("button", name=kind).click()
        for _ in range(600):
            new = [
                path
                for path in set(downloads.iterdir()) - earlier
                if path.suffix not in (".part", ".crdownload")
            ]
            if new and (content := new[0].read_bytes()).endswith((b"</svg>", b"IEND\xaeB`\x82")):
                return content
            page.wait_for_timeout(50)
        pytest.fail(f"no {kind} was saved")

    return save


@pytest.mark.parametrize("view", ["network", "family"])
@pytest.mark.firefox
def test_the_saved_picture_has_the_words_of_the_screen_and_its_legend(open_at, saved, view):
    page = open_at(f"view={view}")
    on_screen = page.locator(".graph text[transform], .card text, .keys > span").all_text_contents()
    markup = saved(page, "SVG")
    picture = ElementTree.fromstring(markup)
    assert {"Anna", "Marriage", "Unsure"} <= set(on_screen) <= words_in(markup)
    assert b"var(" not in markup and b"color(" not in markup and b"href" not in markup

    png = saved(page, "PNG")
    assert png[1:4] == b"PNG" and int.from_bytes(png[16:20]) == 2 * int(picture.get("width"))


def test_the_printed_graph_is_whole(open_at, chromium_only):
    page = open_at(locale="en-GB")  # a tab of its own, since it is left in print
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 500, "height": 700})
    frame, *discs = page.evaluate(
        "[...document.querySelectorAll('.graph > svg, .disc circle')].map(e => e.getBoundingClientRect())"
    )
    assert len(discs) == 6
    for box in discs:
        assert frame["x"] <= box["x"] <= box["x"] + box["width"] <= frame["x"] + frame["width"] <= 500
    expect(page.locator(".filters")).to_be_hidden()
