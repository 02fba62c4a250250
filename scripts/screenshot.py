"""Take the README's picture of the explorer.

    python scripts/screenshot.py pride-and-prejudice.epub

It takes a book or a library, and needs Playwright and a `chromium` on the PATH.
"""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import talegraph

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "explorer.png"


def photograph(address: str, picture: Path) -> None:
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page(
            viewport={"width": 1360, "height": 860}, device_scale_factor=1.5, offline=True
        )
        page.goto(address)
        page.wait_for_selector(".disc")
        page.screenshot(path=picture)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("book", type=Path)
    parser.add_argument("--output", "-o", type=Path, default=PICTURE)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        if options.book.suffix == ".tale":
            library = talegraph.open(options.book)
        else:
            library = talegraph.build(options.book, Path(folder, "book.tale"), page=False)
        page = library.write_page(Path(folder, "book.html"))
        photograph(page.as_uri(), options.output)


if __name__ == "__main__":
    main()
