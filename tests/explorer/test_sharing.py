"""Pages that hold less than the book: only its evidence, or only its first chapters."""

import re
from dataclasses import replace

import pytest
from browsing import STORY, blocks, show
from libraries import library_of, run, save_analyses

import talegraph
from talegraph.records.cast import Correction
from talegraph.records.story.scenes import Place

expect = pytest.importorskip("playwright.sync_api").expect

WEATHER = [f"The rain fell on quay number {number} and the gulls slept." for number in range(40)]


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("rain"), {"rain.txt": f"🎭\n\n{STORY}\n{' '.join(WEATHER)}\n"})


def exported(library, folder, *options):
    printed = run("export", library.path, "-o", folder / "class.html", *options)
    assert printed.exit_code == 0, printed.output
    return folder / "class.html"


def test_a_page_of_evidence_holds_a_tenth_of_the_text_at_most(library, tmp_path):
    page = exported(library, tmp_path, "--evidence-only").read_text("utf-8")
    texts = blocks(page)["document-0"]["texts"]
    assert all(library.text().startswith(text, start) for start, text in texts)
    assert 0 < sum(len(text) for _, text in texts) <= len(library.text()) / 10
    assert "gulls" not in page and "lived by the harbour" not in page


def test_a_page_of_evidence_quotes_it_and_says_what_it_leaves_out(visit, library, tmp_path):
    page = visit(exported(library, tmp_path, "--evidence-only").as_uri() + "#who=owen&with=clara")
    page.locator(".bars summary", has_text="scold").click()
    page.locator("details[open] .quotation").click()
    expect(page.locator(".prose .chosen .mention")).to_have_text(["Owen", "Clara"])
    show(page, view="text", at=library.text().index("The rain"))
    expect(page.get_by_role("status")).to_contain_text("does not hold the passage")
    expect(page.locator(".prose .chosen")).to_have_count(0)


def test_a_page_of_the_first_chapters_has_nothing_of_the_others(library, tmp_path):
    page = exported(library, tmp_path, "--chapters", "1-2").read_text("utf-8")
    assert "Clara kissed Tom." in page and "Owen" not in page and "gulls" not in page
    assert run("export", library.path, "-o", tmp_path / "a.html", "--chapters", "2-3").exit_code
    assert run("export", library.path, "-o", tmp_path / "a.json", "--evidence-only").exit_code


def test_a_name_that_comes_later_is_hidden_with_its_chapter(visit, tmp_path):
    later = "Tom Baker thanked Anna. Tom Baker followed Anna. Anna helped Tom Baker."
    text = f"Chapter 1\n\nTom helped Anna.\n\nChapter 2: Baker at last\n\n{later}\n\nChapter 3\n\n{later}"
    page = visit(library_of(tmp_path, {"a.txt": text}).write_page().as_uri() + "#until=1&view=text")
    expect(page.locator(".concept")).to_have_text(["help", "Tom", "Anna"])
    assert "Baker" not in page.locator("header").text_content() + page.locator("main").text_content()
    for view in ("text", "cast", "network"):
        show(page, until=1, view=view)
        assert "baker" not in page.locator("main").inner_html().lower()
    page.locator(".disc", has=page.locator("circle")).and_(page.get_by_label(re.compile("^Tom"))).press(
        "Enter"
    )
    expect(page.locator(".panel h2")).to_have_text("Tom")
    assert "baker" not in page.url
    show(page, until=1, view="events", who="Tom")
    expect(page.locator(".event .filler")).to_have_text(["Tom", "Anna"])
    show(page, until=1, view="events", who="Baker")
    expect(page.locator(".results .note").last).to_have_text("No event fits.")


def test_two_whom_a_later_chapter_shows_to_be_one_are_two_until_then(visit, tmp_path):
    chapters = [
        'Edwin helped Anna. Anna thanked him.\n\n"Good night," said Edwin.',
        'Jasper robbed Clara. Clara followed him.\n\n"Go home," said Jasper.',
        '"Nobody knows me here."',
        "Anna saw Edwin Jasper. Edwin Jasper laughed.",
        "It rained.",
    ]
    text = "\n\n".join(f"Chapter {n}\n\n{words}" for n, words in enumerate(chapters, 1))
    library = library_of(tmp_path, {"a.txt": text})
    if len(library.cast()) > 3:
        library.correct(Correction("merge", ("Edwin", "Jasper", "Edwin Jasper")))
    library.correct(Correction("speaker", ("Edwin",), text.index("Nobody")))
    page = visit(library.write_page().as_uri() + "#until=3&view=cast")
    assert sorted(page.locator(".cast-row .label").all_text_contents()) == [
        "Anna",
        "Clara",
        "Edwin",
        "Jasper",
    ]
    for words, speakers in (("Good night", ["Edwin"]), ("Go home", ["Jasper"]), ("Nobody", [])):
        show(page, until=3, view="text", at=text.index(words))
        assert page.locator(".speakers a").all_text_contents() == speakers
    show(page, until=3, view="text", at=text.index("Clara followed"))
    assert "edwin" not in page.locator("main").inner_html().lower()
    show(page, until=3, view="events", who="Edwin", whom="Clara")
    expect(page.locator(".results .note").last).to_have_text("No event fits.")
    show(page, until=3, who="jasper", grain="label")
    expect(page.locator(".partners a > :first-child")).to_have_text(["Clara"])
    assert "Edwin" not in page.locator(".panel").text_content()
    expect(page.locator(".disc:not(.hue-none)")).to_have_count(0)
    show(page, until=4, view="cast")
    expect(page.locator(".cast-row .label")).to_have_count(3)


def test_a_place_is_not_named_before_the_text_names_it(visit, tmp_path):
    text = "Chapter 1\n\nAnna met Tom in the house.\n\nChapter 2\n\nAnna met Tom at Gallows End."
    analysis = library_of(tmp_path, {"a.txt": text}).analysis()
    spans = tuple(re.search(words, analysis.document.text).span() for words in ("the house", "Gallows End"))
    place = Place("gallows-end", "Gallows End", ("Gallows End",), True, spans)
    scenes = tuple(replace(scene, place=place.id) for scene in analysis.scenes)
    store = save_analyses(tmp_path / "b.tale", [replace(analysis, places=(place,), scenes=scenes)])
    page = visit(talegraph.open(store.path).write_page().as_uri() + "#view=scenes")
    expect(page.locator(".scenes > li").first).to_contain_text("Gallows End")
    show(page, until=1, view="scenes")
    expect(page.locator(".scenes > li")).to_contain_text(["the house"])
    assert "Gallows" not in page.locator("main").inner_html()
