import pytest

from talegraph.errors import UnknownNameError
from talegraph.records.listings import Member
from talegraph.store.names import find_document, find_members, join_books


def member(name, *aliases, document="a", narrator=False, mentions=1):
    return Member(name.lower().replace(" ", "-"), name, aliases, "", narrator, mentions, 0, (document,))


CAST = [
    member("Zoë Marsh", "Zo", "Miss Marsh", narrator=True),
    member("Mr. Marsh"),
    member("Owen Pike", "Captain Pike"),
]


@pytest.mark.parametrize(
    "typed", ["Zoë Marsh", "zoe marsh", "ZO", "zoë-marsh", "miss  marsh", "narrator", "Zoe", "the narrator"]
)
def test_a_character_is_found_however_the_name_is_typed(typed):
    assert find_members(typed, CAST) == CAST[:1]


def test_a_shared_part_of_a_name_offers_the_choices():
    with pytest.raises(UnknownNameError, match=r"could be Zoë Marsh or Mr\. Marsh"):
        find_members("Marsh", CAST)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(UnknownNameError, match="did you mean Owen Pike"):
        find_members("Captian Pyke", CAST)


def test_each_document_gives_its_best_match():
    cast = [member("Owen"), member("Old Pike", "Owen"), member("Owen Vale", "Owen", document="b")]
    assert [found.name for found in find_members("Owen", cast)] == ["Owen", "Owen Vale"]


def test_a_document_is_found_by_title_or_file_name():
    titles = {"sea/ferry.txt": "The Ferry", "sea/mill.txt": "The Mill", "land/mill.txt": "Flour"}
    assert find_document("the ferry", titles) == find_document("ferry", titles) == "sea/ferry.txt"
    with pytest.raises(UnknownNameError, match=r"could be sea/mill\.txt or land/mill\.txt"):
        find_document("mill.txt", titles)


def test_part_of_a_title_will_do_unless_it_must_be_exact():
    titles = {"1.txt": "The Salt Ferry", "2.txt": "The Mill"}
    assert find_document("salt", titles) == "1.txt"
    with pytest.raises(UnknownNameError, match="did you mean 1"):
        find_document("salt", titles, partly=False)


def test_a_series_sums_its_books():
    books = [member("Zo", mentions=4), member("Owen", "O."), member("Owen", "Pike", document="b", mentions=5)]
    first, second = join_books(books)
    assert (first.name, first.mentions, first.aliases, first.documents) == (
        "Owen",
        6,
        ("O.", "Pike"),
        ("a", "b"),
    )
    assert second.name == "Zo"
