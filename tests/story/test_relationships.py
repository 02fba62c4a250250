from random import Random

import tales
from libraries import save_analyses

from talegraph.records.edges import EdgeFilter
from talegraph.store.listings.network import list_relationships
from talegraph.story.relationships import relationships
from talegraph.story.telling import tell

QUARREL = ["#", "Ada despised Ben", "Ada scolded Ben", "Ben admired Ada", "Ada hated Ben", "Ada mocked Ben"]
PEACE = ["#", "Ada forgave Ben", "Ada loved Ben", "Ada kissed Ben", "Ada praised Ben", "Ben saw Cora"]
STORY = tales.acts(*QUARREL, *QUARREL, *PEACE, *PEACE)


def test_one_record_a_pair_with_a_side_each():
    pair, other = relationships(tales.books(STORY))
    assert (pair.names, other.names) == (("Ben", "Ada"), ("Ben", "Cora"))
    bens, adas = pair.sides
    assert (bens.events, adas.events, pair.together, pair.weight) == (2, 16, 18, 36)
    assert (len(bens.signs), len(adas.signs)) == (2, 16)
    assert [(each.chapter, each.events) for each in pair.chapters] == [
        (1, (1, 4)),
        (2, (1, 4)),
        (3, (0, 4)),
        (4, (0, 4)),
    ]


def test_the_turning_point_is_where_she_softens():
    [pair] = relationships(tales.books(STORY), ids=["ada", "ben"])
    [point] = pair.sides[0].turning_points
    assert point.before < -0.5 < 0.5 < point.after
    assert (point.evidence.chapter, point.evidence.text) == (3, "Ada loved Ben .")


def test_feelings_in_no_order_seldom_turn():
    def turns(seed):
        sentences = ["Ada praised Ben", "Ada scolded Ben"] * 15
        Random(seed).shuffle(sentences)
        return any(
            side.turning_points for side in relationships(tales.books(tales.acts(*sentences)))[0].sides
        )

    assert sum(map(turns, range(20))) <= 3


def test_a_range_of_chapters():
    books = tales.books(STORY)
    [early] = relationships(books, EdgeFilter(chapters=(1, 2)), ["ada"])
    [late] = relationships(books, EdgeFilter(chapters=(3, 4)), ["ada"])
    assert (early.sides[0].tone, late.sides[0].tone) == ("hostile", "warm")
    assert relationships(books, EdgeFilter(chapters=(5, 9))) == []


def test_to_be_talked_about_is_not_to_be_there():
    books = tales.books("Ada>Ben: Cora/NNP/nsubj left/VBD/root .")
    [pair] = relationships(books, ids=["ada"])
    assert (pair.ids, pair.together, [side.speeches for side in pair.sides]) == (("ada", "ben"), 1, [1, 0])


def test_a_series_is_one_story():
    books = tales.books(tales.acts(*QUARREL, *QUARREL), id="1.txt") + tales.books(
        tales.acts(*PEACE, *PEACE), id="2.txt"
    )
    [pair] = relationships(books, ids=["ada", "ben"])
    assert [(each.document, each.chapter) for each in pair.chapters] == [
        ("1.txt", 1),
        ("1.txt", 2),
        ("2.txt", 1),
        ("2.txt", 2),
    ]
    assert pair.sides[0].turning_points[0].evidence.document == "2.txt"


def test_a_saved_chronicle_tells_the_same(tmp_path):
    story = STORY + "\nAda>Ben: Come/VB/root , brother/NN/vocative !"
    [(analysis, book)] = tell([tales.analysis(story)])
    assert book.ties and book.speeches
    store = save_analyses(tmp_path / "story.tale", [analysis])
    assert list_relationships(store, store.ids(), (), EdgeFilter()) == relationships([book])


def test_categories():
    def category(source):
        [pair] = relationships(tales.books(source), ids=["ada", "ben"])
        return pair.category

    assert category(tales.acts("Ada saw Ben")) == "social"
    assert category(tales.acts("Ada married Ben")) == "family"
    assert category(tales.acts("Ada hired Ben")) == "professional"


def test_a_stray_word_gives_no_tone():
    books = tales.books(tales.acts("#", "Ada thanked Ben", "Ada saw Cora", "Ben saw Dan"))
    for chosen in EdgeFilter(), EdgeFilter(chapters=1):
        [pair] = relationships(books, chosen, ["ada", "ben"])
        assert {pair.tone, *(side.tone for side in pair.sides)} <= {"faint", "neutral"}
