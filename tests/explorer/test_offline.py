"""The page as a reader uses it, opened from disk with the network off."""

import re
from itertools import combinations

import pytest
from browsing import STORY, centre, drag, enter
from libraries import MILL, library_of

from talegraph.explorer import page as limits

expect = pytest.importorskip("playwright.sync_api").expect


def arrows(page):
    found = page.locator(".arrow").evaluate_all("all => all.map(a => [a.dataset.source, a.dataset.target])")
    return set(map(tuple, found))


def test_an_edge_leads_to_its_sentence_and_that_to_the_text(open_at):
    page = open_at()
    page.locator('.arrow-name[data-source="tom-baker"][data-target="anna-reed"]').click()
    expect(page.locator(".clicked .words")).to_have_text("Tom thanked Anna.")
    page.locator(".clicked .quotation").click()
    expect(page.locator(".prose .chosen")).to_have_text("Tom thanked Anna.")
    expect(page.locator(".concept")).to_have_text(["thank", "Tom Baker", "Anna Reed"])
    expect(page.locator(".role")).to_have_text(["agent", "patient"])
    expect(page.locator(".speakers a")).to_have_text(["Anna Reed", "Tom Baker"])

    page.reload()
    expect(page.locator(".prose .chosen")).to_have_text("Tom thanked Anna.")
    page.go_back()
    expect(page.locator(".panel h2")).to_have_text("Tom Baker and Anna Reed")


def test_a_chosen_pair_keeps_its_parallel_edges(open_at, harbour):
    page = open_at("who=anna-reed&with=tom-baker&grain=verb")
    names = page.locator('.arrow-name.chosen[data-source="anna-reed"] text')
    edges = [edge for edge in harbour.edges("Anna", "Tom", grain="verb") if edge.source_id == "anna-reed"]
    expect(names).to_have_count(len(edges))
    assert set(names.all_text_contents()) >= {"kiss", "help"}  # in an order that a refit may change


def test_a_character_leads_to_a_pair_and_their_kinship(open_at):
    page = open_at()
    page.locator('.disc[data-character="clara"]').click()
    page.locator(".partners a", has_text="Owen").click()
    page.get_by_text(re.compile("Owen is Clara’s brother|Clara is Owen’s sister")).click()
    expect(page.locator("details[open] .words")).to_have_text("Her brother Owen was angry.")


def test_the_filters_leave_the_edges_that_the_library_lists(open_at, harbour):
    page = open_at()
    seen = []

    def agree(**filters):
        seen.append({(edge.source_id, edge.target_id) for edge in harbour.edges(**filters)})
        assert arrows(page) == seen[-1]
        page.get_by_text("Clear").dispatch_event("click")

    agree()
    page.get_by_label("Also denied or imagined").check()
    agree(asserted_only=False)
    page.select_option("[name=weight]", "2")
    agree(min_weight=2)
    page.select_option("[name=sense]", "contact")
    agree(supersenses=("contact",))
    page.select_option("[name=grain]", "verb")
    page.select_option("[name=label]", "scold")
    agree(verbs=("scold",))
    enter(page.get_by_label("From chapter"), "2")
    agree(chapters=(2, 3))
    assert len(set(map(frozenset, seen))) == len(seen) and all(seen)


@pytest.mark.firefox
def test_the_chapters_play_to_the_end_and_a_range_can_be_dragged(open_at):
    page = open_at(timezone_id="UTC")  # a tab of its own, since its clock is replaced
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.get_by_label("Play the chapters").click()
    assert arrows(page) == {("anna-reed", "tom-baker"), ("tom-baker", "anna-reed")}
    page.clock.run_for(3000)
    assert arrows(page) == {("owen", "clara")}
    expect(page.get_by_label("Play the chapters")).to_be_visible()

    page.clock.resume()
    strip = page.locator(".chapters svg").bounding_box()
    drag(page, (strip["x"] + 5, strip["y"] + 5), (strip["x"] + strip["width"] / 2, strip["y"] + 5))
    assert page.url.endswith("#from=1&to=2")


@pytest.mark.firefox
def test_dragging_moves_one_character_and_panning_moves_all(open_at):
    page = open_at()
    clara, owen = (page.locator(f'.disc[data-character="{name}"] circle') for name in ("clara", "owen"))
    (x, y), still = centre(clara), centre(owen)
    drag(page, (x, y), (x + 40, y + 30))
    assert (centre(clara), centre(owen)) == (pytest.approx((x + 40, y + 30), abs=2), still)
    assert "who=" not in page.url

    corner = page.locator(".graph").bounding_box()
    drag(page, (corner["x"] + 3, corner["y"] + 3), (corner["x"] + 23, corner["y"] + 3))
    assert centre(owen) == pytest.approx((still[0] + 20, still[1]), abs=2)
    apart = centre(clara)[0] - centre(owen)[0]
    page.get_by_label("Zoom in").click()
    page.evaluate("new Promise(requestAnimationFrame)")
    assert centre(clara)[0] - centre(owen)[0] == pytest.approx(1.4 * apart, abs=2)


@pytest.mark.firefox
def test_the_keyboard_finds_a_character_and_walks_the_text(open_at):
    page = open_at()
    page.keyboard.press("/")
    page.keyboard.type("bak")
    page.keyboard.press("Enter")
    expect(page.locator(".panel h2")).to_have_text("Tom Baker")
    page.locator('.disc[data-character="owen"]').press("Enter")
    expect(page.locator(".panel h2")).to_have_text("Owen")
    page.keyboard.press("Escape")
    expect(page.locator(".panel h2")).to_have_text("The story")

    page.keyboard.press("/")
    page.keyboard.type("old mill")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".prose .chosen")).to_have_text("Owen scolded Clara.")


@pytest.mark.firefox
def test_events_are_found_by_any_alias_and_denials_only_on_request(open_at):
    page = open_at("view=events")
    page.get_by_label("Did what").fill("kiss")
    page.get_by_label("To or with whom").fill("tom")
    page.keyboard.press("Enter")
    expect(page.locator(".results .words")).to_have_text(["Anna kissed Tom.", "Clara kissed Tom."])
    page.get_by_label("Did what").fill("")
    page.get_by_label("To or with whom").fill("Anna")
    page.keyboard.press("Enter")
    expect(page.locator(".results .words")).to_have_text(["Tom thanked Anna."])
    page.get_by_label("Also denied or imagined").check()
    expect(page.locator(".results .event").last).to_contain_text("denied")


def test_a_cluster_and_a_column_of_the_cast_lead_to_sentences(open_at):
    page = open_at("view=clusters")
    expect(page.locator(".cluster summary")).to_have_text(re.compile(r"Both \w+ and \w+ Tom Baker[.]"))
    page.locator(".cluster summary").click()
    expect(page.locator(".cluster .words").first).to_have_text(re.compile("(Anna|Clara) (helped|kissed) Tom"))
    expect(page.locator(".plot [aria-current]")).to_have_attribute("aria-label", "4 claims, 100% borne out")

    page.get_by_role("link", name="Cast").click()
    chart = page.locator(".cast-row", has_text="Clara").locator(".chart")
    chart.click()
    expect(page.locator(".prose .chosen")).to_have_text("Clara kissed Tom.")


@pytest.mark.firefox
def test_a_crowd_on_a_phone_has_no_overlapping_names_and_no_sideways_scroll(visit, tmp_path):
    names = """Alice Bertha Charles Dorothy Edward Frances George Harriet Isaac Judith Kenneth Louisa Matthew
        Nancy Oliver Phoebe Richard Susan Thomas Ursula Victor Winifred Albert Beatrice""".split()
    story = " ".join(
        f"{name} thanked Alice. {name} followed {other}." for name, other in zip(names[1:], names)
    )
    address = library_of(tmp_path, {"crowd.txt": story}).write_page().as_uri()
    page = visit(f"{address}#top=40", viewport={"width": 360, "height": 740})
    boxes = page.locator(".disc-name text[transform]").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect())"
    )
    assert len(boxes) > 12
    for a, b in combinations(boxes, 2):
        beside = abs(a["x"] + a["width"] / 2 - b["x"] - b["width"] / 2) > (a["width"] + b["width"]) / 2 - 5
        assert beside or abs(a["y"] - b["y"]) >= 11
    for view in ("Plot", "Family", "Scenes", "Cast", "Text", "Events", "Clusters", "Network"):
        page.get_by_role("navigation").get_by_text(view).click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_long_chapter_titles_are_cut_to_their_numbers_and_fit_a_phone(visit, tmp_path):
    text = "".join(f"CHAPTER {n}. WHAT THE MILLER SAW\n\n{MILL}\n" for n in ("I", "II", "III", "IV"))
    address = library_of(tmp_path, {"a.txt": text}).write_page().as_uri()
    page = visit(f"{address}#until=3&view=cast", viewport={"width": 360, "height": 740})
    expect(page.locator(".axis span")).to_have_text(["Chapter I", "Chapter III"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.firefox
def test_the_theme_follows_the_system_until_it_is_switched(open_at):
    page = open_at(color_scheme="dark")  # which Playwright cannot tell every Firefox
    papers = {True: "rgb(22, 24, 28)", False: "rgb(253, 252, 249)"}
    is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    expect(page.locator("body")).to_have_css("background-color", papers[is_dark])
    page.get_by_label("Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", papers[not is_dark])
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", papers[not is_dark])


@pytest.mark.firefox
def test_markup_stays_text_and_positions_survive_emoji(visit, tmp_path):
    hostile = (
        "🎭🎭 </script><script>alert(1)</script> <!-- <img src=x onerror=alert(2)> =SUM(A1) &amp; \\ \x07 'a'"
    )
    library = library_of(tmp_path, {"<b>&amp;.txt": f"The wall said {hostile} in chalk.\n\n{MILL}"})
    library.rename("Peter", '<i id="x">Peter</i>')
    page = visit(library.write_page().as_uri())
    expect(page.locator("h1")).to_have_text("<b>&amp;")
    expect(page.locator(".leaders")).to_contain_text('<i id="x">Peter</i>')
    page.locator(".quotation", has_text="scolded").click()
    expect(page.locator(".prose .chosen .mention")).to_have_text(["Martha", "Peter"])
    assert hostile in page.locator(".prose").text_content()
    assert page.locator("img, #x").count() == 0


def test_an_address_that_makes_no_sense_still_shows_the_book(open_at):
    page = open_at("view=constructor&who=nobody&with=clara&from=99&to=-4&top=x&weight=x&at=x&grain=x")
    expect(page.locator(".panel h2")).to_have_text("Chapter 3")
    expect(open_at("doc=other.txt").get_by_role("alert")).to_have_text("This page does not hold “other.txt”.")


@pytest.mark.firefox
def test_a_series_shows_its_cast_book_by_book_and_a_large_one_points_to_view(visit, tmp_path, monkeypatch):
    texts = {"one.txt": STORY, "two.txt": "Anna Reed forgave Tom Baker.", "weather.txt": "It rained all day."}
    library = library_of(tmp_path, texts, series=True)
    page = visit(library.write_page().as_uri())
    page.get_by_role("link", name="Books").click()
    page.get_by_title("Anna Reed in Two: 1 mention").click()
    expect(page.locator("h1, .panel h2")).to_have_text(["Two", "Anna Reed"])
    page.go_back()
    page.get_by_label("Find a document").fill("weath")
    page.locator(".document-row a").click()
    expect(page.locator(".prose .chosen")).to_have_text("It rained all day.")
    page.get_by_role("link", name="Network").click()
    expect(page.locator("main")).to_contain_text("No characters were found")

    monkeypatch.setattr(limits, "MOST_DOCUMENTS", 2)
    page = visit(library.write_page().as_uri() + "#view=library")
    expect(page.locator("code")).to_have_text("talegraph view library.tale")


@pytest.mark.firefox
def test_the_page_works_inside_a_notebook(visit, harbour, tmp_path):
    notebook = tmp_path / "notebook.html"
    notebook.write_text(f"<!doctype html><meta charset=utf-8>{harbour._repr_html_()}", "utf-8")
    frame = visit(notebook.as_uri()).frame_locator("iframe")
    frame.locator('.disc[data-character="clara"]').click()
    expect(frame.locator(".panel h2")).to_have_text("Clara")


def test_the_search_box_forgives_full_stops_and_straight_apostrophes(visit, tmp_path):
    library = library_of(tmp_path, {"a.txt": "Mr. Reed thanked Anna. Anna didn’t answer Mr. Reed."})
    page = visit(library.write_page().as_uri())
    page.get_by_label("Search").fill("mr reed")
    expect(page.locator(".found .name")).to_have_text(["Mr. Reed"])
    page.get_by_label("Search").fill("didn't")
    expect(page.locator(".found .words")).to_have_text(["Anna didn’t answer Mr. Reed."])


def test_choosing_a_class_on_a_phone_brings_its_documents_into_view(visit, tmp_path):
    texts = {f"shelf{n // 2}/{n}.txt": f"It rained on day {n}." for n in range(24)}
    page = visit(library_of(tmp_path, texts).write_page().as_uri(), viewport={"width": 390, "height": 400})
    page.locator("[data-class=shelf0]").click()
    expect(page.get_by_text("2 documents in shelf0")).to_be_in_viewport()


def test_a_whole_name_comes_before_part_of_another_and_shows_the_alias_that_fits(visit, tmp_path):
    text = "John thanked Beth. John followed Beth. John helped Jo March. Jo thanked John. Beth kissed Jo."
    page = visit(library_of(tmp_path, {"a.txt": text}).write_page().as_uri())
    page.get_by_label("Search").fill("jo")
    expect(page.locator(".found a > span")).to_have_text(["Jo March as Jo", "John"])


def test_a_document_is_found_by_its_least_character(visit, tmp_path):
    library = library_of(tmp_path, {"harbour.txt": STORY, "mill.txt": MILL})
    page = visit(library.write_page().as_uri())
    page.get_by_label("Find a document").fill(library.cast("harbour.txt")[-1].name)
    expect(page.locator(".document-row a")).to_have_text(["Harbour"])


def test_a_range_is_headed_by_the_book_s_own_titles(visit, tmp_path):
    text = "".join(f"{title}\n\n{MILL}\n" for title in ("Prologue", "Chapter I", "Chapter II", "Chapter III"))
    page = visit(library_of(tmp_path, {"a.txt": text}).write_page().as_uri() + "#from=3&to=3")
    expect(page.locator(".panel h2")).to_have_text("Chapter II")


@pytest.mark.firefox
def test_a_bar_of_feelings_opens_a_sentence_of_its_own_colour(visit, tmp_path):
    feelings = "Anna hated Tom. Anna despised Tom. Anna loved Tom. Anna adored Tom."
    library = library_of(tmp_path, {"a.txt": f"Chapter 1\n\n{feelings}\n\nChapter 2\n\n{MILL}"})
    page = visit(library.write_page().as_uri() + "#who=anna&with=tom&from=1&to=1")
    section = page.locator("section", has_text="Anna’s feelings over the whole book")
    expect(section.locator(".claim")).to_contain_text(["At its warmest", "At its coldest"])
    for height, words in ((20, "loved|adored"), (55, "hated|despised")):
        section.locator(".chart svg").click(position={"x": 20, "y": height})
        expect(page.locator(".prose .chosen")).to_have_text(re.compile(words))
        page.go_back()


def test_scrolling_from_the_strip_with_a_finger_chooses_no_chapter(open_at, chromium_only):
    page = open_at(viewport={"width": 390, "height": 700}, has_touch=True)
    strip = page.locator(".chapters svg")
    strip.scroll_into_view_if_needed()
    x, y = centre(strip)
    touch = page.context.new_cdp_session(page)
    for kind, points in (("Start", [y]), ("Move", [y - 30]), ("Move", [y - 80]), ("End", [])):
        places = [{"x": x, "y": each} for each in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": places})
    assert "from" not in page.url
    strip.tap()
    page.wait_for_url("**from=2&to=2")


def test_a_chosen_character_is_brought_into_view(open_at):
    page = open_at()
    frame = page.locator(".graph").bounding_box()
    drag(page, (frame["x"] + 3, frame["y"] + 3), (frame["x"] + 900, frame["y"] + 3))
    page.locator(".leaders").get_by_text("Owen").click()
    assert centre(page.locator(".disc.chosen circle"))[0] < frame["x"] + frame["width"]


def test_a_cluster_s_long_sentence_is_whole_once_it_is_opened(visit, tmp_path):
    names = "Alice Bertha Charles Dorothy Edward Frances George Harriet".split()
    story = " ".join(f"{doer} thanked {name}." for name in names for doer in ("Owen", "Clara"))
    page = visit(library_of(tmp_path, {"a.txt": story}).write_page().as_uri() + "#view=clusters")
    expect(page.locator("summary button")).to_have_count(0)  # a screen reader would not reach it
    page.locator(".cluster summary", has_text="3 more").click()
    expect(page.locator(".cluster .disclosed > .note")).to_contain_text("Frances, George and Harriet.")


def test_a_long_list_in_a_cluster_opens(visit, tmp_path):
    names = "Alice Bertha Charles Dorothy Edward Frances George Harriet Isaac".split()
    story = " ".join(f"{name} thanked Owen. {name} followed Owen." for name in names)
    page = visit(library_of(tmp_path, {"a.txt": story}).write_page().as_uri() + "#view=clusters")
    widest = page.locator(".cluster h4").first
    widest.get_by_role("button", name="3 more").click()
    expect(widest).to_have_text(", ".join(names[:-1]) + " and Isaac")
