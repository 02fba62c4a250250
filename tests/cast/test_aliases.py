from itertools import product

import pytest
from casts import Story, book, series, written

from talegraph.cast.aliases.clustering import cluster_names, compare
from talegraph.cast.aliases.evidence import KINDS
from talegraph.cast.aliases.forms import form_of
from talegraph.cast.names.mentions import parse_name
from talegraph.cast.prose import index_prose
from talegraph.cast.scorers import shipped
from talegraph.records.cast import Correction

WEATHER = "The rain fell on the roofs all night and the gutters ran over. " * 10


def compared(source):
    return compare([written(source)], shipped)


@pytest.mark.parametrize(
    ("one", "other", "form"),
    [
        ("Hugh", "Hugh Imrie", "the given name"),
        ("Mr. Imrie", "Hugh Imrie", "the surname with a title"),
        ("H. Imrie", "Hugh Imrie", "an initial of the given name"),
        ("Peggy", "Margaret Ellery", "a familiar form of the given name"),
        ("Bhav", "Bhavna", "the name cut short"),
        ("Chen Wei", "Wei Chen", "the same names in another order"),
        ("Mr. I.", "Mr. Imrie", "the initials"),
        ("the Colonel", "Colonel Imrie", "the title that they bear"),
        ("Mom", "my mother", "the same role"),
        ("Mrs. John Reed", "John Reed", "the same surname with another given name"),
        ("Min-seo", "Min-ho", ""),
        ("Hugh", "Seth Tarrant", ""),
    ],
)
def test_how_names_are_alike(one, other, form):
    assert form_of(parse_name(one), parse_name(other)) == form_of(parse_name(other), parse_name(one)) == form


def test_names_that_act_on_each_other_are_opposed():
    source = """Hugh/NNP/nsubj thanked/VBD/root/verb.communication Mrs./NNP/nmod:desc>4 Imrie/NNP/obj .
        Hugh/NNP/nsubj left/VBD/root/verb.motion ."""
    (counts,) = compared(source).evidence.counts
    assert [counts[KINDS.index(kind)] for kind in ("near", "opposed", "next")] == [2, 1, 1]


def test_the_pairs_compared_grow_in_line_with_a_family():
    def pairs(size):
        names = ["".join(letters).title() for letters in product("bdfgklmn", "aeiou", "prstvz", "aeiou")][
            :size
        ]
        lines = (
            f"Mr./NNP/nmod:desc>2 {n}/NNP/nsubj Reed/NNP/flat>2 smiled/VBD/root/verb.body ." for n in names
        )
        return len(compared("\n".join(lines)).forms.one)

    assert 60 < pairs(60) < pairs(600) < 20 * pairs(60)


def test_forms_of_one_name_are_one_person():
    story = Story("""Dr. Margaret Ellery came at six. Hugh let Dr. Ellery in. ¶ "You are late, Peggy," said
        Hugh. ¶ "I walked," said Margaret.""")
    assert story.aliases()[story.who("Peggy")] >= {"Dr. Ellery", "Peggy", "Margaret"}


def test_titles_and_given_names_keep_a_family_apart():
    story = Story("""Mr. Imrie carved. Mrs. Imrie watched Miss Imrie. Seth Tarrant passed Abel Tarrant the
        salt, and Thomas Reed envied Thomas Ingle.""")
    assert len(story.names) == 7


def test_mom_is_my_mom():
    story = Story('My mom drove me to the pool. ¶ "Keep your chin up," Mom said. ¶ I waved at my mom.')
    assert story.who("Mom said") == story.who("mom drove") is not None


@pytest.mark.parametrize(
    "opening",
    [
        "Ezekiel Marsh, whom the boys called Badger, sold bread.",
        "Ezekiel Marsh sold bread. Everyone called him Badger.",
        "Ezekiel Marsh, known to his friends as Badger, sold bread.",
        "Ezekiel Marsh went by the name of Badger.",
    ],
)
def test_a_nickname_that_the_text_states(opening):
    story = Story(f"{opening} Badger helped Tilda with the trays.")
    assert story.aliases() == {"Ezekiel Marsh": {"Ezekiel Marsh", "Badger"}, "Tilda": {"Tilda"}}
    assert "the text gives it as another name" in dict(story.by_id["ezekiel-marsh"].reasons).values()


def test_calling_someone_is_not_naming_them():
    story = Story("Ezekiel, who called Tilda, sold bread. Ezekiel called Rufus.")
    assert story.names == {"Ezekiel", "Tilda", "Rufus"}


def test_a_woman_keeps_her_identity_when_she_marries():
    story = Story("Miss Clara Holt taught music. In June she married Mr. Vane. Mrs. Vane gave up her pupils.")
    assert story.who("Mrs. Vane") == story.who("Clara Holt") != story.who("Mr. Vane")


def test_a_shared_first_name_goes_to_whoever_is_in_the_scene():
    story = Story(f"""Thomas Reed drove the van. Thomas whistled. ¶ {WEATHER * 4} ¶
        Thomas Ingle opened the shop. Thomas swept the floor.""")
    assert (story.who("Thomas whistled"), story.who("Thomas swept")) == ("Thomas Reed", "Thomas Ingle")


def test_a_shared_name_is_less_sure_than_a_full_one():
    text = "Thomas Reed met Thomas Ingle at the fair. It rained. Thomas went home."
    (names,) = cluster_names([index_prose(*book(text))]).resolve()
    full, _, shared = names.choices
    assert shared.chance < 0.9 < full.chance
    assert full.reason == "name" != shared.reason


def test_what_is_not_joined_is_offered_as_a_doubt():
    scene = f"""Mr. Vane came in from the yard. ¶ "Sit down, Henry," said Tilda. ¶ {WEATHER} ¶ """
    story = Story(scene * 3)
    joined = story.who("Henry") == story.who("Mr. Vane")
    assert ("split" if joined else "merge") in [doubt.action for doubt in story.cast.doubts]


def test_a_series_has_one_cast():
    first, second = series(
        "Hugh Imrie kept bees. Hugh thanked Nora.", "Mr. Imrie moved house. Peter helped Mr. Imrie."
    )
    assert set(first.by_id) == {"hugh-imrie", "nora"}
    assert set(second.by_id) == {"hugh-imrie", "peter"}


def test_in_a_series_each_book_keeps_its_own_bearer_of_a_given_name():
    first, second = series("Mary Holt kept bees. Mary thanked Hugh.", "Mary Dunn sold fish. Mary paid Hugh.")
    assert (first.who("Mary thanked"), second.who("Mary paid")) == ("Mary Holt", "Mary Dunn")


def test_a_given_name_alone_is_a_doubt_across_books_until_it_is_merged():
    texts = "Mary kept bees. Mary thanked Hugh.", "Mary sold fish. Giles paid Mary."
    first, second = series(*texts)
    assert first.by_id.keys().isdisjoint(second.by_id)
    (doubt,) = second.cast.doubts
    first, second = series(*texts, corrections=[Correction(doubt.action, doubt.names)])
    assert first.who("Mary") == second.who("Mary") == "Mary"


def test_a_word_that_only_speech_puts_before_a_name_is_not_shown_with_it():
    story = Story("""Nora ran the shop. Nora swept the step, and Nora counted the eggs. ¶
        "Ef Nora is willing, I am," said Tom. ¶ Nora laughed.""")
    assert story.who("Nora ran") == "Nora"
