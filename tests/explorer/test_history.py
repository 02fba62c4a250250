"""Back, Forward and reloading keep a reader's place."""

import pytest
from browsing import centre, drag

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.mark.firefox
def test_back_returns_to_open_rows_the_scroll_and_dragged_discs(open_at):
    page = open_at("who=anna-reed&with=tom-baker", viewport={"width": 1000, "height": 620})
    clara = page.locator('.disc[data-character="clara"] circle')
    x, y = centre(clara)
    drag(page, (x, y), (x + 30, y + 20))
    page.locator(".bars summary").last.click()
    sentence = page.locator("details[open] .quotation")
    sentence.scroll_into_view_if_needed()
    scrolled = page.locator(".panel").evaluate("panel => panel.scrollTop")
    sentence.click()
    page.locator(".panel .name").first.click()
    page.go_back()
    page.go_back()
    expect(sentence).to_be_visible()
    assert page.locator(".panel").evaluate("panel => panel.scrollTop") == scrolled > 0
    assert centre(clara) == pytest.approx((x + 30, y + 20), abs=2)

    page.get_by_label("Fit the frame").click()
    page.evaluate("new Promise(requestAnimationFrame)")
    assert centre(clara) == pytest.approx((x, y), abs=2)


@pytest.mark.firefox
def test_back_returns_to_an_open_cluster_and_to_the_words_sought(open_at):
    page = open_at("view=clusters")
    page.locator(".cluster summary").click()
    page.get_by_label("Search").fill("old mill")
    page.keyboard.press("Enter")
    page.go_back()
    expect(page.locator(".cluster .quotation").first).to_be_visible()
    expect(page.get_by_label("Search")).to_have_value("old mill")


@pytest.mark.firefox
def test_a_double_click_and_play_are_one_step_each(open_at):
    page = open_at("from=1&to=1")
    page.locator('.disc[data-character="anna-reed"]').dblclick()
    page.get_by_label("Play the chapters").click()
    page.wait_for_url("**from=3&to=3*")
    page.go_back()
    assert page.url.endswith("#from=1&to=1&who=anna-reed")
    page.go_back()
    assert page.url.endswith("#from=1&to=1")


def test_ticking_a_box_keeps_what_is_typed(open_at):
    page = open_at("view=events")
    page.get_by_label("Did what").fill("trust")
    page.get_by_label("Also denied or imagined").check()
    expect(page.get_by_label("Did what")).to_have_value("trust")


def test_a_view_that_is_opened_again_follows_the_new_filters(open_at):
    page = open_at("view=cast")
    page.get_by_role("link", name="Network").click()
    page.select_option("[name=weight]", "2")
    page.get_by_role("link", name="Cast").click()
    page.locator(".cast-row .name", has_text="Clara").click()
    assert page.url.endswith("#weight=2&who=clara")
