"""A series as one graph, and a collection's metadata and comparisons."""

from contextlib import nullcontext

import pytest
from browsing import STORY, enter, serving
from libraries import MILL, library_of, write_texts

import talegraph

expect = pytest.importorskip("playwright.sync_api").expect

BOOKS = {
    "book1.txt": STORY,
    "book2.txt": "🎭 Anna Reed forgave Owen. Owen thanked Anna Reed.",
    "book10.txt": "Tom Baker followed Owen. Owen scolded Tom Baker.",
}


def opened(library, kind):
    return serving(library) if kind == "served" else nullcontext(library.write_page().as_uri())


@pytest.fixture(scope="module")
def series(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("series"), BOOKS, series=True)


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    write_texts(folder / "texts", {"a.txt": STORY, "b.txt": MILL, "c.txt": BOOKS["book2.txt"]})
    (folder / "books.csv").write_text("file,author\na.txt,Lee\nb.txt,Lee\nc.txt,<b>Roe\n")
    return talegraph.build(folder / "texts", folder / "shelf.tale", metadata=folder / "books.csv", workers=1)


@pytest.mark.parametrize("kind", ["offline", "served"])
def test_a_series_has_one_graph_that_leads_into_its_books(visit, series, kind):
    with opened(series, kind) as address:
        page = visit(f"{address}#grain=label")
        arrows = page.locator(".arrow").evaluate_all(
            "all => all.map(a => [a.dataset.source, a.dataset.target])"
        )
        assert set(map(tuple, arrows)) == {(edge.source_id, edge.target_id) for edge in series.edges()}
        expect(page.locator(".leaders .value")).to_have_text([str(each.mentions) for each in series.cast()])
        enter(page.get_by_label("From book"), "3")
        expect(page.locator(".disc")).to_have_count(2)
        page.locator(".quotation", has_text="scolded").click()
        expect(page.locator("h1, .prose .chosen")).to_have_text(["Book10", "Owen scolded Tom Baker."])
        page.go_back()
        expect(page.locator(".disc")).to_have_count(2)


def test_a_question_is_kept_to_the_book_that_is_open(visit, series, monkeypatch, tmp_path):
    monkeypatch.setenv("TALEGRAPH_SBERT", str(tmp_path))  # no models there, so none are downloaded
    with serving(series) as server:
        page = visit(f"{server}#doc=book10.txt&view=ask&q=Whom+did+Owen+scold")
        expect(page.locator(".answer")).to_have_text("Tom Baker")
        expect(page.locator(".results")).not_to_contain_text("book1.txt")
        page.get_by_text("Ask all the books").click()
        expect(page.locator(".results")).to_contain_text("book1.txt")


@pytest.mark.parametrize("kind", ["offline", "served"])
@pytest.mark.firefox
def test_a_collection_shows_its_metadata_and_the_command_s_comparisons(visit, shelf, kind):
    with opened(shelf, kind) as address:
        page = visit(address)
        page.get_by_label("Find a document").fill("roe")
        expect(page.locator("li .document-row")).to_contain_text("author: <b>Roe")
        expect(page.locator("li .document-row")).not_to_contain_text("file:")
        page.get_by_role("link", name="Compare").click()
        page.get_by_role("combobox").select_option("Books by author")
        speech = page.locator("section", has_text="Share of mentions: women")
        means = [
            e.mean
            for e in shelf.compare("author").estimates
            if (e.measure, e.characters) == ("mentions", "she")
        ]
        expect(speech.locator(".value")).to_have_text([f"{mean:.0%}" for mean in means])
        speech.locator("[title^='A:']").dispatch_event("click")
        expect(page.locator("h1")).to_have_text("A")
