"""axe-core finds nothing serious in any view. `npm ci` installs it."""

from pathlib import Path

import pytest
from browsing import STORY, serving, show
from libraries import MILL, library_of

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => `${id}: ${nodes[0].html}`)"""
OF_A_BOOK = ["network", "plot", "family", "scenes", "cast", "text", "clusters", "ask", "review"]


@pytest.mark.skipif(not AXE.exists(), reason="needs npm ci")
@pytest.mark.parametrize("screen", [("light", 1200), ("dark", 390)], ids=["light desktop", "dark phone"])
def test_every_view(visit, chromium_only, tmp_path, screen):
    library = library_of(tmp_path, {"harbour.txt": STORY, "mill.txt": MILL})
    places = [{"view": view} for view in OF_A_BOOK]
    places += [{"view": "events", "who": "Anna"}, {"who": "clara"}, {"who": "clara", "with": "owen"}]
    with serving(library) as server:
        page = visit(server, color_scheme=screen[0], viewport={"width": screen[1], "height": 800})
        page.evaluate(AXE.read_text("utf-8"))
        for choices in [{}, {"view": "compare"}, *({"doc": "harbour.txt"} | each for each in places)]:
            show(page, **choices)
            page.wait_for_selector("body:not([aria-busy], :has(.waiting))")
            assert page.evaluate(SERIOUS) == [], choices
