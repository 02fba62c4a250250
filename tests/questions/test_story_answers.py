"""The plot and the ties are written out here, so that these tests do not depend on the fitted models."""

from dataclasses import replace

import pytest
from libraries import library_of, run, save_analyses

from talegraph.questions import Questions
from talegraph.questions.story.facts import telling_name
from talegraph.records.cast import Character
from talegraph.records.story.plot import PlotEvent
from talegraph.records.story.ties import Bond, Ground
from talegraph.search.index.inverted import InvertedIndex

STORY = """Nell Varley kept the inn, and Owen Varley mended the nets. Ruth Gale smiled at Simon Gale.
Peter Ash met Martha Varley and Jonas Pike at the fair. Lucy Dane sang to Hugh Dane.

Peter knelt before Nell in the orchard. Jonas offered Nell a ring. Nell and Peter left the church together.
Owen and Ruth shared one roof for forty years. Martha rocked Nell in her cradle.
Lucy had rocked Ruth when no one else would. Nell and Owen had one nursery.

Jonas fired, and Simon fell. Owen pulled Peter from the weir. Hugh blacked the boots for Peter.
Lucy looked long at Owen.
"""
PLOT = [
    ("propose", "Peter", "Nell", 0.95, "Peter knelt"),
    ("propose", "Jonas", "Nell", 0.9, "Jonas offered"),
    ("marry", "Nell", "Peter", 0.95, "Nell and Peter left"),
    ("marry", "Martha", "Simon", 0.9, "Ruth Gale smiled"),
    ("kill", "Jonas", "Simon", 0.9, "Jonas fired"),
    ("rescue", "Owen", "Peter", 0.9, "Owen pulled"),
    ("love", "Lucy", "Owen", 0.6, "Lucy looked"),
]
TIES = [
    ("spouse", "Owen", "Ruth", "husband", "wife", "Owen and Ruth"),
    ("parent", "Martha", "Nell", "mother", "daughter", "Martha rocked"),
    ("parent", "Lucy", "Ruth", "stepmother", "stepdaughter", "Lucy had"),
    ("sibling", "Nell", "Owen", "sister", "brother", "Nell and Owen"),
    ("servant", "Hugh", "Peter", "valet", "master", "Hugh blacked"),
]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("story")
    analysis = library_of(folder, {"story.txt": STORY}).analysis()
    ids = {character.name.split()[0]: character.id for character in analysis.cast.characters}
    genders = {ids[name]: "she" for name in ("Nell", "Ruth", "Martha", "Lucy")}
    characters = tuple(
        replace(each, pronouns=genders.get(each.id, "he")) for each in analysis.cast.characters
    )

    def place(opening):
        start = analysis.document.text.index(opening)
        return None, start, analysis.document.text.index(".", start) + 1

    plot = tuple(PlotEvent(kind, ids[a], ids[b], sure, 0.5, *place(at)) for kind, a, b, sure, at in PLOT)
    ties = tuple(
        Bond(ids[a], ids[b], kind, role, back, "family", "stated", "faint", 0.95, (Ground(*place(at)),))
        for kind, a, b, role, back, at in TIES
    )
    told = replace(analysis, cast=replace(analysis.cast, characters=characters), plot=plot, ties=ties)
    return save_analyses(folder / "told.tale", [told])


@pytest.fixture
def story(store, monkeypatch):
    monkeypatch.setattr(InvertedIndex, "is_fiction", True)
    return Questions(store)


ANSWERS = {
    "Whom does Peter marry?": "Nell Varley",
    "Who married Ruth?": "Owen Varley",  # from a tie
    "To whom is Nell married in the end?": "Peter Ash",
    "Whom did Martha marry?": "Simon Gale",
    "who did nell marry": "Peter Ash",
    "Who killed Simon?": "Jonas Pike",
    "Who was killed by Jonas?": "Simon Gale",
    "By whom was Peter rescued?": "Owen Varley",
    "Whom did Jonas propose to?": "Nell Varley",
    "Who proposed to Nell?": "Peter Ash and Jonas Pike",
    "Who saved Peter from the weir?": "Owen Varley",
    "Who is Nell's mother?": "Martha Varley",
    "Who is the brother of Nell?": "Owen Varley",
    "Whose daughter is Nell?": "Martha Varley",
    "Who is Ruth's stepmother?": "Lucy Dane",
    "Who is Peter's servant?": "Hugh Dane",
    "Whom does Hugh work for?": "Peter Ash",
    "Does Simon die?": "yes",
    "Was Simon murdered by Jonas?": "yes",
    "Is Martha Nell's mother?": "yes",
    "Is Lucy Nell's mother?": "no",
    "Did Hugh kill Simon?": "no",
    "Did Peter marry Ruth?": "no",  # both have other spouses
}
UNANSWERED = [
    "Who killed Jonas?",  # the other way round
    "Who stabbed Simon?",  # the plot does not say how
    "Who killed Simon's horse?",
    "Whom did Peter's sister marry?",
    "Whom did Nell want to marry?",
    "Who did not marry Nell?",
    "Who will marry Nell?",
    "Who saved Peter from the wolves?",
    "Whom did Nell marry after Peter?",
    "Whom does Martha marry in the end?",  # she is widowed
    "Who is Nell's father?",
    "Who is Ruth's mother?",
    "Who is Peter's cook?",
    "Who loves Owen?",  # the plot is not sure
    "Did Jonas marry Nell?",  # she might have married twice
    "Does Hugh die?",  # the plot might have missed it
    "Did Peter marry Nell in London?",
]


def test_the_plot_and_the_ties_answer_what_no_sentence_says(story):
    assert {question: story.ask(question).answer for question in ANSWERS} == ANSWERS


def test_they_answer_only_what_is_asked(story):
    assert {question: story.ask(question).answer for question in UNANSWERED} == dict.fromkeys(UNANSWERED)


def test_each_one_named_has_a_sentence_and_the_least_sure_sets_the_confidence(story):
    reply = story.ask("Who proposed to Nell?", limit=2)
    cited = ["Peter knelt before Nell in the orchard.", "Jonas offered Nell a ring."]
    assert ([passage.text for passage in reply.passages], reply.confidence) == (cited, pytest.approx(0.9))


def test_without_a_sure_answer_the_command_says_so_and_gives_the_passages(story, store):
    printed = run("ask", store.path, "Who loves Owen?").stdout
    assert printed.startswith("No short answer is sure enough") and "Lucy looked long at Owen." in printed


def test_a_wife_who_goes_by_her_husbands_name_is_given_her_own_too():
    husband = Character("mr-hale", "Mr. Hale", ("Hale",))
    wife = Character("mrs-hale", "Mrs. Hale", ("Ruth Hale", "Miss Orr"))
    assert telling_name(wife, husband) == "Mrs. Hale (Miss Orr)"
    assert telling_name(replace(wife, aliases=()), husband) == "Mrs. Hale"
    assert telling_name(wife, Character("ada", "Ada Vane", ())) == "Mrs. Hale"
