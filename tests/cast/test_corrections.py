from casts import Story, book, series
from hypothesis import given, settings
from hypothesis import strategies as st

from talegraph.cast import find_cast
from talegraph.records.analysis import Analysis
from talegraph.records.cast import Correction
from talegraph.story.renaming import renamed

TEXT = """Anna Reed lived by the harbour. Anna helped Tom. The old pilot watched Clara. ¶
    "Is the boat late?" ¶ "It is, and I am cold." ¶ "So am I." ¶ Tom went home."""


def test_merge():
    story = Story(TEXT, Correction("merge", ("Anna", "Clara")))
    assert story.aliases()["Anna Reed"] == {"Anna Reed", "Anna", "Clara"}
    assert dict(story.by_id["anna-reed"].reasons)["Clara"] == "a correction"


def test_after_a_merge_a_title_decides_the_gender():
    story = Story("Sam rowed, and he sang. Mrs. Vane slept.", Correction("merge", ("Sam", "Mrs. Vane")))
    assert [character.pronouns for character in story.cast.characters] == ["she"]


def test_split():
    assert Story(TEXT, Correction("split", ("Anna",))).names == {"Anna Reed", "Anna", "Tom", "Clara"}


def test_drop():
    story = Story(TEXT, Correction("drop", ("Anna",)))
    assert Story(TEXT).names - story.names == {"Anna Reed"}
    assert story.who("Anna Reed") is None


def test_add():
    assert Story(TEXT, Correction("add", ("the old pilot",))).who("pilot") == "the old pilot"


UNNAMED = """Clara woke Tom. Tom stopped a tall woman on the quay. The tall woman frowned at him. ¶
    "Is it late?" she asked. ¶ "Very," said Tom. ¶ The woman walked on."""


def test_someone_without_a_name_can_be_corrected():
    (name,) = Story(UNNAMED).names - {"Tom", "Clara"}
    analysis = Analysis(*book(UNNAMED), Story(UNNAMED).cast, (), ())
    [named] = renamed([analysis], [Correction("rename", (name, "Inga"))])
    assert Story(UNNAMED, cast=named.cast).who("woman frowned") == "Inga"
    assert Story(UNNAMED, Correction("merge", ("Clara", name))).names == {"Tom", "Clara"}
    assert Story(UNNAMED, Correction("drop", (name,))).names == {"Tom", "Clara"}
    position = book(UNNAMED)[0].text.index("Very")
    assert Story(UNNAMED, Correction("speaker", (name,), position)).quote("Very").speaker.endswith("woman")


def test_a_dropped_character_does_not_come_back_without_a_name():
    text = 'Tom met Clara. She waved her hat. ¶ "Hello," she said. ¶ Clara laughed, and she went home.'
    assert Story(text, Correction("drop", ("Clara",))).names == {"Tom"}


def test_what_a_dropped_character_says_goes_to_nobody():
    text = 'Tom met Clara and Ivo. ¶ "Is it late?" asked Tom. ¶ "Very," said Ivo. ¶ "Then run," said Tom.'
    assert Story(text, Correction("drop", ("Ivo",))).speakers() == ["Tom", None, "Tom"]


def test_a_speaker_settles_the_turns_and_pronouns_around_it():
    text = 'Tom and Clara waited. ¶ "Is the boat late?" ¶ "It is, and I am cold." ¶ "So am I."'
    position = book(text)[0].text.index("Is the boat")
    for name in ("Tom", "Clara"):
        story = Story(text, Correction("speaker", (name,), position))
        assert story.speakers()[::2] == [name, name]
        assert story.who('I."') == name


def test_in_a_series_a_speaker_is_set_in_one_book():
    text = 'Tom met Clara. "Hello," said Tom.'
    books = series(text, text, corrections=[Correction("speaker", ("Clara",), text.index("Hello"), "1.txt")])
    assert [story.speakers() for story in books] == [["Tom"], ["Clara"]]


def test_a_correction_about_nobody_does_nothing():
    assert (
        Story(TEXT, Correction("merge", ("Zed", "Quentin")), Correction("add", ("Zed",))).cast
        == Story(TEXT).cast
    )


NAMES = st.lists(
    st.sampled_from(["Anna", "Anna Reed", "Tom", "Clara", "the old pilot", "boat", "Zed", "the", "I"]),
    min_size=1,
    max_size=3,
)
ACTIONS = st.sampled_from(["merge", "split", "rename", "drop", "add", "speaker"])
PIECES = [*"Anna Tom Mr. Mrs. Reed de the I he she they said called Dear , . ? \" ' -- ¶ and married".split()]


def check_is_whole(cast, size):
    ids = [character.id for character in cast.characters]
    assert len(ids) == len(set(ids))
    assert all(0 <= r.start_token <= r.head_token < r.end_token <= size for r in cast.references)
    assert {id for reference in cast.references for id in reference.characters} <= set(ids)
    assert {id for quote in cast.quotes for id in (quote.speaker, *quote.addressees)} <= {None, *ids}


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.builds(Correction, ACTIONS, NAMES.map(tuple), st.integers(0, 200)), max_size=6))
def test_any_corrections_leave_a_whole_cast(corrections):
    document, reading = book(TEXT)
    check_is_whole(find_cast(document, reading, corrections), len(reading.tokens))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=25))
def test_any_text_gives_a_whole_cast(words):
    document, reading = book(" ".join(words))
    check_is_whole(find_cast(document, reading), len(reading.tokens))
