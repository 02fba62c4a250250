"""Questions about a renamed novel, for a language model that has nothing but the MCP server's tools.

python -m benchmarks.assistant.questions prepare ../shared/data FOLDER   builds, and prints the questions
python -m benchmarks.assistant.questions call FOLDER < CALLS             a line each: TOOL {"argument": ...}
python -m benchmarks.assistant.questions score FOLDER ANSWERS.jsonl

`call` is a plain MCP client, for a model that has a shell but no client of its own. It logs what was called.
An answer is {"number", "answer", "start", "end"}. It counts if, with the names put back, it is right and its
passage supports it, by the patterns of benchmarks/novel_questions. The new names depend on the cast that
is found, so answers can be scored only with the folder that they were given for.
"""

import argparse
import asyncio
import json
import os
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

import talegraph
from benchmarks.novel_answers import questions_by_text
from benchmarks.review.renaming import new_names, rename
from talegraph.models.chat import tokens_in

NOVEL = "pdnc/TheAgeOfInnocence/novel_text.txt"
LONGEST_PASSAGE = 1000  # characters


def prepare(data: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    original = talegraph.build(data / NOVEL, folder / "original.tale", page=False).analysis()
    names, chapters = new_names(original), original.document.chapters
    (folder / "names.json").write_text(json.dumps(names))
    (folder / "novel.txt").write_text(rename(original.document.text[chapters[0].start :], names), "utf-8")
    talegraph.build(folder / "novel.txt", folder / "novel.tale", page=False)
    for number, labelled in enumerate(questions_by_text("held_out")[NOVEL], 1):
        print(number, rename(labelled.question, names))


async def call(folder: Path) -> None:
    arguments = ["-m", "talegraph", "mcp", str(folder / "novel.tale")]
    server = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    async with Client(server) as client:
        for line in filter(str.strip, sys.stdin):
            tool, _, given = line.strip().partition(" ")
            reply = (await client.call_tool(tool, json.loads(given or "{}"))).content[0].text
            print(f"> {line.strip()}\n{reply}")
            with (folder / "calls.jsonl").open("a", encoding="utf-8") as log:
                print(json.dumps({"call": line.strip(), "tokens": tokens_in(reply)}), file=log)


def score(folder: Path, answers: Path) -> None:
    old_names = {new: old for old, new in json.loads((folder / "names.json").read_text()).items()}
    text, questions = talegraph.open(folder / "novel.tale").text(), questions_by_text("held_out")[NOVEL]
    given = {each["number"]: each for each in map(json.loads, answers.read_text("utf-8").splitlines())}
    right = supported = 0
    for number, labelled in enumerate(questions, 1):
        each = given.get(number, {})
        answer = each.get("answer") and rename(each["answer"], old_names)
        passage = rename(text[each.get("start", 0) : each.get("end", 0)][:LONGEST_PASSAGE], old_names)
        is_right = labelled.is_answered_by(answer) if labelled.answers else answer is None
        is_supported = is_right and (not labelled.answers or labelled.is_supported_by(passage))
        right, supported = right + is_right, supported + is_supported
        if not is_supported:
            print("another passage:" if is_right else "wrong:", number, labelled.question, "->", answer)
    print(f"{right} of {len(questions)} right; {supported} also with a labelled passage")
    if (log := folder / "calls.jsonl").exists():
        costs = [json.loads(line)["tokens"] for line in log.read_text("utf-8").splitlines()]
        print(f"{len(costs)} calls, with {sum(costs):,} tokens of replies; the novel has {tokens_in(text):,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("step", choices=("prepare", "call", "score"))
    parser.add_argument("paths", type=Path, nargs="+")
    options = parser.parse_args()
    steps = {"prepare": prepare, "call": lambda folder: asyncio.run(call(folder)), "score": score}
    steps[options.step](*options.paths)


if __name__ == "__main__":
    main()
