import json
import shutil

import pytest
from libraries import library_of, run

import talegraph
from talegraph import Correction
from talegraph.errors import UnknownNameError
from talegraph.records.story.scenes import Scene
from talegraph.sources.formats.plain import parse_text
from talegraph.story.scenes.places import PlaceName, join_aliases

TALK = """"Is Martin coming?" said Nora.

"Martin is in London," said Owen. He poured the tea and sat down by the fire.

"He never writes," said Nora. She put down her cup and looked at Owen.

"He is busy," said Owen.

"So am I," said Nora, and she laughed.

"You are always busy," said Owen. He smiled at her and cut the bread.

"Martin could write a line," said Nora.

"He could," said Owen, and he passed her the butter."""

OFFICE = """The next morning Martin Vale walked into the library at Thornby Hall, where Mrs. Pike was \
dusting the shelves. He had come down from London by the early train, and he had eaten no breakfast. \
Mrs. Pike turned round on her ladder and frowned at him.

"You are late," said Mrs. Pike.

"The train was late," said Martin. He took off his coat and sat down.

"Nora has been asking for you," said Mrs. Pike.

"Let her ask," said Martin. "I was never happy at Thornby."

"You were born at Thornby Hall," said Mrs. Pike, and she climbed down."""

STORY = f"""Chapter 1

Nora Vale and Owen Reed sat in the kitchen at Saltmere. It was a wet night in Saltmere, and Nora was cross.

{TALK}

{OFFICE}

Chapter 2

Nora walked along the beach and threw stones at the sea.

* * *

Owen mended the nets and sang to himself.
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("scenes"), {"story.txt": STORY})


def test_scenes_start_at_chapters_breaks_and_changes_of_time(library):
    found = [(scene.chapter, scene.opening.split()[0], scene.reason) for scene in library.scenes()]
    assert [each[:2] for each in found] == [(1, "Nora"), (1, "The"), (2, "Nora"), (2, "Owen")]
    assert [reason for *_, reason in found[2:]] == ["chapter", "break"]
    assert 0 < library.scenes()[1].confidence < 1


def test_every_paragraph_is_in_one_scene(library):
    analysis = library.analysis()
    for start, end in analysis.document.paragraphs:
        assert sum(scene.start <= start and end <= scene.end for scene in analysis.scenes) == 1


def test_who_is_present_and_who_is_only_spoken_of(library):
    kitchen, office, *_ = library.scenes()
    assert (set(kitchen.characters), kitchen.mentioned) == ({"Nora Vale", "Owen Reed"}, ("Martin Vale",))
    assert (set(office.characters), office.mentioned) == ({"Martin Vale", "Mrs. Pike"}, ("Nora Vale",))
    assert [scene.number for scene in library.scenes("Nora")] == [0, 2]
    assert [scene.number for scene in library.scenes("Nora", "Owen")] == [0]


def test_places_have_aliases_people_and_chapters(library):
    places = {place.name: place for place in library.places()}
    assert {"Saltmere", "London", "Thornby Hall"} <= places.keys()
    assert not {"Martin", "Nora Vale"} & places.keys()
    [hall] = library.places("thornby")
    assert (hall.aliases, hall.mentions, hall.chapters) == (("Thornby Hall", "Thornby"), 3, (1,))
    assert set(hall.characters) == {"Martin Vale", "Mrs. Pike"}
    assert places["London"].scenes == ()
    assert [scene.number for scene in library.scenes(place="Thornby")] == [1]
    with pytest.raises(UnknownNameError, match="did you mean Saltmere"):
        library.places("Saltmeer")


def test_the_commands_list_them(library):
    assert "Spoken of: Martin Vale" in run("scenes", library.path).stdout
    assert "Mrs. Pike" in run("places", library.path, "Thornby").stdout
    assert "London" in run("places", library.path).stdout
    assert len(json.loads(run("scenes", library.path, "--chapters", "2", "--json").stdout)) == 2
    assert "the last chapter is 2" in run("scenes", library.path, "--chapters", "7").stderr


def test_a_correction_reaches_the_scenes(tmp_path):
    library = library_of(tmp_path, {"story.txt": STORY})
    assert "Owen Reed" in library.scenes()[0].characters
    library.drop("Owen")
    present = talegraph.open(library.path).scenes()[0].characters
    assert "Nora Vale" in present and "Owen Reed" not in present


@pytest.mark.parametrize(
    ("names", "groups"),
    [
        ("thornby, thornby hall, hall", ["thornby hall, thornby, hall"]),
        ("oxford, oxford street, america, south america", None),
        ("kelly, kelly hall, kelly lodge", None),
    ],
)
def test_which_names_of_places_are_one(names, groups):
    found = join_aliases([PlaceName(name, {}, [0, 1]) for name in names.split(", ")])
    assert [", ".join(name.key for name in group) for group in found] == (groups or names.split(", "))


FIRST = "Nora walked along the beach and threw stones at the sea."
SECOND = "Owen mended the nets and sang to himself."


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("a.txt", f"{FIRST}\n\n{FIRST}\n\n{mark}\n\n{SECOND}\n") for mark in ("***", "#", "⁂", "oOo", "")),
        ("a.txt", f"{FIRST}\r\n\r\n{FIRST}\r\n\r\n~\r\n\r\n{SECOND}\r\n"),
        ("a.md", f"{FIRST}\n\n{FIRST}\n\n---\n\n{SECOND}\n"),
        ("a.html", f"<html><body><p>{FIRST}</p><p>{FIRST}</p><hr><p>{SECOND}</p></body></html>"),
    ],
)
def test_a_break_however_it_is_marked(tmp_path, name, text):
    scenes = library_of(tmp_path, {name: text}).scenes()
    [after] = [scene for scene in scenes if scene.reason == "break"]
    assert after.opening.removeprefix("oOo ") == SECOND


def test_extra_space_in_wrapped_text_is_no_break():
    from talegraph.reader import read
    from talegraph.story.groundwork import Groundwork
    from talegraph.story.scenes.breaks import marked_breaks

    wrapped = FIRST.replace(" and", "\nand")
    document = parse_text(f"{wrapped}\n\n{wrapped}\n\n\n{wrapped}\n\n{wrapped}\n", id="a.txt")
    assert marked_breaks(Groundwork(document, read(document), ())) == {0: "opening"}


def test_the_narrator_of_each_scene(tmp_path):
    told = 'I walked to the pier, and I found Owen there. I waved. "Hello, Nora," he said to me. I sat down.'
    library = library_of(tmp_path, {"a.txt": f"{told}\n\n* * *\n\nOwen mended the nets.\n"})
    [narrator] = [member.name for member in library.cast() if member.narrator]
    assert [scene.narrator for scene in library.scenes()] == [narrator, narrator]
    assert narrator not in library.scenes()[1].characters


def test_a_screenplay_has_the_scenes_and_places_of_its_headings(tmp_path):
    script = (
        "INT. NORA'S KITCHEN - NIGHT\n\nNora waits.\n\nNORA\nWhere is the boat?\n\nOWEN\nAt sea.\n\n"
        "EXT. PIER - DAY\n\nOwen coils a rope.\n\nOWEN\nThere she is.\n"
    )
    scenes = library_of(tmp_path, {"a.fountain": script}).scenes()
    assert [(scene.place, len(scene.characters)) for scene in scenes] == [("Nora's Kitchen", 2), ("Pier", 1)]


def test_a_text_without_people_or_places(tmp_path):
    analysis = library_of(tmp_path, {"a.txt": "It rained."}).analysis()
    assert (analysis.scenes, analysis.places) == (
        (Scene(None, 0, 10, (), (), None, None, 1.0, "opening"),),
        (),
    )


@pytest.fixture
def own(library, tmp_path):
    return talegraph.open(shutil.copy(library.path, tmp_path))


def fix(library, *words, command="fix"):
    printed = run(command, library.path, *words)
    assert printed.exit_code == 0, printed.stderr
    return talegraph.open(library.path)


def test_a_boundary_is_moved_and_the_move_is_undone(own):
    before = own.scenes()
    fix(own, "scene", "next morning", command="reject")
    kitchen, office, *_ = fix(own, "scene", "You are late").scenes()
    assert (office.opening[:13], office.reason, office.confidence) == ('"You are late', "a correction", 1)
    assert STORY[: kitchen.end].endswith("frowned at him.") and "Mrs. Pike" in kitchen.characters
    own.take_back(by="person")
    assert own.scenes() == before


def test_who_is_there_is_corrected_and_follows_a_rename(own):
    fix(own, "present", "poured the tea", "Martin", "Mrs. Pike")
    fix(own, "present", "passed her the butter", "Owen", command="reject").rename("Owen", "Oswald")
    kitchen = own.scenes()[0]
    assert (kitchen.characters, kitchen.mentioned) == (("Nora Vale", "Martin Vale", "Mrs. Pike"), ("Oswald",))
    assert not any(each.lapsed for each in own.corrections())


def test_a_scene_is_set_in_a_known_place_a_new_one_or_none(own):
    fix(own, "setting", "threw stones", "saltmere")
    fix(own, "setting", "mended the nets", "Gull Quay")
    fix(own, "setting", "poured the tea", "the library")
    scenes = fix(own, "setting", "You are late", command="reject").scenes()
    assert [scene.place for scene in scenes] == ["the library", None, "Saltmere", "Gull Quay"]
    assert own.places("the library")[0].mentions == 0  # the text has it only in another scene
    assert fix(own, "setting", "You are late", "library").places("the library")[0].mentions == 1


def test_places_are_renamed_merged_split_and_dropped(own):
    mentions = {place.name: place.mentions for place in own.places()}
    fix(own, "split-place", "Thornby")
    fix(own, "place", "thornby hall", "The Manor")
    fix(own, "place", "London", "Saltmere")
    named = {place.name: place.mentions for place in own.places() if place.named}
    assert named == {"Saltmere": mentions["Saltmere"] + mentions["London"], "The Manor": 2, "Thornby": 1}
    fix(own, "setting", "You are late", "The Manor")
    fix(own, "place", "The Manor", command="reject")
    assert own.scenes()[1].place is None and "The Manor" not in {place.name for place in own.places()}
    assert [bool(each.lapsed) for each in own.corrections()] == [False, True, False, True, False]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["reject", "scene", "poured the tea"], "no scene starts in the paragraph"),
        (["reject", "scene", "threw stones"], "with each chapter"),
        (["reject", "place", "Saltmeer"], "did you mean Saltmere"),
        (["fix", "split-place", "London"], "nothing to split"),
        (["fix", "setting", "poured the tea", "?"], "needs a letter"),
    ],
)
def test_a_correction_that_cannot_be_is_refused(own, words, message):
    assert message in run(words[0], own.path, *words[1:]).stderr
    assert own.corrections() == []


def test_corrections_outlast_an_edit_and_give_an_opening_no_later_name(tmp_path):
    library = library_of(tmp_path, {"story.txt": STORY.replace("the beach", "Gull Beach")})
    library.correct(Correction("setting", ("Gull Beach",), STORY.index("poured")))
    assert "Gull Beach" not in {scene.place for scene in library.until(1).scenes()}
    edited = library_of(tmp_path, {"story.txt": STORY.replace("Nora Vale and", "It rained. Nora Vale and")})
    assert edited.scenes()[0].place == "Gull Beach"
