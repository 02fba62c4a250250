"""What the explorer costs: writing the page in a build, opening it, and dragging in it.

    python benchmarks/explorer.py war-and-peace.txt

Given a library in place of a book, it times only the page. It needs Playwright and `chromium` on the PATH.
"""

import argparse
import gc
import shutil
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

import talegraph

OPENINGS = 3
MOVES = 120

# Each move waits for its frame, so the gaps between frames are what a reader would feel.
DRAG = """async (moves) => {
    const surface = document.querySelector(".graph svg");
    const gaps = [];
    let last = await new Promise(requestAnimationFrame);
    for (let move = 1; move <= moves; move++) {
        const at = {clientX: 500 + 150 * Math.cos(move / 10), clientY: 400 + 150 * Math.sin(move / 10)};
        surface.dispatchEvent(new PointerEvent("pointermove", {...at, pointerId: 1, buttons: 1}));
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
    }
    return gaps;
}"""


def write_page(book: Path, folder: Path) -> Path:
    started = time.process_time()
    is_library = book.suffix == ".tale"
    library = talegraph.open(book) if is_library else talegraph.build(book, folder / "book.tale", page=False)
    built = time.process_time()
    page = library.write_page(folder / "book.html")
    seconds = time.process_time() - built
    share = "" if is_library else f", {seconds / (built - started):.1%} of the rest of the build"
    print(f"page: {page.stat().st_size / 1e6:.1f} MB in {seconds:.2f} CPU s{share}")
    return page


def opened(browser: Browser, address: str) -> tuple[Page, float]:
    """The page, and the seconds from the start of loading until the graph has been painted."""
    page = browser.new_page(viewport={"width": 1440, "height": 900}, offline=True)
    page.goto(address)
    page.wait_for_selector(".disc")
    painted = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
    return page, page.evaluate(painted) / 1000


def time_dragging(page: Page) -> str:
    disc = page.locator(".disc circle").first
    disc.hover(force=True)
    before = disc.get_attribute("cx")
    page.mouse.down()
    gaps = page.evaluate(DRAG, MOVES)
    assert disc.get_attribute("cx") != before, "the character did not move"
    return f"{median(gaps):.0f} ms a frame, {quantiles(gaps, n=20)[-1]:.0f} ms at the 95th percentile"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("book", type=Path)
    gc.set_threshold(100_000)  # as the command does
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        address = write_page(parser.parse_args().book, Path(folder)).as_uri()
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        for cast, choices in (("main characters", ""), ("everyone", "#top=100000")):
            pages, seconds = zip(*(opened(browser, address + choices) for _ in range(OPENINGS)))
            shown = pages[-1].locator(".disc").count()
            print(f"{cast} ({shown}): opens in {median(seconds):.2f} s; dragging {time_dragging(pages[-1])}")
            for page in pages:
                page.close()


if __name__ == "__main__":
    main()
