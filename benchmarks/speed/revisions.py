"""Time corrections through the server, and a new draft with one edited chapter, for each plain-text book.

The corrections are to the leading characters, who cost the most. Each kind is made three times, and the
median is given. The first in a new server, which has to load the book and run every stage, stands apart.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, Request, build_opener

from measure import run

import talegraph

COMMAND = [sys.executable, "-m", "talegraph"]


def corrections(book, turn):
    """By action."""
    starts, cast = book.reading.tokens.start, book.cast
    lead, second, minor, dropped = (cast.characters[place + turn].name for place in (0, 3, 12, 16))
    quote = cast.quotes[len(cast.quotes) * (turn + 1) // 5]
    reference = cast.references[len(cast.references) * (turn + 1) // 5]
    speaker = next(each.name for each in cast.characters if each.id != quote.speaker)
    return {
        "merge": {"names": [lead, minor]},
        "drop": {"names": [dropped]},
        "speaker": {"names": [speaker], "position": int(starts[quote.start_token])},
        "mention": {"names": [second], "position": int(starts[reference.head_token])},
        "scene": {"position": int(starts[quote.start_token])},
        "tie": {"names": [lead, second], "value": "rival"},
        "rename": {"names": [lead, f"Person {turn}"]},
    }


@contextmanager
def serving(library):
    """A function that times a correction, and the server's process."""
    command = [*COMMAND, "view", library, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        address, opener = server.stdout.readline().strip(), build_opener(ProxyHandler({}))

        def post(action, fields):
            body = json.dumps({"corrections": [{"action": action, **fields}]}).encode()
            started = time.perf_counter()
            opener.open(Request(f"{address}api/changes", body, {"Content-Type": "application/json"})).read()
            return time.perf_counter() - started

        try:
            opener.open(f"{address}api/documents").read()
            yield post, server
        finally:
            server.kill()


def time_corrections(library, folder):
    book = talegraph.open(library).analysis()
    turns = [corrections(book, turn) for turn in range(4)]
    for action in "rename", "merge":
        with serving(shutil.copy(library, folder / f"{action}.tale")) as (post, _):
            print(f"| {action}, the first | {post(action, turns[3][action]):.2f} |", flush=True)
    with serving(shutil.copy(library, folder / "all.tale")) as (post, server):
        post("merge", turns[3]["merge"])
        for action in turns[0]:
            print(
                f"| {action} | {median(post(action, turn[action]) for turn in turns[:3]):.2f} |", flush=True
            )
        status = Path(f"/proc/{server.pid}/status").read_text()
        print(f"| The server's peak, MB | {int(status.partition('VmHWM:')[2].split()[0]) / 1024:.0f} |")


def edit_a_chapter(path, library):
    """Each line of the middle chapter changes if it has an "and"."""
    document = talegraph.open(library).analysis().document
    chapter, text = document.chapters[len(document.chapters) // 2], document.text
    edited = text[chapter.start : chapter.end].replace(" and ", " and then ")
    path.write_text(text[: chapter.start] + edited + text[chapter.end :], "utf-8")


def findings(library):
    book = talegraph.open(library).analysis()
    return book.cast, book.events, book.relations, book.plot, book.ties, book.scenes, book.places


def time_book(book, folder):
    path, library, fresh = Path(shutil.copy(book, folder)), folder / "book.tale", folder / "fresh.tale"
    run([*COMMAND, "build", path, "-o", library])
    print(f"\n| {book.name} | Wall s |\n|---|--:|")
    time_corrections(library, folder)
    edit_a_chapter(path, library)
    draft, whole = (run([*COMMAND, "build", path, "-o", each]) for each in (library, fresh))
    print(f"| A full build | {whole.wall:.1f} |\n| A new draft | {draft.wall:.1f} |")
    print(f"| The draft's peak, MB | {draft.megabytes:.0f} |")
    if findings(library) != findings(fresh):
        sys.exit("the draft differs from a full build")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, nargs="+")
    for each in parser.parse_args().books:
        with tempfile.TemporaryDirectory() as scratch:
            time_book(each, Path(scratch))
