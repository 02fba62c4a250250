"""What the explorer costs: writing the page in a build, opening it, and dragging in it.

    python benchmarks/speed/explorer.py war-and-peace.txt

Given a library in place of a book, it times only the page. It needs Playwright and `chromium` on the PATH.
"""

import argparse
import gc
import shutil
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, CDPSession, sync_playwright

import talegraph

VISITS = 3
MOVES = 120

PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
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


def visit(browser: Browser, address: str) -> dict[str, float]:
    """Open the page and drag its leading character. CPU times, unlike the others, hold on a busy machine."""
    with browser.new_page(viewport={"width": 1440, "height": 900}, offline=True) as page:
        page.goto(address)
        page.wait_for_selector(".disc")
        painted = page.evaluate(PAINTED)
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})
        opening = metric(tools, "ProcessTime")

        disc = page.locator(".disc circle").first
        disc.hover(force=True)
        page.mouse.down()
        before, busy = disc.get_attribute("cx"), metric(tools, "TaskDuration")
        gaps = page.evaluate(DRAG, MOVES)
        assert disc.get_attribute("cx") != before, "the character did not move"
        return {
            "characters": page.locator(".disc").count(),
            "until painted, ms": painted,
            "renderer's CPU until then, ms": 1000 * opening,
            "between frames of a drag, ms": median(gaps),
            "the same, 95th percentile": quantiles(gaps, n=20)[-1],
            "main thread's CPU a frame, ms": 1000 * (metric(tools, "TaskDuration") - busy) / MOVES,
        }


def metric(tools: CDPSession, name: str) -> float:
    return next(
        each["value"] for each in tools.send("Performance.getMetrics")["metrics"] if each["name"] == name
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("book", type=Path)
    gc.set_threshold(100_000, 100)  # as the command does
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        address = write_page(parser.parse_args().book, Path(folder)).as_uri()
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        for choices in ("", "#top=100000"):
            visits = [visit(browser, address + choices) for _ in range(VISITS)]
            print()
            for name in visits[0]:
                print(f"{median(each[name] for each in visits):6.0f}  {name}")


if __name__ == "__main__":
    main()
