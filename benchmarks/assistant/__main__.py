"""Questions about a little-known novel, renamed, for a model that has nothing but the MCP server's tools.

python -m benchmarks.assistant prepare FOLDER DATA     builds, and writes FOLDER/task.txt for the model
python -m benchmarks.assistant call FOLDER < CALLS     a line each: TOOL {"argument": ...}
python -m benchmarks.assistant score FOLDER DATA       scores FOLDER/answers.jsonl; the last run is in ./run

`call` is a plain MCP client, for a model that has a shell but no client of its own. It logs what was called.
An answer counts if, with the names put back, it and its passage fit the patterns of questions.tsv, which are
model-labelled.
"""

import argparse
import asyncio
import json
import os
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

import talegraph
from benchmarks.novel_answers import Labelled
from benchmarks.review.renaming import document_of, kept_names, rename
from talegraph.models.chat import tokens_in
from talegraph.server.mcp import INSTRUCTIONS
from training.books import read_rows

NOVEL = "novels/18581_adrift_in_new_york_tom_and_florence_braving_the_world.txt.xz"
QUESTIONS = [Labelled(**row) for row in read_rows(Path(__file__).with_name("questions.tsv"))]
NAMES = Path(__file__).with_name("names.json")
LONGEST_PASSAGE = 1000  # characters
TASK = f"""Answer the questions below about a novel, which you can see only through the tools.
Give a line of JSON for each: {{"number": 1, "answer": "...", "start": 120, "end": 340}}. The answer has at
most 12 words. `start` and `end` are the positions of the one passage, of at most {LONGEST_PASSAGE}
characters, that best shows it. If the thing asked about never happens, give {{"number": 1, "answer": null}}.
"""


def client(folder: Path) -> Client:
    arguments = ["-m", "talegraph", "mcp", str(folder / "novel.tale")]
    return Client(StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)))


async def describe_tools(folder: Path) -> list[str]:
    async with client(folder) as server:
        tools = (await server.list_tools()).tools
    return [f"{tool.name}: {tool.description}\n{json.dumps(tool.input_schema)}\n" for tool in tools]


def renamed(data: Path) -> tuple[str, dict[str, str]]:
    """The novel without its title page, and its new names."""
    names, original = kept_names(NAMES, data / NOVEL), document_of(data / NOVEL)
    return rename(original.text[original.chapters[0].start :], names), names


def prepare(folder: Path, data: Path) -> None:
    folder.mkdir(exist_ok=True)
    text, names = renamed(data)
    (folder / "novel.txt").write_text(text, "utf-8")
    talegraph.build(folder / "novel.txt", folder / "novel.tale", page=False)
    questions = [f"{number}. {rename(each.question, names)}" for number, each in enumerate(QUESTIONS, 1)]
    parts = TASK, INSTRUCTIONS, "\nTools\n", *asyncio.run(describe_tools(folder)), "Questions\n", *questions
    (folder / "task.txt").write_text("\n".join(parts) + "\n", "utf-8")


async def call(folder: Path) -> None:
    async with client(folder) as server:
        for line in filter(None, map(str.strip, sys.stdin)):
            tool, _, given = line.partition(" ")
            reply = (await server.call_tool(tool, json.loads(given or "{}"))).content[0].text
            print(f"> {line}\n{reply}")
            with (folder / "calls.jsonl").open("a", encoding="utf-8") as log:
                print(json.dumps({"call": line, "tokens": tokens_in(reply)}), file=log)


def score(folder: Path, data: Path) -> None:
    (text, names), answers = renamed(data), folder / "answers.jsonl"
    old_names = {new: old for old, new in names.items()}
    given = {each["number"]: each for each in map(json.loads, answers.read_text("utf-8").splitlines())}
    right = supported = 0
    for number, labelled in enumerate(QUESTIONS, 1):
        each = given.get(number, {"answer": ""})
        answer = each["answer"] and rename(each["answer"], old_names)
        passage = rename(text[each.get("start", 0) : each.get("end", 0)][:LONGEST_PASSAGE], old_names)
        is_right = labelled.is_answered_by(answer) if labelled.answers else answer is None
        is_supported = is_right and (not labelled.answers or labelled.is_supported_by(passage))
        right, supported = right + is_right, supported + is_supported
        if not is_supported:
            print("another passage:" if is_right else "wrong:", number, labelled.question, "->", answer)
    print(f"{right} of {len(QUESTIONS)} right; {supported} also with a labelled passage")
    if (log := folder / "calls.jsonl").exists():
        costs = [json.loads(line)["tokens"] for line in log.read_text("utf-8").splitlines()]
        print(f"{len(costs)} calls, with {sum(costs):,} tokens of replies; the novel has {tokens_in(text):,}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("step", choices=("prepare", "call", "score"))
    parser.add_argument("paths", type=Path, nargs="+")
    options = parser.parse_args()
    steps = {"prepare": prepare, "call": lambda folder: asyncio.run(call(folder)), "score": score}
    steps[options.step](*options.paths)
