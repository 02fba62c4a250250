"""Time every command, its Python call and its server route, on each input given (a file or a folder).

"First" is the command on a new library, with any index that it builds. The other columns are the better of
two later runs. Python and the server keep one library open, as a program would.
"""

import argparse
import json
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from measure import run

import talegraph

COMMAND = [sys.executable, "-m", "talegraph"]


@dataclass
class Job:
    name: str
    arguments: list
    call: object
    route: str | None = None
    body: dict | None = None
    undo: bool = False


def jobs(library, folder):
    document = max(library.documents(), key=lambda info: info.relations).id
    a, b = (member.name for member in library.cast(document)[:2])
    one, question, graph = {"document": document}, f"Who spoke to {a}?", folder / "out.gexf"

    def route(resource, **query):
        return f"{resource}?{urlencode(query, doseq=True)}"

    return [
        Job("documents", ["documents"], library.documents, "documents"),
        Job("cast", ["cast"], library.cast, "cast"),
        Job("edges", ["edges"], partial(library.edges, limit=20), route("edges", limit=20)),
        Job("edges A B", ["edges", a, b, "-d", document], partial(library.relationships, a, b, **one),
            route("relationships", name=[a, b], **one)),
        Job("relationships", ["relationships"], library.relationships, "relationships"),
        Job("profile", ["profile", a, "-d", document], partial(library.profile, a, document),
            route("profile", name=a, **one)),
        Job("stats", ["stats"], library.measures),
        Job("events", ["events", "--who", a], partial(library.events, who=a), route("events", who=a)),
        Job("clusters", ["clusters"], library.clusters, "clusters"),
        Job("ask", ["ask", question], partial(library.ask, question), route("ask", question=question)),
        Job("export (GEXF)", ["export", "-o", graph], partial(library.export, graph),
            route("export", format="gexf")),
        Job("merge", ["merge", a, b, "-d", document], partial(library.merge, a, b, **one), "corrections",
            {"action": "merge", "names": [a, b], **one}, undo=True),
        Job("relabel", ["relabel", "--labels", "default"], partial(library.relabel, "default")),
    ]  # fmt: skip


def seconds(call):
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def fetch(address, job):
    body = job.body and json.dumps(job.body).encode()
    request = Request(f"{address.rstrip('/')}/api/{job.route}", body, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request) as reply:
        reply.read()


def time_job(job, library, address):
    def attempts(measure, count):
        for _ in range(count):
            yield measure()
            if job.undo:
                library.undo()

    first, *later = attempts(partial(run, [*COMMAND, job.arguments[0], library.path, *job.arguments[1:]]), 3)
    called = min(attempts(partial(seconds, job.call), 2))
    served = f"{min(attempts(partial(seconds, partial(fetch, address, job)), 2)):.3f}" if job.route else ""
    peak = max(cost.megabytes for cost in [first, *later])
    print(
        f"| {job.name} | {first.wall:.2f} | {min(later).wall:.2f} | {called:.3f} | {served} | {peak:.0f} |",
        flush=True,
    )


def time_input(path, folder):
    build = [*COMMAND, "build", path, "-o", folder / "timed.tale"]
    first, again = run(build), run(build)
    library = talegraph.open(folder / "timed.tale")
    documents = library.documents()
    print(f"\n{path.name}: {len(documents):,} documents, {sum(info.words for info in documents):,} words\n")
    print("| Job | First s | Command s | Python s | Server s | Peak MB |\n|---|---|---|---|---|---|")
    called = seconds(partial(talegraph.build, path, folder / "called.tale"))
    print(f"| build | {first.wall:.2f} | | {called:.2f} | | {first.megabytes:.0f} |")
    print(f"| build, nothing changed | | {again.wall:.2f} | | | {again.megabytes:.0f} |")
    address = library.view(port=0)
    for job in jobs(library, folder):
        time_job(job, library, address)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=Path, nargs="+")
    inputs = parser.parse_args().inputs
    print(f"--help: {min(run([*COMMAND, '--help']) for _ in range(3)).wall:.2f} s")
    for each in inputs:
        with tempfile.TemporaryDirectory() as scratch:
            time_input(each, Path(scratch))
