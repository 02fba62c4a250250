import pytest
from casts import Story, series

WEATHER = "The rain fell on the roofs all night and the gutters ran over. " * 10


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
    assert Story("Ezekiel, who called Tilda, sold bread. Ezekiel called Rufus.").names == {
        "Ezekiel",
        "Tilda",
        "Rufus",
    }


def test_a_woman_keeps_her_identity_when_she_marries():
    story = Story("Miss Clara Holt taught music. In June she married Mr. Vane. Mrs. Vane gave up her pupils.")
    assert story.who("Mrs. Vane") == story.who("Clara Holt") != story.who("Mr. Vane")


def test_a_man_marries_the_woman_whose_name_gives_way_and_not_the_rumoured_one():
    rumour = "They said that Miss Orde would marry Mr. Vane. " * 3
    courtship = "Mr. Vane wrote to Miss Keel. The post was slow that year. " * 9
    after = f"Mrs. Vane poured the tea. {WEATHER} ¶ Miss Orde fed her hens. {WEATHER} ¶ " * 9
    story = Story(f"{rumour} ¶ {'Miss Orde sewed. ' * 20} ¶ {WEATHER} ¶ {courtship} ¶ {after}")
    assert story.who("Mrs. Vane") == story.who("Miss Keel") != story.who("Miss Orde")


def test_a_wife_is_known_by_her_husbands_name():
    story = Story("""Charles Reed kept bees. Charles and Mary lived by the mill. Mary helped Charles. Charles
        thanked Mary. The vicar called on Mrs. Charles Reed. Mary gave him tea.""")
    assert story.who("Mrs. Charles") == story.who("Mary") != story.who("Charles Reed")


def test_a_shared_first_name_goes_to_whoever_is_in_the_scene():
    story = Story(f"""Thomas Reed drove the van. Thomas whistled. ¶ {WEATHER * 4} ¶
        Thomas Ingle opened the shop. Thomas swept the floor.""")
    assert (story.who("Thomas whistled"), story.who("Thomas swept")) == ("Thomas Reed", "Thomas Ingle")


def test_a_close_decision_is_offered_as_a_doubt():
    story = Story("Hugh Imrie kept bees. Dr. Imrie sold the honey. Hugh Imrie slept.")
    assert [(doubt.action, doubt.names) for doubt in story.cast.doubts] == [("split", ("Dr. Imrie",))]


def test_a_given_name_and_a_titled_one_that_take_turns_are_offered_as_a_merge():
    scene = f"Mr. Vane came in from the yard. It was dark. The fire was out. Henry sat down. ¶ {WEATHER} ¶ "
    doubts = Story(scene * 26).cast.doubts
    assert [(doubt.action, set(doubt.names)) for doubt in doubts] == [("merge", {"Henry", "Mr. Vane"})]
    assert not Story(f"{scene} Henry thanked Mr. Vane. " * 26).cast.doubts


def test_of_two_full_names_the_rarer_has_the_reason():
    story = Story("M. J. Ellery signed the note. Margaret Ellery sealed it. Margaret Ellery posted it.")
    assert story.by_id["margaret-ellery"].reasons == (("M. J. Ellery", "an initial of the given name"),)
    assert [doubt.names for doubt in story.cast.doubts] == [("M. J. Ellery",)]


def test_a_series_has_one_cast():
    first, second = series(
        "Hugh Imrie kept bees. Hugh thanked Nora.", "Mr. Imrie moved house. Peter helped Mr. Imrie."
    )
    assert set(first.by_id) == {"hugh-imrie", "nora"}
    assert set(second.by_id) == {"hugh-imrie", "peter"}
