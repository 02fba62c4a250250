import json

import pytest
from libraries import library_of, run
from markdown_it import MarkdownIt

from talegraph.exports.texts.bible import plain_text

STORY = """Chapter 1

Ben Ash sat in the kitchen at Saltmere. "Where is Ada?" said Ben.

Chapter 2

Ada Reed came in. Ada was a clever sailor. She shook her green braids and wrote <script>x</script> on \
[the wall](http://example.com). "Here I am," said Ada.

Chapter 3

Ada married Ben in June. Ada kissed Ben and laughed.
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("bible"), {"story.txt": STORY})


def test_a_profile_is_an_entry_of_the_bible(library):
    ada = library.profile("Ada")
    described = {each.phrase: each for each in ada.descriptions}
    assert described["a clever sailor"].evidence[0].text == "Ada was a clever sailor."
    assert described["green braids"].kind == "looks"
    seen = ada.first_mention, ada.first_appearance, ada.last_appearance
    assert [citation.chapter for citation in seen] == [1, 2, 3]
    assert [scene.chapter for scene in ada.scenes] == [2, 3]
    assert (ada.plot, ada.ties) == (tuple(library.plot("Ada")), tuple(library.ties("Ada")))


def test_the_command_shows_phrases_with_their_sentences(library):
    shown = run("profile", library.path, "Ada").stdout
    assert "  a clever sailor\n      Ada was a clever sailor. (Chapter 2)" in shown
    assert "Present in 2 scenes, in chapters 2-3" in shown
    assert json.loads(run("profile", library.path, "Ada", "--json").stdout)["first_mention"]["chapter"] == 1


def rendered(markdown):
    """The kinds of markup that a viewer would find, and the text that it would show."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    tokens = [token for block in blocks for token in block.children or [block]]
    return {token.type.removesuffix("_open").removesuffix("_close") for token in tokens}, "".join(
        token.content for token in tokens
    )


def test_the_bible_has_characters_places_and_scenes_and_replaces_itself(library, tmp_path):
    for _ in range(2):
        assert run("export", library.path, "-o", tmp_path / "bible.md").exit_code == 0
    markdown = (tmp_path / "bible.md").read_text("utf-8")
    for line in "### Ada Reed", "## Places", "### Chapter 2", "  - Spoken of: Ada Reed":
        assert line in markdown.splitlines()
    kinds, shown = rendered(markdown.partition("\n")[2])
    assert kinds <= {"heading", "paragraph", "bullet_list", "list_item", "text", "strong", "em"}
    assert "green braids and wrote <script>x</script> on [the wall](http://example.com)." in shown


@pytest.mark.parametrize(
    "text",
    [
        "# a",
        "1. a",
        "2) a",
        "- a",
        "+ a",
        "> a",
        "---",
        "===",
        "`a`",
        "*a* _b_",
        "~~a~~",
        "&amp;",
        "![a](b)",
        "a\\",
    ],
)
def test_the_books_text_stays_text(text):
    assert rendered(plain_text(text)) == ({"paragraph", "text"}, text)


def test_a_file_of_the_users_is_not_replaced(library, tmp_path):
    (tmp_path / "notes.md").write_text("# My notes\n")
    assert run("export", library.path, "-o", tmp_path / "notes.md").exit_code != 0
    assert (tmp_path / "notes.md").read_text() == "# My notes\n"


def test_someone_who_is_only_spoken_of_gets_one_line(library, tmp_path):
    library.export(tmp_path / "bible.md", chapters=(1, 1))
    markdown = (tmp_path / "bible.md").read_text("utf-8")
    assert "### Ben Ash" in markdown and "### Only mentioned\n\n- **Ada**: " in markdown
