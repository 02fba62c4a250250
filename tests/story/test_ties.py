from dataclasses import replace
from random import Random

import numpy as np
import pytest
import tales

from talegraph.records.story.plot import PlotEvent
from talegraph.story.lookup import Lookup
from talegraph.story.observing import observe
from talegraph.story.relationships import relationships
from talegraph.story.telling import tell
from talegraph.story.ties import deciding
from talegraph.story.ties.choosing import choose_links
from talegraph.story.ties.evidence import gather_evidence
from talegraph.story.ties.family import Link, implications
from talegraph.story.ties.features.table import Pairs
from talegraph.story.ties.kinds import COLUMN, KINDS
from talegraph.story.ties.scoring import score_pairs


def ties(source, **options):
    [book] = tales.books(source, **options)
    return {(tie.source, tie.role, tie.target) for tie in book.ties if tie.kind}


def evidence(source, plot=(), **options):
    analysis = replace(tales.analysis(source, **options), plot=plot)
    return gather_evidence(observe(analysis), Lookup(analysis))


def chances_of(pairs, likely):
    """`likely` has a chance for each "ada parent ben"."""
    chances = np.zeros((len(pairs.row), len(KINDS)))
    for tie, chance in likely.items():
        source, kind, target = tie.split()
        for way in Link(source, target, kind), Link(source, target, kind).reverse:
            if way.kind == kind:
                chances[pairs.row[way.source, way.target], COLUMN[kind]] = chance
    return chances


def chosen(likely, times=1):
    pairs = Pairs([evidence(tales.acts(*["Ada saw Ben"] * times))])
    links = choose_links(pairs, chances_of(pairs, likely))
    return [f"{link.source} {link.kind} {link.target}" for theirs in links.values() for link in theirs]


def is_a(person, owner, role, status="", ending=""):
    owners = f"{owner}/NNP/nmod:poss 's/POS/case>{owner}"
    return f"{person}/NNP/nsubj was/VBD/cop {status} {owners} {role}/NN/root {ending} .\n"


@pytest.mark.parametrize(
    "source",
    [
        "Ada/NNP/nsubj met/VBD/root her=Ada/PRP$/nmod:poss>brother brother/NN/obj Ben/NNP/appos>brother .",
        "Ada/NNP/nsubj met/VBD/root her=Ada/PRP$/nmod:poss>Ben brother/NN/nmod:desc>Ben Ben/NNP/obj .",
        "Ben/NNP/nsubj , Ada/NNP/nmod:poss>brother 's/POS/case>Ada brother/NN/appos>Ben , left/VBD/root .",
        "Ben/NNP/nsubj was/VBD/cop the/DT/det brother/NN/root of/IN/case>Ada Ada/NNP/nmod .",
        is_a("Ben", "Ada", "brother"),
    ],
)
def test_a_stated_brother(source):
    [tie] = relationships(tales.books(source), ids=["ada", "ben"])[0].ties
    assert (tie.source, tie.role, tie.target, tie.converse) == ("ben", "brother", "ada", "sister")
    assert (tie.kind, tie.category, tie.basis) == ("sibling", "family", "stated")
    assert "brother" in tie.evidence[0].text


@pytest.mark.parametrize(
    "source",
    [
        is_a("Ben", "Ada", "brother", "not/RB/advmod"),
        is_a("Ben", "Ada", "sister"),
        "Ben/NNP/nsubj was/VBD/cop like/IN/case a/DT/det brother/NN/root to/IN/case>Ada Ada/NNP/nmod .",
        "Ada/NNP/nsubj would/MD/aux marry/VB/root Ben/NNP/obj .",
    ],
)
def test_what_is_denied_compared_or_supposed_is_no_tie(source):
    assert ties(source) == set()


def test_in_laws_servants_and_marriage():
    in_law = is_a("Ben", "Ada", "brother", ending="-/HYPH/punct in/IN/case>law -/HYPH/punct law/NN/nmod")
    assert ties(in_law) == {("ben", "brother-in-law", "ada")}
    assert ties(is_a("Cora", "Ada", "maid")) == {("cora", "maid", "ada")}
    assert ties(tales.acts("Ada married Ben")) == {("ada", "wife", "ben")}


def test_a_child_calls_her_mother_mamma():
    call = "Ada>Cora: Look/VB/root , mamma/NN/vocative !\n"
    assert ties(call * 2) == {("cora", "mother", "ada")}


def test_a_mr_and_a_mrs_of_one_name_are_likely_a_couple():
    def chance(his):
        source = tales.acts("Ada saw Ben", "Ben saw Ada", "Cora saw Ben")
        pairs = Pairs([evidence(source, names={"Ada": "Mrs. Reed", "Ben": his})])
        return score_pairs(pairs)[0][pairs.row["ada", "ben"], COLUMN["spouse"]]

    assert chance("Mr. Reed") > 0.5 > 0.2 > chance("Mr. Marsh")


def test_children_of_one_mother_are_siblings():
    source = is_a("Cora", "Ada", "mother") + is_a("Cora", "Ben", "mother")
    books = tales.books(source, names={"Ada": "Ada Reed", "Ben": "Ben Reed"})
    [tie] = relationships(books, ids=["ada", "ben"])[0].ties
    assert (tie.role, tie.converse, tie.basis) == ("sister", "brother", "inferred")
    assert ["mother" in each.text for each in tie.evidence] == [True, True]


def test_other_names_change_no_chance():
    def chances(surname):
        names = {"Ada": f"Ada {surname}", "Ben": f"Mr. {surname}"}
        return score_pairs(Pairs([evidence(is_a("Ben", "Ada", "father"), names=names)]))

    for one, other in zip(chances("Reed"), chances("Bennet")):
        assert np.array_equal(one, other)


@pytest.mark.parametrize(
    "likely",
    [
        {"ada parent ben": 0.9, "cora parent ben": 0.8},
        {"ada spouse ben": 0.9, "ada parent ben": 0.8},
        {"ada parent ben": 0.9, "ben parent ada": 0.8},
        {"ada parent ben": 0.9, "ben parent cora": 0.9, "ada sibling cora": 0.8},
        {"ada sibling ben": 0.9, "ada lover ben": 0.8},
        {"ada cousin ben": 0.9, "ada sibling ben": 0.8},
        {"ada friend ben": 0.9, "ada enemy ben": 0.8},
        {"ada parent ben": 0.9, "cora friend dan": 0.2},
    ],
)
def test_the_last_of_these_is_not_shown(likely):
    assert chosen(likely) == list(likely)[:-1]


def test_a_second_father_is_no_lover_either():
    assert chosen({"ben parent ada": 0.95, "dan parent ada": 0.9, "ada lover dan": 0.8}) == ["ben parent ada"]


def test_cousins_may_marry_and_the_marriage_leads():
    assert chosen({"ada cousin ben": 0.9, "ada spouse ben": 0.8}) == ["ada spouse ben", "ada cousin ben"]


@pytest.mark.parametrize("seed", range(20))
def test_nobody_is_their_own_ancestor(seed):
    random, people = Random(seed), ["ada", "ben", "cora", "dan"]
    likely = {f"{a} parent {b}": random.uniform(0.5, 1) for a in people for b in people if a != b}
    parents = {tuple(tie.split()[::2]) for tie in chosen(likely)}
    ancestors = set(parents)
    for _ in people:
        ancestors |= {(a, d) for a, b in ancestors for c, d in parents if b == c}
    assert parents and all(elder != younger for elder, younger in ancestors)


def test_what_follows_from_two_ties():
    links = [Link("ada", "ben", "parent"), Link("cora", "ada", "sibling"), Link("ada", "dan", "spouse")]
    assert {link for link, _, _ in implications(links)} == {
        Link("cora", "ben", "aunt or uncle"),
        Link("dan", "ben", "parent"),
        Link("cora", "dan", "in-law"),
    }


def test_a_suitor_is_one_until_the_wedding(monkeypatch):
    source = tales.acts("#", "Ben courted Ada", "#", "Ada married Ben")
    wedding = tales.analysis(source).relations[-1]
    plot = (PlotEvent("marry", "ada", "ben", 0.9, 0.9, wedding.chapter, wedding.start, wedding.end),)
    likely = {"ada spouse ben": 0.9, "ada lover ben": 0.9, "ben suitor ada": 0.8}
    monkeypatch.setattr(
        deciding, "score_pairs", lambda pairs, _: (chances_of(pairs, likely), score_pairs(pairs)[1])
    )
    [(marriage, suit, *_)] = deciding.decide_bonds([evidence(source, plot)])
    assert (marriage.kind, marriage.since.chapter, marriage.until) == ("spouse", 1, None)
    assert (suit.source, suit.kind, suit.evidence[0].chapter, suit.until) == (
        "ben",
        "suitor",
        0,
        marriage.since,
    )


@pytest.mark.parametrize(("times", "begins"), [(1, True), (8, False)])
def test_a_wedding_that_is_told_of_two_long_called_man_and_wife_begins_nothing(times, begins):
    source = is_a("Ada", "Ben", "wife") * times + tales.acts("Ada married Ben")
    wedding = tales.analysis(source).relations[-1]
    plot = (PlotEvent("marry", "ada", "ben", 0.9, 0.9, wedding.chapter, wedding.start, wedding.end),)
    [(marriage, *_)] = deciding.decide_bonds([evidence(source, plot)])
    assert (marriage.kind, marriage.since is not None) == ("spouse", begins)


def event(kind, source, target, confidence):
    return PlotEvent(kind, source, target, confidence, confidence, None, 0, 1)


def test_a_wedding_of_the_plot_makes_a_marriage_however_little_else_shows_it():
    source = tales.acts("Ada saw Ben", "Cora saw Dan")
    [bonds] = deciding.decide_bonds([evidence(source, (event("marry", "ben", "ada", 0.55),))])
    [bond] = [bond for bond in bonds if bond.kind]
    assert ({bond.source, bond.target}, bond.kind, bond.confidence) == ({"ada", "ben"}, "spouse", 0.55)


@pytest.mark.parametrize(("times", "shown"), [(1, []), (12, ["ada friend ben"])])
def test_only_two_who_are_much_together_get_a_less_likely_tie(times, shown):
    assert chosen({"ada friend ben": 0.65, "ada master ben": 0.62}, times) == shown


@pytest.mark.parametrize(("kind", "is_shown"), [("sibling", True), ("in-law", False), ("friend", False)])
def test_close_kin_are_shown_at_a_lesser_chance(kind, is_shown):
    assert bool(chosen({f"ada {kind} ben": 0.75})) == is_shown


def test_to_be_much_together_is_no_reason_to_guess_at_work():
    assert chosen({"ada colleague ben": 0.65}, times=12) == []


def test_lovers_marry_if_that_is_likelier_than_not():
    assert chosen({"ada lover ben": 0.9, "ada spouse ben": 0.55}) == ["ada spouse ben"]
    assert chosen({"ada friend ben": 0.9, "ada spouse ben": 0.65}) == ["ada friend ben"]


def test_friends_are_not_called_hostile(monkeypatch):
    def tone(likely):
        def scores(pairs, _):
            return chances_of(pairs, likely), np.tile([0.1, 0.7, 0.2, 0, 0], (len(pairs.row), 1))

        monkeypatch.setattr(deciding, "score_pairs", scores)
        return deciding.decide_bonds([evidence(tales.acts("Ada saw Ben"))])[0][0].tone

    assert (tone({"ada friend ben": 0.9}), tone({"ada sibling ben": 0.9})) == ("mixed", "hostile")


def test_what_one_book_of_a_series_states_holds_in_the_next():
    first = tales.analysis(is_a("Ben", "Ada", "brother"), id="1.txt")
    second = tales.analysis(tales.acts("Cora saw Dan", "Ada saw Ben"), id="2.txt")
    told = tell([first, second])
    [bond] = [bond for bond in told[1].analysis.ties if bond.kind]
    assert (bond.role, second.document.text[bond.start : bond.end]) == ("brother", "Ada saw Ben .")
    [tie] = relationships([each.interactions for each in told], ids=["ada", "ben"])[0].ties
    assert (tie.basis, [each.document for each in tie.evidence]) == ("stated", ["1.txt", "2.txt"])
