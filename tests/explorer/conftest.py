import pytest
from browsing import CHROMIUM, STORY, launch
from libraries import library_of


@pytest.fixture(scope="session")
def harbour(tmp_path_factory):
    """A library that no test changes, with its page beside it."""
    library = library_of(tmp_path_factory.mktemp("harbour"), {"harbour.txt": STORY})
    library.write_page()
    return library


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with api.sync_playwright() as playwright, launch(playwright) as chromium:
        api.expect.set_options(timeout=30_000)
        yield chromium


@pytest.fixture
def visit(browser):
    """Open an address. A page from disk has no network at all, and a served one may call only its server.

    The test fails if the page logs an error or asks for anything else.
    """
    faults, contexts = [], []

    def open_page(address, *, allowed=(), **options):
        home = address.partition("#")[0]
        size = {"viewport": {"width": 1200, "height": 800}, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(offline=home.startswith("file:"), **size | options))
        page = contexts[-1].new_page()

        def logged(message):
            if message.type in ("error", "warning") and not any(text in message.text for text in allowed):
                faults.append(message.text)

        page.on("console", logged)
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda request: request.url.startswith(home) or faults.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
