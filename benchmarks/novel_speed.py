"""Time a novel's build, its first question, and later ones through Python, the server and MCP.

python -m benchmarks.novel_speed DATA books/trimmed/120_treasure_island.txt.xz

Times are CPU seconds. The server and MCP are called within this process, so their clients' work counts too.
They come after Python, which has by then looked up the same words in WordNet.
"""

import argparse
import asyncio
import os
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import mcp
import numpy as np
from starlette.testclient import TestClient

import talegraph
from benchmarks.novel_answers import questions_by_text
from talegraph.server import create_app
from talegraph.server.mcp import create_server


def command_seconds(*arguments: str | Path) -> float:
    before = sum(os.times()[2:4])
    subprocess.run([sys.executable, "-m", "talegraph", *arguments], capture_output=True, check=True)
    return sum(os.times()[2:4]) - before


async def report(route: str, ask: Callable[[str], Awaitable[object]], questions: Sequence[str]) -> None:
    clock = []
    for question in questions:
        await ask(question)
        clock.append(time.process_time())
    middle, slow = np.percentile(1000 * np.diff(clock), (50, 95))
    print(f"{route}, {len(clock) - 1} later questions: median {middle:.0f} ms, 95th percentile {slow:.0f} ms")


async def later_questions(path: Path, questions: Sequence[str]) -> None:
    library = talegraph.open(path)
    await report("Python", lambda text: asyncio.to_thread(library.ask, text), questions)
    with TestClient(create_app(talegraph.open(path)), base_url="http://127.0.0.1") as client:

        def get(text: str) -> None:
            client.get("/api/ask", params={"question": text}).raise_for_status()

        await report("server", lambda text: asyncio.to_thread(get, text), questions)
    async with mcp.Client(create_server(talegraph.open(path))) as assistant:

        async def call(text: str) -> None:
            if (result := await assistant.call_tool("search_text", {"query": text})).is_error:
                raise RuntimeError(result.content)

        await report("MCP", call, questions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("text", help="a novel, as benchmarks/novel_questions names it")
    options = parser.parse_args()
    parts = (questions_by_text(part).get(options.text, []) for part in ("development", "training"))
    questions = [row.question for part in parts for row in part]
    with TemporaryDirectory() as folder:
        path = Path(folder, "novel.tale")
        build = command_seconds("build", options.data / options.text, "-o", path)
        first = command_seconds("ask", path, questions[0])
        print(f"build {build:.1f} s, first question {first:.1f} s: {first / build:.2f} of the build")
        asyncio.run(later_questions(path, questions))


if __name__ == "__main__":
    main()
