import pytest
from casts import Story, book

from talegraph.cast import find_cast
from talegraph.cast.aliases.clustering import cluster_names, find_mentions
from talegraph.cast.names.usage import NamedBook
from talegraph.cast.narrators.sections import find_sections
from talegraph.cast.prose import index_prose
from talegraph.cast.scorers import shipped
from talegraph.reader import read
from talegraph.sources.formats.plain import parse_text


def narrators(story):
    return {character.name for character in story.cast.characters if character.narrator}


@pytest.mark.parametrize(
    ("heading", "cues"),
    [
        ("Chapter 2: Ida", {"heading": "ida"}),
        ("IDA'S JOURNAL", {"author": "ida"}),
        ("Letter from Ida to Hugh", {"author": "ida", "addressee": "hugh"}),
        ("From: Ida To: Hugh", {"author": "ida", "addressee": "hugh"}),
        ("Chapter 2: Ida Goes Shopping", {"title": "ida"}),
        ("Dear Hugh,", {"addressee": "hugh"}),
        ("> Hugh", {}),
        ("HUGH: I NEVER TOUCHED THE BOAT", {}),
        ("hugh@example.org", {}),
    ],
)
def test_what_a_heading_says_of_its_section(heading, cues):
    prose = index_prose(*book(f"Ida met Hugh, and Hugh thanked Ida. ¶ {heading} ¶ I was cold all day."))
    (names,) = cluster_names([prose]).resolve()
    last = find_sections(NamedBook(prose, find_mentions(prose, shipped)), names.clusters)[-1]
    assert {cue: name.parts[0] for cue, name in last.cues.items()} == cues


def test_narrators_change_with_the_chapter():
    story = Story("""Chapter 1: Ida ¶ I rowed Hugh across. ¶ "Mind the rock, Ida," he said. ¶
        Chapter 2: Hugh ¶ I paid Ida with my last coin.""")
    assert (story.who("I rowed"), story.who("I paid")) == ("Ida", "Hugh")
    assert story.names == narrators(story) == {"Ida", "Hugh"}


def test_a_chapter_that_is_about_someone_is_not_told_by_them():
    story = Story("""Chapter 1: Ida ¶ I met Ida on the ferry. Ida sold me a ticket. ¶
        Chapter 2: Hugh ¶ Hugh met us at the pier. I disliked Hugh at once.""")
    assert narrators(story) == {"Narrator"}


def test_a_story_in_the_second_person_has_a_hero_and_no_narrator():
    story = Story("""You knock at the door. Ida lets you in, and you drop your bag. ¶
        "You look tired, Giles," she says. ¶ "I walked," you say.""")
    assert (story.who("You knock"), narrators(story)) == ("Giles", set())


@pytest.mark.parametrize(
    "text",
    [
        "Ida watched Hugh from the pier. _I could push him in,_ she thought. Hugh waved. She waved back.",
        "Ida sold her boat to Hugh. You never know with boats. He sank it in a week, and she laughed at him.",
    ],
)
def test_a_thought_or_a_saying_makes_no_character(text):
    assert Story(text).names == {"Ida", "Hugh"}


def test_whoever_signs_a_letter_is_no_narrator():
    story = Story("Ida opened the parcel. ¶ I send you a cake. I baked it myself. ¶ Yours truly, Hugh Gray")
    assert (story.who("I send"), narrators(story)) == ("Hugh Gray", set())


def test_a_quoted_letter_is_spoken_by_whoever_signs_it():
    story = Story("Ida Reed opened the letter. ¶ “Dear Ida, I shall sail on Monday. ¶ “Nell Gray.”")
    assert story.who("I shall") == "Nell Gray"


def test_a_plays_cues_are_characters_and_its_action_names_them():
    cues = "\n\n".join(
        f"{who}\n{line}" for who, line in [("IDA", "Shut the door."), ("GUARD", "It is shut.")] * 3
    )
    document = parse_text(
        f"INT. SHED - NIGHT\n\nIDA mends a net. Ida kicks the Guard.\n\n{cues}", id="shed.txt"
    )
    reading = read(document)
    cast = find_cast(document, reading)
    assert [quote.speaker for quote in cast.quotes] == ["ida", "guard"] * 3
    named = [
        r.characters
        for r in cast.references
        if r.form == "name" and r.start_token < cast.quotes[0].start_token
    ]
    assert named == [("ida",), ("ida",), ("guard",)]
