"""Time a whole default build of a book, and the peers on the same paragraphs, in one run.

The programs take turns, and each figure is the median of the rounds. See docs/speed.md to install the peers.
"""

import argparse
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from pathlib import Path
from statistics import median

from measure import paragraphs_of, run

PEERS = Path(__file__).parent / "peers"
IN_PYTHON = "import sys, talegraph; talegraph.build(*sys.argv[1:], page=True)"


def encode_only(book):
    """The seconds that the encoder takes over a book on every core. No build can be quicker."""
    from talegraph import sources
    from talegraph.reader.network import load_network
    from talegraph.reader.tokenising.pieces import split_pieces
    from talegraph.reader.tokenising.windows import cut_passages
    from talegraph.reader.tokenising.words import split_words

    (document,), network = sources.load(sources.find([book])[0]), load_network()
    words = split_words(document.text, document.paragraphs)
    pieces = split_pieces(words, network.vocabulary)
    passages = cut_passages(words, pieces)
    network.session("encoder")
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads:
        started = time.perf_counter()
        list(threads.map(lambda windows: len(network.encode(pieces, windows)), passages))
        return time.perf_counter() - started


def compare(book, spacy, renard, rounds, folder):
    (body := folder / "paragraphs.txt").write_text("\n".join(paragraphs_of(book)), "utf-8")
    build = [sys.executable, "-m", "talegraph", "build", book, "-o", library := folder / "book.tale"]
    call = [sys.executable, "-c", IN_PYTHON, book, library]
    programs = {"talegraph build": (build, None), "talegraph.build in Python": (call, None)}
    programs["talegraph build, one core"] = build, 1
    if spacy:
        programs["spaCy"] = [spacy, PEERS / "spacy_parse.py", body, 1], None
        programs["spaCy, two processes"] = [spacy, PEERS / "spacy_parse.py", body, 2], None
    if renard:
        programs["Renard"] = [renard, PEERS / "renard_network.py", body], None
    costs = {name: [] for name in programs}
    for _ in range(rounds):
        for name, (command, cores) in programs.items():
            library.unlink(missing_ok=True)
            library.with_suffix(".html").unlink(missing_ok=True)
            costs[name].append(astuple(run(command, cores)))
    print(f"{book.name}: {len(body.read_text('utf-8').split()):,} words\n")
    print("| Program | Wall s | CPU s | Peak MB |\n|---|---|---|---|")
    for name, rows in costs.items():
        print("| {} | {:.1f} | {:.1f} | {:.0f} |".format(name, *map(median, zip(*rows))))
    print(f"| The encoder alone | {median(encode_only(book) for _ in range(rounds)):.1f} | | |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--spacy", metavar="PYTHON", help="an interpreter that has spaCy and en_core_web_sm")
    parser.add_argument("--renard", metavar="PYTHON", help="an interpreter that has Renard")
    parser.add_argument("--rounds", type=int, default=3)
    with tempfile.TemporaryDirectory() as scratch:
        compare(**vars(parser.parse_args()), folder=Path(scratch))
