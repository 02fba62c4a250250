"""A story, a server and a browser for the explorer's tests."""

import json
import re
import shutil
from contextlib import contextmanager
from threading import Thread

from talegraph.server.serving import address_of, create_server, listen

STORY = """Chapter 1

Anna Reed lived by the harbour. Anna helped Tom Baker. Tom thanked Anna. Anna kissed Tom.

"The boat is late," said Anna.

"It will come," said Tom.

Chapter 2

Clara kissed Tom. Clara helped Tom. Anna helped Tom again. Clara did not trust Anna.

Chapter 3

Owen followed Clara to the old mill. Owen scolded Clara. Her brother Owen was angry.
"""

# The first is the same engine without a window, and takes a third of the time.
_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
QUIET = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)


def launch(playwright, name="chromium", **options):
    """The machine's own browser. Playwright drives a Firefox that it has not patched by WebDriver BiDi."""
    if name == "firefox":
        settings = {"ui.prefersReducedMotion": 1, "network.dns.disabled": True}
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=settings, **options
        )
    return playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split(), **options)


@contextmanager
def serving(library):
    """The address of a real server on a free port."""
    server = create_server(library)
    with listen(0) as listener:
        thread = Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield address_of(listener)
        finally:
            server.should_exit = True
            thread.join()


def blocks(page):
    """The data in a page's HTML, by id."""
    found = re.findall(r'<script type="application/json" id="(.*?)">(.*?)</script>', page, re.DOTALL)
    return {name: json.loads(data) for name, data in found}


def show(page, **choices):
    """Go to an address without loading the page again."""
    page.evaluate(
        """(choices) => new Promise((done) => {
            addEventListener("hashchange", done);
            location.hash = new URLSearchParams({...choices, again: Math.random()});
        })""",
        {name: value for name, value in choices.items() if value},
    )


def enter(field, value):
    """By keys, since Firefox reports no change of a field that was only filled."""
    field.select_text()
    field.press_sequentially(value)
    field.press("Enter")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()
    page.evaluate("new Promise(requestAnimationFrame)")
