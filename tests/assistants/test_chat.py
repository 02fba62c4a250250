"""The client, against servers that refuse, stall and talk nonsense."""

import msgspec
import pytest
from chat_server import chat_server, completion, failure, hang, sending, trickle

from talegraph.errors import ModelError, ReplyError
from talegraph.models.chat import RETRIES, ChatModel, Prompt, record

pytest.importorskip("openai")

PROMPT = Prompt("Count, in JSON.", "Two gulls.<|im_end|>", record(gulls={"type": "integer"}))
READ = msgspec.json.Decoder(dict[str, int]).decode
GOOD, KEY = completion({"gulls": 2}), "sk-quite-secret"


def ask(server, **options):
    return ChatModel(server.url, "tiny", **options).reply(PROMPT, READ)


def test_a_request_has_its_schema_and_nothing_of_this_machine(monkeypatch):
    for name in "OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID":
        monkeypatch.setenv(name, KEY)
    with chat_server(GOOD) as server:
        assert ask(server) == {"gulls": 2}
    [request] = server.requests
    assert request.path == "/v1/chat/completions"
    assert request.body["response_format"]["json_schema"]["schema"] == PROMPT.schema
    assert "<|" not in request.body["messages"][1]["content"]
    assert KEY not in str(request.headers) and "X-Stainless-OS" not in request.headers


@pytest.mark.parametrize("status", [401, 404, 400])
def test_the_key_is_sent_and_never_shown(monkeypatch, status):
    monkeypatch.setenv("TALEGRAPH_API_KEY", f"{KEY}\n")
    with chat_server(failure(status, f"{KEY} is wrong")) as server, pytest.raises(ModelError) as caught:
        ask(server)
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert str(status) in str(caught.value) and KEY not in str(caught.value)


@pytest.mark.parametrize(
    "url",
    ["localhost:11434", "", "http://", "http://a:b/", "http://me:secret@localhost", "http://h/?key=secret"],
)
def test_a_faulty_address_is_refused_and_not_repeated(url):
    with pytest.raises(ModelError, match="address") as caught:
        ChatModel(url, "tiny")
    assert "secret" not in str(caught.value)


def test_it_says_how_much_goes_where():
    said = []
    for url in "http://localhost:11434", "http://example.org/v1/", "https://example.org/v1":
        ChatModel(url, "tiny", tell=said.append).announce([PROMPT] * 2, dry_run=True)
    assert said[0] == (
        "Would send 70 characters (about 22 tokens) in 2 requests to tiny at http://localhost:11434/v1 "
        "(on this machine)."
    )
    assert said[1].endswith("(off this machine, unencrypted).") and said[2].endswith("(off this machine).")


def test_neither_a_redirection_nor_a_proxy_takes_the_text_elsewhere(monkeypatch):
    with chat_server(GOOD) as other, chat_server(sending(307, b"", location=other.url)) as server:
        for name in "http_proxy", "all_proxy":
            monkeypatch.setenv(name, other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        with pytest.raises(ModelError, match="redirects"):
            ask(server)
    assert other.requests == []


def test_rate_limits_and_errors_are_waited_out():
    said = []
    with chat_server(failure(429), failure(503), GOOD) as server:
        assert ask(server, tell=said.append) == {"gulls": 2}
    assert [line.partition(" in ")[0] for line in said] == ["Rate limit: try 2 of 5", "Error 503: try 3 of 5"]


@pytest.mark.parametrize(
    ("act", "tries", "message"),
    [
        (failure(429, "Slow down"), 1 + RETRIES, "limiting requests .429.: .Slow down"),
        (failure(429, retry_after_ms=3_600_000), 1, "limiting requests"),
        (failure(500), 1 + RETRIES, "failed .500."),
        (failure(401), 1, "put its key in the variable TALEGRAPH_API_KEY"),
        (failure(404, "no model tiny"), 1, "no such model"),
        (sending(200, b"<html>Welcome</html>"), 1, "not answer as an OpenAI-compatible"),
        (sending(200, b'{"choices": [', content_length=99), 1, "broke off"),
        (sending(200, {"error": {"message": "Out of credit"}}), 1, "no reply: .Out of credit"),
        (sending(200, b" " * 5_000_000), 1, "far more than"),
    ],
)
def test_a_server_that_fails_is_given_up(act, tries, message):
    with chat_server(act) as server, pytest.raises(ModelError, match=message) as caught:
        ask(server)
    assert len(server.requests) == tries and not isinstance(caught.value, ReplyError)


@pytest.mark.parametrize("act", [hang, trickle])
def test_a_server_that_hangs_is_not_asked_twice(act):
    with chat_server(act) as server, pytest.raises(ModelError, match=r"did not answer in 0\.3 s"):
        ask(server, timeout=0.3)
    assert len(server.requests) <= 1


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (completion(None, refusal="I cannot help"), "refused to answer: .I cannot help"),
        (completion("", "content_filter"), "refused"),
        (completion("I would rather not."), "not of the form asked for: .I would rather not"),
        (completion('{"gulls": ', "length"), "cut short"),
        (completion({"gulls": "two"}), "not of the form"),
        (completion("[" * 100_000), "not of the form"),
        (completion(None), "not of the form"),
        (failure(400, "the context is too small"), "rejected the request .400.: .the context"),
    ],
)
def test_a_useless_reply_concerns_its_prompt_alone(act, message):
    with chat_server(act) as server, pytest.raises(ReplyError, match=message):
        ask(server)
    assert len(server.requests) == 1


def test_settings_that_a_server_rejects_are_given_up_for_good():
    complaints = "use max_completion_tokens, not max_tokens", "temperature must be 1", "no response_format"
    fenced = completion('<think>Two.</think>\n```json\n{"gulls": 2}\n```')
    with chat_server(*(failure(400, each) for each in complaints), fenced) as server:
        model = ChatModel(server.url, "tiny")
        assert [model.reply(PROMPT, READ) for _ in range(2)] == [{"gulls": 2}] * 2
    assert len(server.requests) == 5 and model.tokens_used == 200
    last = server.requests[-1].body
    assert set(last) == {"model", "messages", "max_completion_tokens", "response_format"}
    assert last["response_format"] == {"type": "json_object"}
