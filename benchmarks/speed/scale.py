"""How the time, memory and disk of a whole `talegraph build` grow with its input.

    scale.py books SHORTER.txt LONGER.txt    time a word, for long and for shapeless texts
    scale.py rows SHORTER.txt [--rows N]     a table of short rows, and a quarter of it

Each build is a process of its own. Memory is the peak of the sum over it and its workers.
"""

import argparse
import csv
import re
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from measure import run

import talegraph
from talegraph import sources

COLUMNS = ["Input", "Documents", "Words", "Wall s", "CPU s", "CPU µs a word", "Peak MB", "Library MB"]


def measure(name, path, cores):
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder) / "scale.tale"
        command = [sys.executable, "-m", "talegraph", "build", path, "-o", library]
        cost = run(command, cores)
        documents = talegraph.open(library).documents()
        words = sum(document.words for document in documents)
        figures = f"{cost.wall:.1f} | {cost.cpu:.1f} | {cost.cpu / words * 1e6:.0f} | {cost.megabytes:.0f}"
        print(f"| {name} | {len(documents):,} | {words:,} | {figures} | {library.stat().st_size / 1e6:.1f} |")


def body_of(path):
    """A book's title and its paragraphs, each on one line."""
    (document,) = sources.load(sources.find([path])[0])
    return document.title, [" ".join(document.text[start:end].split()) for start, end in document.paragraphs]


def books(options, folder):
    title, paragraphs = body_of(options.shorter)
    body = "\n\n".join(paragraphs)
    yield title, options.shorter
    yield body_of(options.longer)[0], options.longer
    for change, text in {
        "ten times over": "\n\n".join([body] * 10),
        "with no line breaks": " ".join(paragraphs),
        "with no punctuation": re.sub(r"[^\w\s]|_", "", body.replace("--", " ").replace("—", " ")),
    }.items():
        (folder / "book.txt").write_text(text, encoding="utf-8")
        yield f"{title}, {change}", folder / "book.txt"


def rows(options, folder):
    sentences = re.findall(r"(?<=\. )[A-Z][^.\"“”]{40,120}\.", " ".join(body_of(options.shorter)[1]))
    for number in (options.rows // 4, options.rows):
        with (folder / "rows.csv").open("w", encoding="utf-8", newline="") as table:
            csv.writer(table).writerows([("id", "text"), *enumerate(islice(cycle(sentences), number))])
        yield "Rows of one sentence", folder / "rows.csv"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("what", choices=["books", "rows"])
    parser.add_argument("shorter", type=Path)
    parser.add_argument("longer", type=Path, nargs="?")
    parser.add_argument("--rows", type=int, default=20_000)
    parser.add_argument("--cores", type=int)
    options = parser.parse_args()
    if options.what == "books" and not options.longer:
        parser.error("books needs two files")
    print(f"| {' | '.join(COLUMNS)} |\n|---{'|--:' * (len(COLUMNS) - 1)}|")
    with tempfile.TemporaryDirectory() as folder:
        for name, path in {"books": books, "rows": rows}[options.what](options, Path(folder)):
            measure(name, path, options.cores)


if __name__ == "__main__":
    main()
