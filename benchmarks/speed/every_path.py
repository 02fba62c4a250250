"""Time every command, its Python call and its server route, on each input given (a file or a folder).

"First" is the command on a new library, with any index that no earlier job has built, and "Command" a
second run. Python and the server keep one library open, as a program would. Times are by the clock, so the
machine should have nothing else to do. revisions.py times the other corrections.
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
    sample, bible, figure, table = (folder / name for name in ("sample.csv", "out.md", "out.svg", "cast.csv"))
    half = max(1, len(library.chapters(document)) // 2)

    def route(resource, **query):
        return f"{resource}?{urlencode(query, doseq=True)}"

    return [
        Job("documents", ["documents"], library.documents, "documents"),
        Job("cast", ["cast"], library.cast, "cast"),
        Job("plot", ["plot"], library.plot, "plot"),
        Job("scenes", ["scenes"], library.scenes, "scenes"),
        Job("places", ["places"], library.places, "places"),
        Job("lines", ["lines", a, "-d", document], partial(library.lines, a, **one)),
        Job("text --find", ["text", "--find", a], partial(library.occurrences, a)),
        Job("edges", ["edges"], partial(library.edges, limit=20), route("edges", limit=20)),
        Job("edges A B", ["edges", a, b, "-d", document], partial(library.relationships, a, b, **one),
            route("relationships", name=[a, b], **one)),
        Job("relationships", ["relationships"], library.relationships, "relationships"),
        Job("profile", ["profile", a, "-d", document], partial(library.profile, a, document),
            route("profile", name=a, **one)),
        Job("stats", ["stats"], library.stats),
        Job("compare", ["compare"], library.compare, "compare"),
        Job("review", ["review", "--json"], library.review, "review"),
        Job("audit", ["audit", "-o", sample, "--overwrite"],
            partial(library.write_audit, sample, overwrite=True)),
        Job("ask", ["ask", question], partial(library.ask, question), route("ask", question=question)),
        Job("events", ["events", "--who", a], partial(library.events, who=a), route("events", who=a)),
        Job("clusters", ["clusters"], library.clusters, "clusters"),
        Job("export (GEXF)", ["export", "-o", graph], partial(library.export, graph),
            route("export", format="gexf")),
        Job("export (bible)", ["export", "-o", bible, "-d", document], partial(library.export, bible, **one)),
        Job("export (SVG)", ["export", "-o", figure, "-d", document], partial(library.export, figure, **one)),
        Job("cast-file", ["cast-file", "-o", table], partial(library.write_cast_file, table)),
        Job("plot --chapters", ["plot", "--chapters", f"1-{half}", "-d", document],
            lambda: library.until(half, document).plot(), route("explorer/document", until=half, **one)),
        Job("merge", ["merge", a, b, "-d", document], partial(library.merge, a, b, **one), "corrections",
            {"action": "merge", "names": [a, b], **one}, undo=True),
        Job("rename", ["rename", a, "Zed", "-d", document], partial(library.rename, a, "Zed", **one),
            "corrections", {"action": "rename", "names": [a, "Zed"], **one}, undo=True),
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

    first, later = attempts(partial(run, [*COMMAND, job.arguments[0], library.path, *job.arguments[1:]]), 2)
    called = min(attempts(partial(seconds, job.call), 2))
    served = (
        f"{min(attempts(partial(seconds, partial(fetch, address, job)), 1 if job.undo else 2)):.3f}"
        if job.route
        else ""
    )
    peak = max(first.megabytes, later.megabytes)
    cells = job.name, f"{first.wall:.2f}", f"{later.wall:.2f}", f"{called:.3f}", served, f"{peak:.0f}"
    print("|", " | ".join(cells), "|", flush=True)


def time_input(path, folder):
    build = [*COMMAND, "build", path, "-o", folder / "timed.tale"]
    first, again = run(build), run(build)
    library = talegraph.open(folder / "timed.tale")
    documents = library.documents()
    print(f"\n{path.name}: {len(documents):,} documents, {sum(info.words for info in documents):,} words\n")
    print("| Job | First s | Command s | Python s | Server s | Peak MB |\n|---|---|---|---|---|---|")
    print(f"| build | {first.wall:.2f} | {again.wall:.2f} | | | {first.megabytes:.0f} |")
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
