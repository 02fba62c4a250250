"""The MCP server, driven by the SDK's own client."""

import asyncio
import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from libraries import HARBOUR, contents, library_of, run

import talegraph
from talegraph.server.mcp import create_server

mcp = pytest.importorskip("mcp")

MANUAL = Path(__file__).parents[2] / "docs" / "assistants.md"
CALLS = {
    "contents": {},
    "cast": {},
    "profile": {"name": "Margaret"},
    "pair": {"name": "Margaret", "other": "Edwin"},
    "plot": {},
    "search_text": {"query": "Who nursed Edwin?"},
    "search_events": {"who": "Margaret"},
    "lines": {"name": "Edwin"},
    "read": {"chapter": 2},
    "review_queue": {},
}


def session(server, talk):
    async def connected():
        async with mcp.Client(server) as client:
            return await talk(client)

    return asyncio.run(connected())


def call(library, tool, *, write=False, **arguments):
    """The reply or, after an error, its message."""
    result = session(create_server(library, write=write), lambda client: client.call_tool(tool, arguments))
    return result.content[0].text if result.is_error else json.loads(result.content[0].text)


def passages(value):
    if isinstance(value, dict) and "text" in value and "start" in value:
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from passages(each)


def test_every_tool_answers_over_standard_input_and_changes_nothing(ferry):
    async def talk(client):
        tools = (await client.list_tools()).tools
        return tools, {tool.name: await client.call_tool(tool.name, CALLS[tool.name]) for tool in tools}

    before = ferry.revision(), contents(ferry.path)
    command = mcp.StdioServerParameters(
        command=sys.executable, args=["-m", "talegraph", "mcp", str(ferry.path)], env=dict(os.environ)
    )
    tools, results = session(mcp.stdio_client(command, errlog=sys.__stderr__), talk)
    assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
    assert (
        set(results) == set(CALLS) <= set(re.findall(r"^\| `(\w+)`", MANUAL.read_text("utf-8"), re.MULTILINE))
    )
    for name, result in results.items():
        [reply] = result.content
        assert not result.is_error and len(reply.text) < 9000, name
        cited = list(passages(json.loads(reply.text)))
        assert cited or name in ("contents", "cast"), name
        for each in cited if name != "review_queue" else ():  # whose passages are glossed
            assert " ".join(each["text"].strip("…").split()) in " ".join(
                ferry.text()[each["start"] : each["end"]].split()
            )
    assert (ferry.revision(), contents(ferry.path)) == before


def test_the_tools_tell_the_story(ferry):
    assert call(ferry, "cast", limit=1)["results"][0]["name"] == ferry.cast()[0].name
    pair = call(ferry, "pair", name="Margaret", other="Edwin")
    assert "Margaret married Edwin in October." in [event["text"] for event in pair["events"]]
    assert "nursed" in call(ferry, "search_text", query="Who nursed Edwin?")["results"][0]["text"]
    [found] = call(ferry, "search_text", query="married edw*", exact=True)["results"]
    assert found["chapter"] == 4
    assert "married Edwin" in call(ferry, "read", start=found["start"], end=found["end"])["text"]
    assert call(ferry, "search_text", query="married edw*", exact=True, last_chapter=3)["results"] == []


@pytest.mark.parametrize("tool", ["cast", "plot", "search_events", "lines", "contents"])
def test_pages_add_up_to_the_whole(ferry, tool):
    arguments = CALLS[tool] | ({"did": "say"} if tool == "search_events" else {})
    whole, paged, reply = call(ferry, tool, **arguments, limit=50), [], {"next_offset": 0}
    while "next_offset" in reply:
        reply = call(ferry, tool, **arguments, limit=2, offset=reply["next_offset"])
        paged += reply["results"]
    assert paged == whole["results"] and len(paged) == whole["total"] > 2


def test_long_text_comes_in_parts(tmp_path):
    speech = '"' + "The tide is high and the boat is late. " * 15 + '" said Anna.\n\n'
    library = library_of(tmp_path, {"a.txt": HARBOUR + speech * 20})
    first = call(library, "read", chapter=2)
    rest = call(library, "read", **first["next"])
    assert first["text"] + rest["text"] == library.text()[first["start"] : rest["end"]]
    assert len(first["text"]) == 6000
    lines = call(library, "lines", name="Anna", limit=50)
    assert len(json.dumps(lines)) < 9000 and lines["next_offset"] == len(lines["results"])


def test_several_documents_are_told_apart(shelf):
    assert [each["document"] for each in call(shelf, "contents")["results"]] == ["harbour.txt", "mill.txt"]
    assert call(shelf, "search_events", did="scold")["results"][0]["document"] == "mill.txt"
    assert call(shelf, "read", start=0, end=6, document="mill")["text"] == "Martha"
    assert call(shelf, "pair", name="Martha", other="Peter")["sides"]


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("profile", {"name": "Marta"}, "did you mean Martha"),
        ("read", {"start": 0}, "which document"),
        ("read", {"start": 999, "document": "mill"}, "no position 999"),
        ("read", {}, "a start or a chapter"),
        ("cast", {"limit": 5000}, "limit"),
        ("plot", {"first_chapter": 2, "last_chapter": 1}, "comes after"),
        ("answer_review", {}, "Unknown tool"),
    ],
)
def test_a_mistake_is_explained_to_the_assistant(shelf, tool, arguments, message):
    assert message in call(shelf, tool, **arguments)


def test_only_a_server_that_may_write_saves_answers(ferry, tmp_path):
    library = talegraph.open(shutil.copy(ferry.path, tmp_path))

    async def talk(client):
        async def reply(tool, **arguments):
            return json.loads((await client.call_tool(tool, arguments)).content[0].text)

        first, second = (await reply("review_queue", kind="plot"))["results"][:2]
        answers = [
            {"id": first["id"], "answer": "no", "passage": first["passages"][0]["start"]},
            {"id": second["id"], "answer": "no"},
            {"id": "p0", "answer": "yes", "passage": 1},
        ]
        return first, await reply("answer_review", answers=answers), await reply("review_queue", kind="plot")

    first, saved, left = session(create_server(library, write=True, by="helper"), talk)
    assert saved["saved"] == 1 and "cites none" in saved["dropped"][0]["why"] and len(saved["dropped"]) == 2
    assert [each.correction.by for each in library.corrections()] == ["helper"]
    assert first["id"] not in [question["id"] for question in left["results"]]
    assert "your own corrections" in run("mcp", library.path, "--write", "--by", "Person").stderr


def test_without_the_extra_the_command_says_what_to_install(shelf, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    result = run("mcp", shelf.path)
    assert (result.exit_code, result.stdout) == (1, "") and "pip install mcp" in result.stderr
