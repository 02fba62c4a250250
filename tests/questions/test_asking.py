import gc
import json
import weakref
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from libraries import library_of, run, write_texts

import talegraph
from talegraph.errors import UnknownNameError
from talegraph.questions import Questions
from talegraph.questions.genres import ARTICLES, FICTION
from talegraph.questions.retrieval import cross_encoder
from talegraph.records.cast import Correction
from talegraph.search.index import words
from talegraph.search.index.inverted import InvertedIndex

ANSWERS = {
    "Who kissed Tom?": "Clara",
    "Whom did Clara dance with?": "Tom",
    "Where did Ada live?": "Saltmere",
    "When did Ada repair the ferry?": "April",
    "Who loves Ada?": "Tom Baker",
    "Who scolded Ada?": "Mr. Finch",
    "Whom did Mrs. Finch thank?": "Ada",
    "Who did not kiss Ada?": "Tom Baker",
    "Did Clara kiss Tom?": "yes",
    "Did Tom kiss Ada?": "no",
    "Who kissed Ada?": None,  # denied
    "Who married Clara?": None,  # supposed
    "Did Tom marry Clara?": None,
    "Who kissed Clara?": None,  # the other way round
    "Who scolded Tom Baker?": None,  # it was someone else
    "Whom did Ada scold?": None,  # though she does other things to other people close by
    "Who baked the ferry?": None,
    "Who poisoned the pie?": None,
    "Who thanked Napoleon?": None,
    "What is the boiling point of mercury?": None,
}


@pytest.fixture(params=[ARTICLES, FICTION], ids=lambda genre: genre.name)
def either_genre(request, monkeypatch):
    """A short text can be taken for either, and must be answered alike."""
    monkeypatch.setattr(InvertedIndex, "is_fiction", request.param is FICTION)


def test_answers_from_words_and_events(ferry, either_genre):
    assert {question: ferry.ask(question).answer for question in ANSWERS} == ANSWERS


def test_only_articles_miss_the_models(family, topics):
    assert Questions(family.store).ask("Who ran the bakery?").warnings == ()
    assert "from words and events" in topics.ask("Who founded the town?").warnings[0]


def test_answers_with_the_models(ferry, either_genre, with_models):
    assert {question: ferry.ask(question).answer for question in ANSWERS} == ANSWERS
    assert ferry.ask("Who kissed Tom?").warnings == ()


def test_articles_are_answered_with_the_models(topics, with_models):
    reply = topics.ask("When do beekeepers gather honey?")
    assert (reply.answer, reply.classes[0].name, reply.warnings) == ("August", "bees", ())
    assert topics.ask("Who invented the telephone?").answer is None


def test_articles_can_do_without_the_cross_encoder(topics, with_models, monkeypatch, tmp_path):
    monkeypatch.setenv("TALEGRAPH_RERANKER", str(tmp_path))
    reply = topics.ask("When did Harald found the town?")
    assert reply.answer == "1049" and "without the cross-encoder" in reply.warnings[0]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who is Nell's husband?", "Peter Ash"),  # no sentence has the word
        ("Who is Owen's sister?", "Nell Varley"),  # stated the other way round
        ("Who is Nell's brother?", "Owen Varley"),
        ("Who is Peter's brother?", None),  # the brothers are other people's
        ("Who is Nell's sister?", None),  # she has only a brother
        ("Who is Ruth's husband?", None),  # supposed
        ("Did Peter marry Nell?", "yes"),
        ("Did Peter marry Ruth?", None),
        ("Did Peter marry Nell in London?", None),
        ("Who is Peter's brother's wife?", None),
    ],
)
def test_the_relationships_answer_for_kin(family, question, answer):
    assert family.ask(question).answer == answer


def test_an_answer_that_is_stated_is_surer_than_a_guess(ferry, either_genre):
    stated, guessed = (ferry.ask(f"Who {verb} the ferry in April?") for verb in ("repaired", "sailed"))
    assert stated.confidence > 0.5 and stated.confidence > (guessed.confidence or 0)
    assert ferry.ask("Who kissed Ada?").confidence is None


def test_a_reply_leads_back_to_its_sentence(ferry, ferry_library):
    reply = ferry.ask("Where did Clara dance?")
    passage = reply.passages[0]
    assert ferry_library.store.text("ferry.txt")[passage.start : passage.end] == passage.text
    assert (passage.text, passage.chapter) == ("Clara danced with Tom at the mill.", 2)
    assert reply.events[0].summary == "Clara | dance | with Tom Baker | at the mill"
    assert reply.classes[0].name == "Chapter 2"


def test_a_reply_can_do_without_its_events(ferry):
    whole = ferry.ask("Who repaired the ferry?")
    assert whole.events
    assert ferry.ask("Who repaired the ferry?", events=False) == replace(whole, events=(), clusters=())


def test_it_says_why_there_is_no_answer(ferry):
    assert "negated" in ferry.ask("Who kissed Ada?").reason


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_collection_is_classed_by_folder(topics, method):
    reply = topics.ask("When did Harald found the town?", method=method)
    assert (reply.answer, reply.classes[0].name) == ("1049", "towns")
    assert topics.ask("How many eggs does the queen lay?", method=method).answer.startswith("2,000")


@pytest.mark.parametrize("method", ["default", "paper"])
def test_close_classes_show_what_they_share(topics, method):
    cluster = topics.ask("What attacks the nest?", method=method).clusters[0]
    assert (cluster.objects, cluster.summary) == (("ants", "bees"), "attack nest")


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.sampled_from([*"\"*.?(:'\x00\udc80", *"AND NEAR who what how of is Ada did".split()]), max_size=6
    )
)
def test_any_text_is_a_question(ferry, either_genre, text):
    for method in ("default", "paper"):
        reply = ferry.ask(" ".join(text), method=method)
        assert (reply.answer is None) == (reply.reason is not None)


def test_search_syntax_is_only_words(ferry):
    assert ferry.ask('Who kissed "Tom"* AND NEAR(Tom).').passages[0].text == "Clara kissed Tom."


def test_indexes_follow_the_library(tmp_path):
    library = library_of(tmp_path, {"a.txt": "Martha scolded Peter.", "b.txt": "The mill burned in May."})
    steps = []
    questions = Questions(library.store, progress=lambda step, fraction: steps.append(step))
    assert questions.ask("Who scolded Peter?").answer == "Martha"
    assert "Indexing words and events" in steps
    steps.clear()
    Questions(library.store, progress=lambda step, fraction: steps.append(step)).ask("Who scolded Peter?")
    assert steps == []
    talegraph.build(write_texts(tmp_path / "texts", {"a.txt": "Lucy scolded Peter."}), library.path)
    assert questions.ask("Who scolded Peter?").answer == "Lucy"
    library.remove("a.txt", "b.txt")
    assert questions.ask("Who scolded Peter?").passages == ()
    assert questions.ask("Who scolded Peter?", method="paper").passages == ()
    assert (library.events().events, library.clusters().clusters) == ((), ())


def test_a_correction_redoes_only_the_part_of_the_index_that_rests_on_the_cast(tmp_path, monkeypatch):
    library = library_of(tmp_path, {"a.txt": "Martha scolded Peter.", "b.txt": "Lucy thanked Simon."})
    assert library.ask("Who scolded Peter?").answer == "Martha"
    library.rename("Martha", "Mrs. Hale")
    monkeypatch.delattr(words, "_words_of")
    [event] = library.events(who="Mrs. Hale").events
    assert event.summary == "Mrs. Hale | scold | Peter"
    assert library.ask("Whom did Mrs. Hale scold?").answer == "Peter"


def test_the_router_is_trained_again_only_if_its_examples_change(tmp_path):
    library = library_of(tmp_path, {"a.txt": "Martha scolded Peter.", "b.txt": "Lucy thanked Simon."})

    def trains():
        steps = []
        Questions(library.store, progress=lambda step, _: steps.append(step)).ask("Who?", method="paper")
        return "Training the router" in steps

    assert trains()
    library.correct(Correction("tie", ("Martha", "Peter"), value="friend"))
    assert not trains()
    library.rename("Martha", "Mrs. Hale")
    assert trains()


def test_an_unknown_method_is_refused(ferry):
    with pytest.raises(UnknownNameError, match="default or paper"):
        ferry.ask("Who?", method="magic")


def test_a_batch_gives_one_reply_for_each_line(ferry_library, tmp_path):
    (tmp_path / "asked.txt").write_text(
        "Who kissed Tom?\r\n\r\nWhere did Ada live?\r\n", "utf-16", newline=""
    )
    result = run("ask", ferry_library.path, "--batch", tmp_path / "asked.txt", "--json")
    assert [json.loads(line)["answer"] for line in result.stdout.splitlines()] == ["Clara", None, "Saltmere"]
    assert result.stderr.count("from words and events") == 1


def test_the_command_shows_the_answer_first_and_names_a_missing_file(ferry_library):
    printed = run("ask", ferry_library.path, "Who kissed Tom?").stdout
    assert printed.startswith("Clara\n") and "Clara kissed Tom. (Chapter 1)" in printed
    missing = run("ask", ferry_library.path, "--batch", "nowhere.txt")
    assert run("ask", ferry_library.path, " ").exit_code == 2
    assert missing.exit_code == 1 and "nowhere.txt" in missing.stderr


def test_the_cross_encoder_gives_its_authors_score(with_models):
    question = "How many people live in Berlin?"
    sentence = (
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers."
    )
    scores = [
        cross_encoder.load().score(question, s) for s in (sentence, "Berlin is well known for its museums.")
    ]
    assert scores == pytest.approx([8.6, -4.3], abs=0.4)  # as on its model card


def test_a_novel_needs_one_index_and_its_chapters_still_share_clusters(tmp_path, monkeypatch):
    monkeypatch.setattr(InvertedIndex, "is_fiction", True)
    chapters = (f"Chapter {n}\n\n{who} repaired the ferry.\n\n" for n, who in enumerate(["Ada", "Tom"], 1))
    library = library_of(tmp_path, {"story.txt": "".join(chapters)})
    reply = library.ask("Who repaired the ferry?")
    assert [(each.objects, each.summary) for each in reply.clusters] == [
        (("Chapter 1", "Chapter 2"), "repair ferry")
    ]
    built = " ".join(name for (name,) in library.store.rows("SELECT name FROM derived"))
    assert "terms" in built and not [name for name in ("vectors", "router", "grams") if name in built]


def test_sentences_about_one_person_count_together(tmp_path, monkeypatch):
    monkeypatch.setattr(InvertedIndex, "is_fiction", True)
    once = "Tom rang the bell. Ada rang the bell. Ada and Tom went home."
    often = f"{once} On Monday Ada rang the bell. Ada rang the bell again at noon."
    torn, backed = (
        library_of(tmp_path / name, {"story.txt": text}).ask("Who rang the bell?")
        for name, text in (("once", once), ("often", often))
    )
    assert backed.answer == "Ada" and backed.confidence > (torn.confidence or 0)
    assert "Ada rang" in backed.passages[0].text


def test_a_novels_sentence_is_found_by_a_similar_word(tmp_path, monkeypatch):
    monkeypatch.setattr(InvertedIndex, "is_fiction", True)
    library = library_of(
        tmp_path, {"story.txt": "Ada sat in the garden. Tom sat in prison. Clara sat in bed."}
    )
    assert library.ask("Who sat in jail?").passages[0].text == "Tom sat in prison."


def test_an_outdated_index_is_freed_without_a_collection(tmp_path, either_genre):
    library = library_of(tmp_path, {"a.txt": "Martha scolded Peter."})
    library.ask("Who scolded Peter?")
    outdated = weakref.ref(library._questions._catalogue.index)
    library.rename("Martha", "Mrs. Hale")
    gc.disable()
    try:
        library.ask("Who scolded Peter?")
        assert outdated() is None
    finally:
        gc.enable()
