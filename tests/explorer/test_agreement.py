"""The page from disk, the served page, a download and the library give the same answers."""

import csv
import re
from collections import Counter
from random import Random
from statistics import correlation
from xml.etree import ElementTree

import pytest
from browsing import serving, show
from libraries import library_of

import talegraph
from talegraph.search.events import ROLES_OF_SLOT

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def library(tmp_path_factory, example):
    return talegraph.build(example, tmp_path_factory.mktemp("ferry") / "ferry.tale", workers=1)


@pytest.fixture(scope="module")
def pages(library):
    with serving(library) as served:
        yield {"offline": library.write_page().as_uri(), "served": served}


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


def test_any_words_of_an_event_find_offline_what_the_command_finds(visit, library, pages):
    page, random, totals = visit(pages["offline"]), Random(3), set()
    events = library.events(unasserted=True, limit=0).events
    read = """all => all.map(line =>
        [...line.querySelectorAll("i, .filler")].map(chip => chip.textContent).join(" | "))"""
    for slot, roles in [*ROLES_OF_SLOT.items(), ("did", None)]:
        phrases = [each.text for event in events for each in event.roles if each.role in (roles or ())]
        for phrase in random.sample(
            phrases or [event.passage.text for event in events], 10 * (slot != "what")
        ):
            words = phrase.split()
            first = random.randrange(len(words))
            sought = " ".join(random.choice([words, words[-1:], words[first : first + 2]]))
            if slot == "did":
                sought = random.choice(
                    [w for w in words if w.isalpha() and w.endswith(("ed", "s"))] or ["said"]
                )
            found = library.events(**{slot: sought}, unasserted=True, limit=0).events
            show(page, view="events", unasserted=True, **{slot: sought})
            expect(page.locator(".results .note").last).to_have_text(
                re.compile(f"^{len(found) or 'No'} event")
            )
            assert page.locator(".results .event").evaluate_all(read) == list(map(chips, found[:20])), sought
            totals.add(len(found))
    assert len(totals) > 3


def test_a_bare_surname_is_the_man_and_not_his_wife(visit, tmp_path):
    text = "Mr. Reed helped Tom. Mrs. Reed thanked Tom. Mr. Reed followed Tom. Mrs. Reed kissed Tom."
    library = library_of(tmp_path, {"a.txt": text})
    assert [event.verb for event in library.events(who="Reed").events] == ["help", "follow"]
    page = visit(f"{library.write_page().as_uri()}#view=events&who=Reed")
    expect(page.locator(".event i")).to_have_text(["help", "follow"])


def chips(event):
    shown = [each for each in event.roles if each.role not in ("manner", "content")]
    words = [" and ".join(each.characters) or each.text for each in shown]
    agents = sum(each.role == "agent" for each in shown)
    others = [f"{each.preposition} {text}".strip() for each, text in zip(shown[agents:], words[agents:])]
    return " | ".join([*words[:agents], event.verb, *others])


def test_a_word_that_the_book_lacks_is_not_said_to_have_no_events(visit, pages):
    page = visit(f"{pages['offline']}#view=events&where=zeppelins")
    expect(page.locator(".results .note").last).to_contain_text("does not have “zeppelins”")


def test_an_exported_figure_is_the_picture_on_the_screen(visit, library, pages, tmp_path):
    pytest.importorskip("matplotlib")
    page, random, seen = visit(pages["offline"]), Random(4), set()
    senses = [edge.supersense for edge in library.edges(grain="supersense")]
    read = """all => all.map(disc => {
        const circle = disc.querySelector("circle"), name = disc.ariaLabel.replace(/, [^,]*$/, "");
        return [name, circle.cx.baseVal.value, circle.cy.baseVal.value, getComputedStyle(circle).fill];
    })"""
    for turn in range(6):
        first, last = chapters_of(library, random) if turn else (1, len(library.chapters()))
        top, sense = (
            random.choice([None, 3, 4]) if turn else None,
            random.choice(senses) if turn > 3 else None,
        )
        show(page, **{"from": first, "to": last, "top": top, "sense": sense})
        filters = {"chapters": (first, last), "top": top, "supersenses": [sense] if sense else []}
        [path] = library.export(tmp_path / "figure.svg", **filters)
        texts = list(ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text"))
        words, discs = Counter(text.text for text in texts), page.locator(".disc").evaluate_all(read)
        names = {member.name for member in library.cast()}
        assert names & set(words) == {name for name, *_ in discs}
        if not discs:
            assert set(words) == {"Nobody passes these filters."}
            continue
        labels = Counter(page.locator(".arrow-name text").all_text_contents())
        assert Counter(text.text for text in texts if "italic" in text.get("style")) <= labels
        assert Counter(page.locator(".arrow-name:not(.is-edge) text").all_text_contents()) <= words
        caption = next(text for text in words if text.endswith(" lines."))
        assert int(re.search(r"(\d+) of \d+ lines", caption)[1]) == page.locator(".arrow").count()
        for *_, fill in discs:
            colour = "#" + bytes(map(int, re.findall(r"\d+", fill))).hex()
            assert colour == "#96938b" or colour in path.read_text("utf-8")
        if not turn:
            places = {text.text: text for text in texts}
            for axis, column in (("x", 1), ("y", 2)):
                drawn = [float(places[disc[0]].get(axis)) for disc in discs]
                assert correlation(drawn, [disc[column] for disc in discs]) > 0.9
        seen.add(frozenset(labels))
    assert len(seen) > 3


def test_a_character_s_figures_and_partners_follow_the_chapters(visit, library, pages):
    lead = library.cast()[0]
    profile = library.profile(lead.name, chapters=(2, 3))
    page = visit(f"{pages['offline']}#who={lead.id}&from=2&to=3")
    figures = [str(profile.mentions), str(profile.quotes), f"{profile.share_of_speech:.0%}"]
    expect(page.locator(".figures b")).to_have_text(figures)
    weights = [str(pair.weight) for pair in library.relationships(lead.name, chapters=(2, 3))]
    expect(page.locator(".partners .value")).to_have_text(weights[:6])
