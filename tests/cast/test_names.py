import parses
import pytest
from casts import Story

from talegraph.cast.names.mentions import Name, parse_name
from talegraph.cast.names.spans import find_names
from talegraph.cast.prose import index_prose
from talegraph.cast.scorers import shipped


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("Doctor Imrie", Name("dr", ("imrie",))),
        ("Mme. Lenoir", Name("mrs", ("lenoir",))),
        ("JOOST VAN DER MEER", Name("", ("joost", "meer"))),
        ("the Duke of Arden", Name("duke", ("arden",))),
        ("Renée Ashe, Esq.", Name("", ("renee", "ashe"))),
        ("the Colonel", Name("colonel", ())),
    ],
)
def test_spellings_reduce_to_a_title_and_parts(spelling, name):
    assert parse_name(spelling) == name


def test_a_name_is_found_although_the_reader_saw_no_mention():
    source = "Mrs./NNP/nmod:desc>2 Imrie/NNP/nsubj paid/VBD/root Joost/NNP/obj van/NNP/flat>4 Meer/NNP/flat>4"
    mentions = find_names(index_prose(parses.document(source), parses.reading(source)), shipped)
    assert [mention.spelling for mention in mentions] == ["Mrs. Imrie", "Joost van Meer"]


def test_places_families_ships_oaths_and_titles_are_not_characters():
    story = Story("""Edith Crake left York for Marlowby, where the Crakes had a house in Baker Lane. Jonah met
        Edith there, with "Captain Marvell" under his arm. ¶
        "By Jove, you have read Shakespeare," said Jonah.""")
    assert story.names == {"Edith Crake", "Jonah"}


def test_a_name_that_is_also_a_word_counts_only_as_a_name():
    story = Story("Mark sold the cart. Grace blamed Mark for it, with little grace. Mark thanked Grace.")
    assert story.names == {"Mark", "Grace"}
    assert story.who("grace.") is None


def test_roles_and_animals_that_speak_are_characters():
    story = Story("""The Miller met a fox. ¶ "Good day," said the fox. ¶ "Be off," said the Miller.""")
    assert story.speakers() == ["the fox", "the Miller"]


def test_a_couple_share_their_surname():
    story = Story("Mr. and Mrs. Tovey kept the inn. They welcomed Giles.")
    assert story.who("They") == "Mr. Tovey & Mrs. Tovey"
