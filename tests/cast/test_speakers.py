import random
from itertools import pairwise

import pytest
from casts import Story

from talegraph.cast import find_cast
from talegraph.reader import read
from talegraph.sources.formats.plain import parse_text


def test_tags_before_after_and_between():
    story = Story("""Ines met Rafe at his gate. ¶ "We are lost," said Ines. ¶ Rafe said, "Not at all." ¶
        "Then where," she asked, "is the river?" """)
    assert story.speakers() == ["Ines", "Rafe", "Ines", "Ines"]
    assert story.quote("We are lost").reason == "speech tag"


def test_a_later_vocative_settles_earlier_turns():
    story = Story("""Tom and Alec sat on the wall. ¶ "Is it far?" ¶ "Two miles." ¶ "Shall we run, Tom?" ¶
        "If you like." """)
    assert story.speakers() == ["Alec", "Tom", "Alec", "Tom"]
    assert story.quote("Two miles").addressees == ("alec",)


def test_whoever_acts_in_the_paragraph_speaks():
    story = Story('Ines looked up from the map. "We are lost." ¶ Rafe shook his head. "The river is ahead."')
    assert story.speakers() == ["Ines", "Rafe"]


def test_a_speech_of_several_paragraphs_has_one_speaker():
    story = Story("""Vera listened. ¶ Amos said, "First the roof went. ¶ "Then the wall went." ¶
        "I am sorry," said Vera.""")
    assert story.speakers() == ["Amos", "Amos", "Vera"]


def test_titles_and_scare_quotes_are_not_speech():
    story = Story('Mina read "Silver Harbour" in the so-called "library". ¶ "Come out," said Joel.')
    assert story.speakers() == ["Joel"]


def test_in_a_play_the_headings_give_the_speakers():
    lines = ["NORA.\nWhere is the boat, Hugh?", "HUGH.\nI sold it.", "FERRYMAN.\nTo me."] * 8
    document = parse_text("ACT I\n\n" + "\n\n".join(lines), id="play.txt")
    cast = find_cast(document, read(document))
    assert [quote.speaker for quote in cast.quotes] == ["nora", "hugh", "ferryman"] * 8
    assert not any(character.narrator for character in cast.characters)


def test_a_third_speaker_is_known_by_an_action():
    story = Story("""Ola, Bram and Tuva stood on the quay. ¶ "Where is the rope?" Ola asked. ¶
        "In the boat," said Tuva. ¶ Bram sighed. "It is not in the boat." """)
    assert story.speakers() == ["Ola", "Tuva", "Bram"]


@pytest.mark.parametrize("form", ["{}", "*{}*", "_{}_", "「{}」"])
def test_speech_without_the_usual_marks(form):
    first, second = form.format("You left the gate open,"), form.format("I thought you were behind me,")
    story = Story(f"Edda met Jonas in the lane. ¶ {first} Edda said. ¶ {second} said Jonas.")
    assert story.speakers() == ["Edda", "Jonas"]
    assert story.names == {"Edda", "Jonas"}


def test_messages_are_speech_by_whoever_heads_them():
    story = Story("Edda's phone lit up. ¶ Jonas: are you awake ¶ Edda: i am now ¶ Jonas: look outside")
    assert story.speakers() == ["Jonas", "Edda", "Jonas"]


def test_a_thought_has_an_i_but_is_no_quotation():
    story = Story("Edda saw Jonas at the gate. _I should have stayed home,_ she thought. Jonas waved.")
    assert (story.who("I should"), story.speakers()) == ("Edda", [])


def test_a_guess_is_less_sure_than_a_tag():
    story = Story("""Ola, Bram and Tuva stood on the quay. ¶ "It will rain," said Ola. ¶ "Perhaps." """)
    assert story.quote("It will rain").confidence > 0.95 > story.quote("Perhaps").confidence


_SCRAPS = """Ada ; Tom ; Mr. Vane ; he ; she ; I ; you ; they ; we ; her mother ; the man ; said ; saw ;
    and ; , ; . ; ? ; " ; " ; * ; _ ; ¶ ; Ada: ; --"""


@pytest.mark.parametrize("seed", range(4))
def test_any_jumble_gives_a_cast_that_holds_together(seed):
    chance, scraps = random.Random(seed), [scrap.strip() for scrap in _SCRAPS.split(";")]
    for length in range(1, 30):
        cast = Story(" ".join(["Oh", *chance.choices(scraps, k=length)][seed % 2 :]) + " .").cast
        ids = {character.id for character in cast.characters}
        assert all(ids.issuperset(each.characters) and 0 < each.confidence <= 1 for each in cast.references)
        assert all({each.speaker, *each.addressees} <= {None, *ids} for each in cast.quotes)
        assert all(first.end_token <= second.start_token for first, second in pairwise(cast.quotes))
