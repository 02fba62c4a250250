import numpy as np
import pytest

from talegraph.comparison.comparing import compare
from talegraph.comparison.groups import group_by
from talegraph.comparison.measures import measure
from talegraph.comparison.resampling import draw, interval
from talegraph.records.corpus.comparison import WORD_KINDS, Part, Tallies


def book(she=50, he=50, does=None, others=()):
    """Ann and Ben, who speak so many words. `does` gives the verbs of each."""
    parts = [Part("she", 30, she, 8, 2), Part("he", 10, he, 2, 2), *others]
    vocabulary = {kind: {} for kind in WORD_KINDS} | {"does": does or {}}
    return Tallies(parts, 4 * (she + he), she + he, vocabulary, {"contacts": [(0, 1, 3)]})


def compared(books, values=None, by_pronouns=True):
    tallies = {str(number): each for number, each in enumerate(books)}
    column = "kind" if values else None
    grouping = group_by(list(tallies), column, {id_: str(v) for id_, v in zip(tallies, values or ()) if v})
    return compare(tallies, grouping, column, by_pronouns=by_pronouns, network="contacts", top=None)


def of_speech(rows):
    return [row for row in rows if (row.measure, row.characters) == ("speech", "she")]


def test_a_books_measures():
    parts = [
        Part("she", 6, 30, 3, 1),
        Part("he", 2, 10, 1, 1),
        Part("", 2, 60, 4, 0),
        Part("she", 0, 0, 0, 0),
    ]
    links = [(0, 1, 4), (0, 3, 2), (1, 3, 2), (0, 2, 2)]
    found = measure(Tallies(parts, 400, 100, {}, {"speech": links}), "speech", 4)
    expected = {
        ("mentions", "she"): 6 / 8,
        ("speech", "she"): 30 / 40,
        ("speech", "lead"): 30 / 100,
        ("agency", "he"): 1 / 4,
        ("activity", "she"): 3 / 4,
        ("dialogue", "all"): 1 / 4,
        ("cast", "she"): 2 / 3,
        ("strength", "she"): 12 / 18,
        ("within", "she"): 2 / 8,
        ("density", "all"): 4 / 6,
        ("clustering", "all"): (1 / 3 + 1 + 0 + 1) / 4,
    }
    assert {key: found[key] for key in expected} == pytest.approx(expected)
    assert measure(Tallies(parts, 400, 100, {}, {"speech": links}), "speech", 2)["density", "all"] == 1
    assert ("density", "all") not in measure(Tallies(parts, 400, 100, {}, {}), "speech", 5)


def test_a_long_book_counts_once_and_does_not_narrow_the_interval():
    short = [book(she, 100 - she) for she in (10, 30, 50, 90)]
    [plain], [long] = (of_speech(compared(each).estimates) for each in (short, [*short[:3], book(9e5, 1e5)]))
    assert long == plain and plain.mean == pytest.approx(0.45) and plain.low < 0.2 < 0.7 < plain.high


def test_two_books_give_no_interval_and_a_silent_one_no_share_of_speech():
    [estimate] = of_speech(compared([book(20, 80), book(40, 60), book(0, 0)]).estimates)
    assert (estimate.books, estimate.mean, estimate.low) == (2, pytest.approx(0.3), None)


@pytest.mark.parametrize("books", [4, 25])
def test_intervals_hold_the_true_mean_95_times_in_100(books):
    chance = np.random.default_rng(1)
    means = draw(books, chance) @ chance.normal(size=(books, 1000)) / books
    held = [low <= 0 <= high for low, high in (interval(each, books) for each in means.T)]
    assert 0.93 < np.mean(held) < 0.97


def test_groups_are_compared_whatever_their_case_and_those_without_one_are_named():
    books = [book(she, 100 - she) for she in (78, 80, 82, 18, 20, 22, 50)]
    found = compared(books, ["Gothic", "gothic", "ＧＯＴＨＩＣ.", "sea", "sea", "sea", ""])
    [gap] = [each for each in of_speech(found.differences) if each.against == "sea"]
    assert found.groups == {"Gothic": 3, "sea": 3} and found.notes == ["left out 1 document without kind: 6"]
    assert gap.difference == pytest.approx(0.6) and 0.5 < gap.low < 0.6 < gap.high < 0.7
    assert [
        each.difference for each in of_speech(found.differences) if each.against == "he"
    ] == pytest.approx([0.6, -0.6])


def test_a_numeric_column_gives_a_trend_and_two_numbers_give_groups():
    books = [book(she, 100 - she) for she in (10, 20, 30, 40, 50, 60, 99)]
    found = compared(books, [1800, 1810, "1820-05-01", 1830, 1840, 1850, "c. 1860"])
    [trend] = of_speech(found.trends)
    assert (trend.slope, trend.intercept + 1800 * trend.slope) == pytest.approx((0.01, 0.1))
    assert found.groups == {"1800 to 1820": 3, "1830 to 1850": 3} and "6 (c. 1860)" in found.notes[0]
    coded = compared(books, [1, 1, 1, 3, 3, 3, 3])
    assert (coded.groups, coded.trends) == ({"1": 3, "3": 4}, [])


def test_unknown_genders_are_counted_and_named_where_they_weigh():
    found = compared([book(), book(others=[Part("", 60, 100, 0, 0), Part("it", 0, 0, 0, 0)])])
    counts = {each.pronouns: (each.characters, each.share_of_speech) for each in found.pronouns}
    assert counts["unknown"] == (1, pytest.approx(1 / 3)) and counts["it"] == (1, 0)
    assert found.notes == ["characters of unknown gender have over 20% of the mentions in 1 document: 1"]


def test_a_word_must_part_women_from_men_within_many_books():
    """The books about women all have much sewing, by both sexes, and in one book a woman keeps sneezing."""
    about_women = {"she": {"sew": 90, "go": 90, "weep": 20}, "he": {"sew": 9, "go": 9, "ride": 2}}
    about_men = {"she": {"go": 18, "weep": 2}, "he": {"go": 180, "ride": 20}}
    sneezing = [{"she": {"go": 50, "sneeze": times}, "he": {"go": 50}} for times in (60, 1, 1)]
    found = compared([book(does=each) for each in [about_women] * 6 + [about_men] * 6 + sneezing])
    assert {(word.characters, word.word) for word in found.words if word.is_sure} == {
        ("she", "weep"),
        ("he", "ride"),
    }


def test_the_words_of_groups_and_of_a_single_book():
    sea, town = ({"he": {"go": 50, verb: 10}} for verb in ("row", "dine"))
    found = compared(
        [book(does=sea)] * 5 + [book(does=town)] * 5, ["sea"] * 5 + ["town"] * 5, by_pronouns=False
    )
    words = {side: [word.word for word in own] for side, own in found.telling_words("does").items()}
    assert words == {("sea", "all"): ["row"], ("town", "all"): ["dine"]}
    [word] = compared([book(does={"she": {"go": 500, "row": 30}, "he": {"go": 500}})]).words
    assert (word.word, word.count, word.low, word.is_sure) == ("row", 30, None, False)
