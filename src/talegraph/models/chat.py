"""A language model behind an OpenAI-compatible server, asked for replies of a given shape.

Whatever the server sends is untrusted. Only a whole reply that fits the shape comes out of here.
"""

import ipaddress
import json
import math
import os
import re
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec

from talegraph.errors import ModelError, ReplyError, import_extra

Shape = TypeVar("Shape")

KEY_VARIABLE = "TALEGRAPH_API_KEY"
TIMEOUT = 300.0  # seconds for one reply: a local model may have to be loaded, and may run on a CPU
RETRIES = 4  # of a request that met a rate limit, a server's error or a broken connection

_OPENAI = "api.openai.com"
_LONGEST_REPLY = 8192  # tokens, among which many models count their reasoning
_LARGEST_BODY = 1 << 22  # bytes
_CONNECTING = 10.0  # seconds
_CHARACTERS_A_TOKEN = 3.3
_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}
_HEADERS.add("x-stainless-raw-response")  # by which the client knows that it is to stream


@dataclass(frozen=True, slots=True)
class Prompt:
    instructions: str  # ours alone
    material: str  # all that comes from a book or a user
    schema: Mapping[str, Any]  # of the reply, in JSON Schema


def tokens_in(text: str) -> int:
    """An estimate, for English."""
    return math.ceil(len(text) / _CHARACTERS_A_TOKEN)


def record(**fields: Mapping[str, Any]) -> dict[str, Any]:
    """The schema of an object, as strict servers want it: with every field required, and no others."""
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


class _Message(msgspec.Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    total_tokens: int | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice] = []
    usage: _Usage | None = None
    error: Any = None  # gateways send one with the status 200


class ChatModel:
    """Nothing is sent before `reply`. `tell` is given lines for the user, such as that of a retry."""

    def __init__(
        self, url: str, name: str, *, timeout: float | None = None, tell: Callable[[str], None] | None = None
    ) -> None:
        self.url, self.name, self.timeout = base_url(url), name.strip(), timeout or TIMEOUT
        if not self.name:
            raise ModelError("say which of the server's models is meant, with `model=`")
        self.tell = tell or (lambda line: None)
        self.tokens_used = 0  # as the server counts them, if it does
        self._host = urlsplit(self.url).hostname or ""
        self._key = _key_for(self.url)
        self._settings: dict[str, Any] = {"temperature": 0, "max_tokens": _LONGEST_REPLY}
        self._formats = ["json_schema", "json_object"]
        self._trusted: Any = None

    def announce(self, prompts: Sequence[Prompt], *, dry_run: bool = False) -> None:
        """Say how much text goes where."""
        text = "".join(prompt.instructions + prompt.material for prompt in prompts)
        where = "on this machine" if _is_loopback(self._host) else "off this machine"
        if self.url.startswith("http:") and not _is_loopback(self._host):
            where += ", unencrypted"
        self.tell(
            f"{'Would send' if dry_run else 'Sending'} {len(text):,} characters (about "
            f"{tokens_in(text):,} tokens) in {len(prompts):,} request{'s' * (len(prompts) != 1)}"
            f" to {self.name} at {self.url} ({where}{', with your key' if self._key else ''})."
        )

    def reply(self, prompt: Prompt, read: Callable[[str], Shape]) -> Shape:
        """`read` raises `ValueError` for a text of the wrong form.

        A `ReplyError` concerns this prompt alone. After another `ModelError` the next would fail too.
        """
        try:
            completion = msgspec.json.decode(self._post(prompt), type=_Completion)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise self._error("did not answer as an OpenAI-compatible server does") from None
        self.tokens_used += (completion.usage and completion.usage.total_tokens) or 0
        if not completion.choices:
            raise self._error("sent no reply", completion.error)
        message, ending = completion.choices[0].message, completion.choices[0].finish_reason
        if message.refusal or ending == "content_filter":
            raise ReplyError(f"{self.name} refused to answer{self._quoted(message.refusal)}")
        if ending == "length":
            raise ReplyError(f"the reply of {self.name} was cut short; its context may be too small")
        try:
            return read(self._redacted(_unwrapped(message.content or "")))
        except (ValueError, msgspec.DecodeError, RecursionError):
            said = self._quoted(message.content)
            raise ReplyError(f"the reply of {self.name} is not of the form asked for{said}") from None

    def _post(self, prompt: Prompt) -> bytes:
        openai, httpx2 = import_extra("openai", "llm"), import_extra("httpx2", "llm")
        while True:
            try:
                return self._exchange(openai, httpx2, prompt)
            except (CancelledError, TimeoutError, httpx2.TimeoutException, openai.APITimeoutError):
                raise self._error(f"did not answer in {self.timeout:g} s; `timeout=` allows more") from None
            except (openai.APIConnectionError, httpx2.HTTPError) as error:
                raise self._error("cannot be reached, or broke off", error.__cause__ or error) from None
            except openai.APIStatusError as error:
                if error.status_code not in (400, 422) or not self._give_way(str(error.body)):
                    raise self._refusal(error.status_code, error.body) from None

    def _exchange(self, openai: Any, httpx2: Any, prompt: Prompt) -> bytes:
        """A redirection or a proxy would take the text elsewhere than the user was told."""
        sent_at, body = time.monotonic(), bytearray()

        def before_sending(request: Any) -> None:
            """The client would add a description of this machine, and OpenAI's settings whatever the host."""
            nonlocal sent_at
            sent_at = time.monotonic()
            for name in {*request.headers} - _HEADERS:
                del request.headers[name]
            if self._key:
                request.headers["authorization"] = f"Bearer {self._key}"

        self._trusted = self._trusted or httpx2.create_ssl_context()
        connection = httpx2.Client(
            verify=self._trusted,
            follow_redirects=False,
            trust_env=not _is_loopback(self._host),
            event_hooks={"request": [before_sending]},
        )
        client = openai.OpenAI(
            base_url=self.url,
            api_key="unused",
            timeout=httpx2.Timeout(self.timeout, connect=min(_CONNECTING, self.timeout)),
            max_retries=RETRIES,
            on_retry=self._before_retrying,
            http_client=connection,
        )
        with client, client.chat.completions.with_streaming_response.create(**self._body(prompt)) as response:
            for piece in response.iter_bytes():  # a server that sends blanks would never time out
                body += piece
                if time.monotonic() - sent_at > self.timeout:
                    raise TimeoutError
                if len(body) > _LARGEST_BODY:
                    raise self._error("sent far more than a reply can hold")
        return bytes(body)

    def _body(self, prompt: Prompt) -> dict[str, Any]:
        messages = [
            {"role": "system", "content": prompt.instructions},
            {"role": "user", "content": prompt.material.replace("<|", "< |")},  # as in <|im_end|>
        ]
        body = {"model": self.name, "messages": messages, **self._settings}
        if "json_schema" in self._formats:
            schema = {"name": "reply", "strict": True, "schema": prompt.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        elif self._formats:
            body["response_format"] = {"type": "json_object"}
        return body

    def _give_way(self, complaint: str) -> bool:
        """Servers differ in the settings that they take. From now on, do without the one complained of."""
        if named := next((name for name in self._settings if name in complaint), None):
            value = self._settings.pop(named)
            if named == "max_tokens" and "max_completion_tokens" in complaint:
                self._settings["max_completion_tokens"] = value
            return True
        if self._formats and re.search("response_format|schema|json_object", complaint):
            del self._formats[0]
            return True
        return False

    def _before_retrying(self, retry: Any) -> None:
        if retry.reason == "timeout":  # the server may still be at work, and would charge for both
            raise CancelledError
        cause = {None: "No connection", 429: "Rate limit"}.get(
            retry.status_code, f"Error {retry.status_code}"
        )
        self.tell(
            f"{cause}: try {retry.next_attempt} of {retry.max_attempts} in {retry.planned_delay:.0f} s."
        )

    def _refusal(self, status: int, said: object) -> ModelError:
        if status in (401, 403):
            advice = "check the key in" if self._key else "put its key in"
            return self._error(f"refused access ({status}); {advice} the variable {KEY_VARIABLE}")
        if status in (400, 413, 422):
            return ReplyError(f"{self.url} rejected the request ({status}){self._quoted(said)}")
        if 300 <= status < 400:
            return self._error(f"redirects elsewhere ({status}); give the final address")
        causes = {404: "has no such model, or is not the API's address", 429: "is limiting requests"}
        return self._error(f"{causes.get(status, 'failed')} ({status})", said)

    def _error(self, cause: str, said: object = None) -> ModelError:
        return ModelError(f"{self.url} {cause}{self._quoted(said)}")

    def _quoted(self, said: object) -> str:
        """The end of a sentence with the server's own words, which may well repeat the key."""
        while isinstance(said, dict) and (inner := said.get("message") or said.get("error")):
            said = inner
        words = " ".join(self._redacted(str(said or "")).split())
        return f": {json.dumps(words[:200], ensure_ascii=False)}" if words else ""

    def _redacted(self, text: str) -> str:
        """A key of a few letters is a local server's placeholder, and may be a word of the reply."""
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text


def base_url(url: str) -> str:
    """The API's address, from any that a server's manual gives. No message repeats what may be a secret.

    >>> base_url("http://localhost:11434"), base_url("https://example.org/api/v1/chat/completions")
    ('http://localhost:11434/v1', 'https://example.org/api/v1')
    """
    try:
        parts = urlsplit(url.strip())
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or not re.fullmatch("[!-~]+", url.strip()):
        raise ModelError("`llm=` takes the address of a server, such as http://localhost:11434/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ModelError(f"the server's address can hold no password or query: put a key in {KEY_VARIABLE}")
    path = parts.path.rstrip("/").removesuffix("/chat/completions") if parts.path.strip("/") else "/v1"
    return f"{parts.scheme}://{parts.netloc}{path}"


def _key_for(url: str) -> str:
    """OpenAI's variable is set on many machines, and is no other server's business."""
    names = [KEY_VARIABLE] + ["OPENAI_API_KEY"] * url.startswith(f"https://{_OPENAI}/")
    for name in names:
        if key := os.environ.get(name, "").strip():
            if not re.fullmatch("[!-~]+", key):
                raise ModelError(f"{name} holds a space or another character that no key has")
            return key
    return ""


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _unwrapped(content: str) -> str:
    """A server that does not hold its model to the schema passes on its thoughts and its Markdown.

    >>> _unwrapped('<think>Hm.</think> ```json\\n{"a": 1}\\n```')
    '{"a": 1}'
    """
    return content.rpartition("</think>")[2].strip().strip("`").removeprefix("json").strip()
