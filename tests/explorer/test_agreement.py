"""The page from disk, the served page, a download and the library give the same answers."""

import csv
from random import Random

import pytest
from browsing import serving

import talegraph

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def library(tmp_path_factory, example):
    return talegraph.build(example, tmp_path_factory.mktemp("ferry") / "ferry.tale", workers=1)


@pytest.fixture(scope="module")
def pages(library):
    with serving(library) as served:
        yield {"offline": library.write_page().as_uri(), "served": served}


def show(page, **choices):
    """Go to an address without loading the page again."""
    page.evaluate(
        """(choices) => new Promise((done) => {
            addEventListener("hashchange", done);
            location.hash = new URLSearchParams({...choices, again: Math.random()});
        })""",
        {name: value for name, value in choices.items() if value},
    )


def chapters_of(library, random):
    return tuple(sorted(random.choices(range(1, len(library.chapters()) + 1), k=2)))


@pytest.mark.parametrize("kind", ["offline", "served"])
def test_events_are_counted_alike(visit, library, pages, kind):
    page, random, counts = visit(pages[kind]), Random(1), []
    aliases = [alias for member in library.cast()[:4] for alias in member.aliases]
    for _ in range(12):
        slots = {random.choice(["who", "whom"]): random.choice(aliases)}
        slots |= random.choice([{}, {}, {"did": "said"}, {"did": "communication"}, {"whom": aliases[0]}])
        chapters, unasserted = chapters_of(library, random), random.random() < 0.5
        counts.append(len(library.events(**slots, chapters=chapters, unasserted=unasserted, limit=0).events))
        show(page, view="events", **slots, **dict(zip(("from", "to"), chapters)), unasserted=unasserted)
        total = {0: "No event fits.", 1: "1 event"}.get(counts[-1], f"{counts[-1]} events")
        expect(page.locator(".results .note").last).to_have_text(total)
    assert len(set(counts)) > 3


def test_a_download_has_the_people_and_arrows_of_both_screens(visit, library, pages):
    offline, served, random = visit(pages["offline"]), visit(pages["served"]), Random(2)
    senses = sorted({edge.supersense for edge in library.edges(grain="supersense")})
    read = "all => all.map(a => `${a.dataset.source} ${a.dataset.target}`)"
    seen = set()
    for _ in range(6):
        first, last = chapters_of(library, random)
        choices = {"from": first, "to": last, "top": random.choice([2, 3, 4]), "grain": "label"}
        choices |= {"sense": random.choice([None, *senses[:2]]), "unasserted": random.random() < 0.5}
        for page in (offline, served):
            show(page, **choices)
        arrows = set(served.locator(".arrow").evaluate_all(read))
        assert set(offline.locator(".arrow").evaluate_all(read)) == arrows
        if link := served.get_by_role("link", name="CSV").all():
            reply = served.request.get(pages["served"] + link[0].get_attribute("href"))
            rows = csv.DictReader(reply.body().decode("utf-8-sig").splitlines())
            assert {f"{row['source']} {row['target']}" for row in rows} == arrows
        seen.add(frozenset(arrows))
    assert len(seen) > 3


def test_a_character_s_figures_and_partners_follow_the_chapters(visit, library, pages):
    lead = library.cast()[0]
    profile = library.profile(lead.name, chapters=(2, 3))
    page = visit(f"{pages['offline']}#who={lead.id}&from=2&to=3")
    figures = [str(profile.mentions), str(profile.quotes), f"{profile.share_of_speech:.0%}"]
    expect(page.locator(".figures b")).to_have_text(figures)
    weights = [str(pair.weight) for pair in library.relationships(lead.name, chapters=(2, 3))]
    expect(page.locator(".partners .value")).to_have_text(weights[:6])
