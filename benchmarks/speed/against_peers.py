"""Time a whole default build of a book, and the peers on the same paragraphs, in one run.

The programs take turns, and each figure is the median of the rounds. See docs/speed.md to install the peers.
"""

import argparse
import sys
import tempfile
import time
from dataclasses import astuple
from pathlib import Path
from statistics import median
from unittest.mock import patch

from measure import paragraphs_of, run

PEERS = Path(__file__).parent / "peers"


def share_of_arithmetic(book, library):
    """The part of a one-core build's CPU time, imports included, that the reader's ONNX graphs take."""
    started, inside = time.process_time(), []
    from onnxruntime import InferenceSession

    import talegraph

    def timed(*arguments, run=InferenceSession.run):
        before = time.process_time()
        outputs = run(*arguments)
        inside.append(time.process_time() - before)
        return outputs

    with patch.object(InferenceSession, "run", timed):
        talegraph.build(book, library, workers=1)
    return sum(inside) / (time.process_time() - started)


def compare(book, spacy, renard, rounds, folder):
    share = share_of_arithmetic(book, folder / "share.tale")
    (body := folder / "paragraphs.txt").write_text("\n".join(paragraphs_of(book)), "utf-8")
    build = [sys.executable, "-m", "talegraph", "build", book, "-o", library := folder / "book.tale"]
    programs = {"talegraph build": (build, None), "talegraph build, one core": (build, 1)}
    if spacy:
        programs["spaCy"] = [spacy, PEERS / "spacy_parse.py", body, 1], None
        programs["spaCy, two processes"] = [spacy, PEERS / "spacy_parse.py", body, 2], None
    if renard:
        programs["Renard"] = [renard, PEERS / "renard_network.py", body], None
    costs = {name: [] for name in programs}
    for _ in range(rounds):
        for name, (command, cores) in programs.items():
            library.unlink(missing_ok=True)
            costs[name].append(astuple(run(command, cores)))
    print(f"{book.name}: {len(body.read_text('utf-8').split()):,} words\n")
    print("| Program | Wall s | CPU s | Peak MB |\n|---|---|---|---|")
    for name, rows in costs.items():
        print("| {} | {:.1f} | {:.1f} | {:.0f} |".format(name, *map(median, zip(*rows))))
    print(f"\nThe reader's arithmetic is {share:.0%} of a build.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--spacy", metavar="PYTHON", help="an interpreter that has spaCy and en_core_web_sm")
    parser.add_argument("--renard", metavar="PYTHON", help="an interpreter that has Renard")
    parser.add_argument("--rounds", type=int, default=3)
    with tempfile.TemporaryDirectory() as scratch:
        compare(**vars(parser.parse_args()), folder=Path(scratch))
