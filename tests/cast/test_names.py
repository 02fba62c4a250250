import numpy as np
import pytest
from casts import Story, book, written

from talegraph.cast.names.mentions import Name, parse_name
from talegraph.cast.names.roles import find_roles
from talegraph.cast.names.spans import name_words
from talegraph.cast.names.usage import tabulate_names
from talegraph.cast.prose import index_prose


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("Doctor Imrie", Name("dr", ("imrie",))),
        ("Mme. Lenoir", Name("mrs", ("lenoir",))),
        ("JOOST VAN DER MEER", Name("", ("joost", "meer"))),
        ("the Duke of Arden", Name("duke", ("arden",))),
        ("Renée Ashe, Esq.", Name("", ("renee", "ashe"))),
        ("the Colonel", Name("colonel", ())),
        ("Omar al-Hadi", Name("", ("omar", "hadi"))),
        ("Ueda-san", Name("", ("ueda",))),
        ("Min-seo", Name("", ("min-seo",))),
        ('Ida "Sparks" Kroll', Name("", ("ida", "sparks", "kroll"))),
        ("Tom Hale Junior", Name("", ("tom", "hale", "jr"))),
        ("...", Name("", ())),
    ],
)
def test_spellings_reduce_to_a_title_and_parts(spelling, name):
    assert parse_name(spelling) == name


def test_a_name_is_found_although_the_reader_saw_no_mention():
    book = written(
        "Mrs./NNP/nmod:desc>2 Imrie/NNP/nsubj paid/VBD/root Joost/NNP/obj van/NNP/flat>4 Meer/NNP/flat>4"
    )
    assert [mention.spelling for mention in book.mentions] == ["Mrs. Imrie", "Joost van Meer"]


def test_the_table_counts_how_each_name_is_used():
    source = """Ida/NNP/nsubj lost/VBD/root her/PRP$/nmod:poss>hat hat/NN/obj in/IN/case>York York/NNP/obl .
        Hugh/NNP/nsubj thanked/VBD/root Ida/NNP/obj ."""
    table = tabulate_names([written(source)])
    ida, york = parse_name("Ida"), parse_name("York")
    assert [table.count(ida, what) for what in ("uses", "subject", "object", "she bound")] == [2, 1, 1, 1]
    assert [table.count(york, what) for what in ("after a place's preposition", "subject")] == [1, 0]


def test_the_narrators_kin_may_be_a_role_and_another_persons_may_not():
    book = written("My/PRP$/nmod:poss>2 aunt/NN/nsubj met/VBD/root his/PRP$/nmod:poss>5 uncle/NN/obj .")
    assert [mention.spelling for mention in find_roles(book.prose, [])] == ["my aunt"]


@pytest.mark.parametrize("name", ["Yu-na", "el-Sayed", "R.J.", "TK-42", "mudlark55", "Ngozi", "DI Farrow"])
def test_names_of_every_shape_are_found_whole(name):
    story = Story(f"""The shop was shut, so Hugh rang {name} at home. ¶ "Come round the back," said {name}. ¶
        After that {name} gave Hugh a key.""")
    assert story.names == {"Hugh", name}


def test_neighbouring_names_are_not_glued():
    story = Story("Edith worked for Jonah. In October Edith left. Giles told Edith Jonah was sorry.")
    assert story.names == {"Edith", "Jonah", "Giles"}


def test_places_families_oaths_and_authors_are_not_characters():
    story = Story("""Edith Crake left York for Marlowby, where the Crakes had a house in Baker Lane. Jonah met
        Edith there. ¶ "By Jove, you have read Shakespeare," said Jonah.""")
    assert story.names == {"Edith Crake", "Jonah"}


def test_brands_are_not_characters():
    story = Story("Edith opened WhatsApp and ordered a coat from Amazon. Jonah sent Edith a song on Spotify.")
    assert story.names == {"Edith", "Jonah"}


def test_a_name_that_is_also_a_word_counts_only_as_a_name():
    story = Story("Mark sold the cart. Grace blamed Mark for it, with little grace. Mark thanked Grace.")
    assert story.names == {"Mark", "Grace"}
    assert story.who("grace.") is None


def test_roles_and_animals_that_speak_are_characters():
    story = Story("""The Miller met a fox. ¶ "Good day," said the fox. ¶ "Be off," said the Miller.""")
    assert story.speakers() == ["the fox", "the Miller"]


def test_a_couple_share_their_surname():
    story = Story("Mr. and Mrs. Tovey kept the inn. They welcomed Giles.")
    assert {"Mr. Tovey", "Mrs. Tovey"} < story.names


@pytest.mark.parametrize(
    ("text", "pronouns"),
    [
        ("George shut her book. She found her coat, and she let herself out.", "she"),
        ("Vivian shut his book. He found his coat, and he let himself out.", "he"),
        ("Tam shut their book and found their coat. They let themself out, and Tam waved their hat.", "they"),
    ],
)
def test_the_texts_pronouns_outrank_the_name(text, pronouns):
    (character,) = Story(text).cast.characters
    assert (character.pronouns, character.pronoun_reason) == (pronouns, "pronouns in the text")
    assert 0.7 <= character.pronoun_confidence <= 1


def test_pronouns_are_left_open_where_nothing_shows_them():
    story = Story("Quillen paid Mrs. Tovey. Mrs. Tovey thanked Quillen.")
    assert {c.name: (c.pronouns, c.pronoun_reason) for c in story.cast.characters} == {
        "Quillen": ("", ""),
        "Mrs. Tovey": ("she", "their title"),
    }


def test_the_pronoun_i_is_no_name_whatever_the_scorer_says():
    prose = index_prose(*book("I met Ida, and I thanked her."))
    words, _ = name_words(prose, lambda name: lambda features: np.ones((len(features["here: PROPN"]), 1)))
    kept = [prose.tokens.words[word] for word in words]
    assert "Ida" in kept and "I" not in kept
