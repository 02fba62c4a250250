import json
import re
import shutil

import pytest
from chat_server import chat_server, completion, failure, hang
from libraries import library_of, run

import talegraph
from talegraph.models.chat import ChatModel

pytest.importorskip("openai")

CHOICE = "--kind", "plot", "--budget", "9000", "--context", "1000"
UNSURE = completion({"answers": [[number, "unsure", 1] for number in range(1, 50)]})


@pytest.fixture(scope="module")
def stories(tmp_path_factory, example):
    """Each needs a request of its own, and the first several."""
    tale = "Martha loved {0}. {0} rescued Martha from the river. In June {0} married Martha."
    texts = {f"{name}.txt": tale.format(name) for name in ("Peter", "Simon", "Thomas", "Walter")}
    return library_of(tmp_path_factory.mktemp("stories"), {"Ferry.txt": example.read_text("utf-8")} | texts)


@pytest.fixture
def library(stories, tmp_path):
    return talegraph.open(shutil.copy(stories.path, tmp_path))


def review(library, server, *more):
    return run("review", library.path, *CHOICE, "--llm", server.url, "--model", "tiny", *more)


def prompts(server):
    return [request.body["messages"][1]["content"] for request in server.requests]


def asked_in(prompts):
    """Each question as often as it was sent. A run that is taken up may pack what is left otherwise."""
    lists = (prompt.partition("Questions, with their passages")[2] for prompt in prompts)
    return sorted(question for each in lists for question in re.findall(r"\d+: (.+\?)", each))


@pytest.fixture(scope="module")
def whole(stories, tmp_path_factory):
    """The prompts and the corrections of a run that nothing disturbs."""
    library = talegraph.open(shutil.copy(stories.path, tmp_path_factory.mktemp("whole")))
    with chat_server(UNSURE) as server:
        assert review(library, server).exit_code == 0
    assert len(server.requests) > 3 and len(asked_in(prompts(server))) == len(saved(library))
    return prompts(server), saved(library)


def saved(library):
    return sorted(each.summary for each in library.corrections(by="tiny"))


def test_a_dry_run_says_what_a_run_sends(library, monkeypatch):
    monkeypatch.setenv("TALEGRAPH_API_KEY", "sk-quite-secret")
    before = library.revision()  # the questions may be kept, as any index is
    with chat_server(UNSURE) as server:
        dry = review(library, server, "--dry-run")
        assert server.requests == [] and library.revision() == before
        wet = review(library, server)
    assert "unfinished" not in wet.stderr
    size = sum(len(message["content"]) for each in server.requests for message in each.body["messages"])
    assert f"Would send {size:,} characters" in dry.stderr and f"Sending {size:,} characters" in wet.stderr
    assert b"quite-secret" not in library.path.read_bytes() and "quite-secret" not in wet.stdout + wet.stderr


def test_a_reply_can_only_choose_among_the_answers(library):
    question = library.review(kinds=["plot"], budget=9000)[0]
    rows = [[1, "drop Margaret", 1], [1, "no", 99], [7, "no", 1], [1, "no", 1]]
    with chat_server(completion({"answers": rows, "corrections": [{"action": "drop"}]})) as server:
        result = json.loads(review(library, server, "-n", 1, "--json").stdout)
    [made] = (each.correction for each in library.corrections())
    assert (made.action, made.by) == (question.effects[1].action, "tiny")
    assert (len(result["report"]["dropped"]), result["tokens_used"]) == (2, 100)


@pytest.mark.parametrize(("act", "message"), [(failure(429), "limiting requests"), (hang, "did not answer")])
def test_a_run_that_breaks_off_loses_nothing_and_pays_for_nothing_twice(library, whole, act, message):
    with chat_server(UNSURE, act) as server:
        result = review(library, server, "--timeout", 2)
    assert result.exit_code == 1 and message in result.stderr and "same command" in result.stderr
    assert 0 < len(saved(library)) < len(whole[1])
    with chat_server(UNSURE) as server:
        assert review(library, server).exit_code == 0
    assert (asked_in(prompts(server)), saved(library)) == (asked_in(whole[0][1:]), whole[1])


def test_replies_outlive_an_interruption(library, whole):
    def interrupt(description, done):
        if done:
            raise KeyboardInterrupt

    with chat_server(UNSURE) as server:
        with pytest.raises(KeyboardInterrupt):
            impatient = talegraph.open(library.path, progress=interrupt)
            impatient.review_with(ChatModel(server.url, "tiny"), kinds=["plot"], budget=9000, context=1000)
        review(library, server)
    assert (asked_in(prompts(server)), saved(library)) == (asked_in(whole[0]), whole[1])


def test_useless_replies_leave_their_questions_open(library, whole):
    asked = {question.id for question in library.review(kinds=["plot"], budget=9000)}
    useless = completion(None, refusal="Too violent"), completion('{"answers": [[1,', "length")
    with chat_server(UNSURE, *useless, completion({"answers": 5}), UNSURE) as server:
        result = review(library, server)
    assert result.exit_code == 1 and prompts(server) == whole[0]
    assert all(words in result.stderr for words in ("Too violent", "cut short", "not of the form"))
    still_open = asked & {question.id for question in library.review(kinds=["plot"], budget=9000, by="tiny")}
    assert still_open and len(still_open) + len(saved(library)) == len(asked)


def test_a_model_that_never_answers_is_soon_given_up(library):
    with chat_server(completion("Hello!")) as server:
        result = review(library, server)
        assert "Taking up" not in review(library, server, "--dry-run").stderr
    assert len(server.requests) == 3 and "none of the first 3" in result.stderr and saved(library) == []


@pytest.mark.parametrize("more", [["--model", "Person"], ["--by", "person"], ["-o", "questions.jsonl"]])
def test_a_model_answers_only_in_its_own_name(library, more):
    with chat_server(UNSURE) as server:
        assert review(library, server, *more).exit_code
    assert server.requests == []
