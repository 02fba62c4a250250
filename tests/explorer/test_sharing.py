"""Pages that hold less than the book: only its evidence, or only its first chapters."""

import pytest
from browsing import STORY, blocks
from libraries import library_of, run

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
    assert "gulls" not in page and "The boat is late" not in page


def test_a_page_of_evidence_quotes_it_and_says_what_it_leaves_out(visit, library, tmp_path):
    page = visit(exported(library, tmp_path, "--evidence-only").as_uri() + "#who=owen&with=clara")
    page.locator(".bars summary", has_text="scold").click()
    page.locator("details[open] .quotation").click()
    expect(page.locator(".prose .chosen .mention")).to_have_text(["Owen", "Clara"])
    page.get_by_role("link", name="Cast").click()
    page.locator(".cast-row", has_text="Anna Reed").locator(".value").last.click()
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
