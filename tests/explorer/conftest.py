from contextlib import ExitStack
from dataclasses import replace

import pytest
from browsing import CHROMIUM, FIREFOX, STORY, launch
from libraries import library_of, save_analyses

import talegraph

SCREEN = {"viewport": {"width": 1000, "height": 700}, "reduced_motion": "reduce"}


@pytest.fixture(scope="session")
def harbour(tmp_path_factory):
    """A library that no test changes, with its page beside it."""
    folder = tmp_path_factory.mktemp("harbour")
    text = STORY.replace("Tom again.", "Tom again. Anna helped Tom.")  # so that one edge surely weighs two
    analysis = library_of(folder, {"harbour.txt": text}).analysis()
    kin = tuple(tie for tie in analysis.ties if tie.kind == "sibling")  # whatever else a refit may guess
    library = talegraph.open(save_analyses(folder / "kept.tale", [replace(analysis, plot=(), ties=kin)]).path)
    library.write_page()
    return library


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


def pytest_generate_tests(metafunc):
    """Firefox takes twice as long, so it repeats only the tests that are marked for it."""
    if "browser" in metafunc.fixturenames:
        is_for_both = metafunc.definition.get_closest_marker("firefox") or not CHROMIUM
        names = ["chromium", "firefox"] if is_for_both else ["chromium"]
        metafunc.parametrize("browser", names, indirect=True, scope="package")


@pytest.fixture(scope="package")
def browser(request, downloads):
    api = pytest.importorskip("playwright.sync_api")
    if not {"chromium": CHROMIUM, "firefox": FIREFOX}[request.param]:
        pytest.skip(f"needs {request.param} on the PATH")
    with (
        api.sync_playwright() as playwright,
        launch(playwright, request.param, downloads_path=downloads) as browser,
    ):
        api.expect.set_options(timeout=30_000)
        try:
            browser.new_context().close()
        except api.Error as error:
            if "unknown command" not in error.message:
                raise
            pytest.skip(f"this Playwright is too new for this {request.param}: see requirements.lock")
        yield browser


@pytest.fixture
def chromium_only(browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Playwright can stage this only in Chromium")


@pytest.fixture(scope="package")
def tabs(browser):
    """Open tabs by their settings. Starting one costs more than most tests do, so they are used again."""
    return {}


@pytest.fixture
def visit(browser, tabs):
    """Open an address. A page from disk has no network at all, and a served one may call only its server.

    The test fails if the page logs an error or asks for anything else.
    """
    faults = []
    with ExitStack() as cleanup:

        def open_page(address, *, allowed=(), **options):
            home = address.partition("#")[0]
            settings = SCREEN | {"offline": home.startswith("file:")} | options
            if str(settings) not in tabs:
                tabs[str(settings)] = browser.new_page(**settings)
            page = tabs[str(settings)]
            page.bring_to_front()

            def logged(message):
                if message.type in ("error", "warning") and not any(text in message.text for text in allowed):
                    faults.append(message.text)

            listeners = {
                "console": logged,
                "pageerror": lambda error: faults.append(error),
                "dialog": lambda dialog: (faults.append(dialog.message), dialog.dismiss()),
                "request": lambda request: request.url.startswith(home) or faults.append(request.url),
            }
            for event, listener in listeners.items():
                page.on(event, listener)
                cleanup.callback(page.remove_listener, event, listener)
            if page.goto(address) is None:  # only the part after # has changed, so nothing was loaded
                page.reload()
            page.wait_for_selector("main, iframe")
            return page

        yield open_page
    assert faults == []


@pytest.fixture
def open_at(visit, harbour):
    return lambda choices="", **options: visit(
        f"{harbour.path.with_suffix('.html').as_uri()}#{choices}", **options
    )
