"""Check the miner against contexts with known counts, and time it.

python -m benchmarks.miner DATA/fca
"""

import argparse
import csv
import time
from pathlib import Path

from talegraph.mining.clusters.concepts import closed_sets
from talegraph.mining.clusters.context import Context, prime_clusters
from talegraph.mining.clusters.pareto import pareto_front


def read_context(path: Path) -> Context:
    """A Burmeister file, a table of attribute values (CSV), or one tuple a line (TSV)."""
    lines = path.read_text("utf-8").splitlines()
    if path.suffix == ".tsv":
        return Context.of(line.split("\t") for line in lines[1:])
    if path.suffix == ".csv":
        rows = enumerate(csv.reader(lines[1:]))
        return Context.of((f"{n:05}", f"{i}={value}") for n, row in rows for i, value in enumerate(row))
    objects, attributes = int(lines[2]), int(lines[3])
    crosses = lines[5 + objects + attributes :][:objects]
    names = (tuple(lines[5 : 5 + objects]), tuple(lines[5 + objects :][:attributes]))
    cells = [(n, i) for n, row in enumerate(crosses) for i, mark in enumerate(row) if mark in "Xx"]
    return Context(names, tuple(cells))


def timed_count(context: Context, min_sizes: tuple[int, ...]) -> str:
    started = time.process_time()
    boxes = closed_sets(context, min_sizes=min_sizes).boxes
    return f"{len(boxes):,} ({time.process_time() - started:.2f} s)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=12)
    options = parser.parse_args()
    for path in sorted((options.folder / "dyadic").glob("*.c??")):
        context = read_context(path)
        print(f"{path.name:26} concepts {timed_count(context, (0, 0))}, non-empty {timed_count(context, ())}")
    for path in sorted((options.folder / "polyadic").glob("*.tsv")):
        context = read_context(path)
        print(f"{path.name:26} non-empty {timed_count(context, ())}, 2+ {timed_count(context, (2,))}")
    imdb = read_context(options.folder / "polyadic" / "imdb.tsv")
    print(f"imdb.tsv has {len(prime_clusters(imdb)):,} prime clusters; volume at density 1, 0.8 and 0.5:")
    for seed in range(options.seeds):
        started = time.process_time()
        front = pareto_front(imdb, closed_sets(imdb).boxes, seed=seed)
        reached = [max(found.volume for found in front if found.density >= floor) for floor in (1, 0.8, 0.5)]
        print(f"  seed {seed}: {reached} ({time.process_time() - started:.2f} s)")


if __name__ == "__main__":
    main()
