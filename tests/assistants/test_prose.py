import json

import pytest
from chat_server import chat_server, completion, failure
from libraries import run

pytest.importorskip("openai")

QUESTION = "Who nursed Edwin?"


def saying(*statements):
    return completion({"statements": [{"text": text, "passages": cited} for text, cited in statements]})


def ask(library, server, *arguments):
    return run("ask", library.path, *arguments, "--llm", server.url, "--model", "tiny")


def test_an_answer_cites_passages_that_were_sent(ferry):
    said = saying(("Margaret did [7].", [1, 99]), ("She was a spy.", []), ("He died.", [0]))
    with chat_server(said) as server:
        result = ask(ferry, server, QUESTION, "--json")
        shown = ask(ferry, server, QUESTION).stdout
    answer = json.loads(result.stdout)
    assert answer["answer"] == "Margaret did. [1]" and "2 of the 3 statements" in result.stderr
    system, user = (message["content"] for message in server.requests[0].body["messages"])
    assert f"Sending {len(system + user):,} characters" in result.stderr
    sent = [passage["text"] for passage in json.loads(user)["passages"]]
    assert sent == [" ".join(ferry.text()[p["start"] : p["end"]].split()) for p in answer["passages"]]
    assert any("nursed" in text for text in sent)
    assert shown.startswith("Margaret did. [1] (by tiny)") and "\n[1] " in shown and "[2]" not in shown


def test_a_dry_run_sends_nothing(ferry):
    with chat_server(saying()) as server:
        result = ask(ferry, server, QUESTION, "--dry-run")
    assert (result.exit_code, server.requests) == (0, [])
    assert "Would send" in result.stderr and "nursed" in result.stdout


def test_nothing_after_the_chosen_chapters_is_sent(ferry):
    with chat_server(saying()) as server:
        answer = json.loads(ask(ferry, server, "Who is Margaret?", "--chapters", "1", "--json").stdout)
    assert max(passage["end"] for passage in answer["passages"]) <= ferry.chapters()[0].end
    assert (answer["answer"], answer["reason"]) == (None, "tiny finds no answer in the passages.")


def test_a_batch_outlives_a_refusal_but_not_its_server(ferry, tmp_path):
    (tmp_path / "asked.txt").write_text(f"{QUESTION}\n\n" + f"{QUESTION}\n" * 3)
    with chat_server(completion("No."), saying(("Margaret.", [1])), failure(401)) as server:
        result = ask(ferry, server, "--batch", tmp_path / "asked.txt")
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(each["answer"], each["failed"]) for each in answers] == [
        (None, True),
        (None, False),
        ("Margaret. [1]", False),
    ]
    assert answers[0]["passages"] and result.exit_code == 1 and "refused access" in result.stderr


@pytest.mark.parametrize("options", ["--llm http://localhost:1", "--model tiny", "--dry-run"])
def test_the_options_go_together(ferry, options):
    assert run("ask", ferry.path, QUESTION, *options.split()).exit_code == 2
