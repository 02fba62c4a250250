"""Time a novel's build, its first question, and later ones through Python, the server and MCP.

python -m benchmarks.novel_speed DATA pdnc/TheAgeOfInnocence/novel_text.txt

Each way has a new process and a library without indexes. The clients of the server and of MCP run in that
process, so their work counts too.
"""

import argparse
import asyncio
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import numpy as np

import talegraph
from benchmarks.novel_answers import questions_by_text


def clocks() -> np.ndarray:
    """Wall and CPU seconds, with those of the processes that have been run."""
    return np.array([time.perf_counter(), time.process_time() + sum(os.times()[2:4])])


def seconds(call: Callable[..., object], *arguments: object) -> np.ndarray:
    before = clocks()
    call(*arguments)
    return clocks() - before


def command(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "talegraph", *arguments], capture_output=True, check=True)


def by_python(path: Path, questions: Sequence[str]) -> list[np.ndarray]:
    library = talegraph.open(path)
    return [seconds(library.ask, text) for text in questions]


def by_server(path: Path, questions: Sequence[str]) -> list[np.ndarray]:
    address, opener = talegraph.open(path).view(port=0), build_opener(ProxyHandler({}))

    def get(text: str) -> None:
        with opener.open(f"{address}api/ask?{urlencode({'question': text})}") as reply:
            reply.read()

    return [seconds(get, text) for text in questions]


def by_mcp(path: Path, questions: Sequence[str]) -> list[np.ndarray]:
    import mcp

    from talegraph.server.mcp import create_server

    async def session() -> list[np.ndarray]:
        async with mcp.Client(create_server(talegraph.open(path))) as assistant:
            times = [clocks()]
            for text in questions:
                if (result := await assistant.call_tool("search_text", {"query": text})).is_error:
                    raise RuntimeError(result.content)
                times.append(clocks())
        return list(np.diff(times, axis=0))

    return asyncio.run(session())


def time_novel(text: Path, questions: Sequence[str], folder: Path) -> None:
    def row(name: str, first: np.ndarray, *later: np.ndarray) -> None:
        cells = [f"{wall:.2f} ({cpu:.2f})" for wall, cpu in (first, first / build)]
        slow = np.percentile(1000 * np.array(later), (50, 95), axis=0) if later else ()
        print("|", " | ".join([name, *cells, *(f"{wall:.0f} ({cpu:.0f})" for wall, cpu in slow)]), "|")

    built = folder / "novel.tale"
    build = seconds(command, "build", text, "-o", built)
    print(f"\n{text}: {len(questions)} questions. Wall time, and CPU time in brackets.\n")
    print("| | First s | Share of the build | Later: median ms | 95th percentile |\n|---|--:|--:|--:|--:|")
    row("Build", build)
    row("Command", seconds(command, "ask", shutil.copy(built, folder / "Command.tale"), questions[0]))
    for name, way in {"Python": by_python, "Server": by_server, "MCP": by_mcp}.items():
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as process:  # which is spawned, not forked
            row(name, *process.submit(way, shutil.copy(built, folder / f"{name}.tale"), questions).result())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("texts", nargs="+", help="novels, as benchmarks/novel_questions names them")
    options = parser.parse_args()
    parts = [questions_by_text(part) for part in ("held_out", "development", "training")]
    for text in options.texts:
        if not (questions := [row.question for part in parts for row in part.get(text, ())]):
            parser.error(f"there are no questions about {text}")
        with TemporaryDirectory() as folder:
            time_novel(options.data / text, questions, Path(folder))


if __name__ == "__main__":
    main()
