"""Time `ask` on the SQuAD library, through the API and as a whole command. Use a quiet machine.

python -m benchmarks.ask_speed ../shared/data/squad /tmp/libraries/squad.tale
"""

import argparse
import random
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.squad import squad_questions, squad_store
from talegraph.questions import Questions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("squad", type=Path)
    parser.add_argument("library", type=Path, help="built here if it is missing")
    parser.add_argument("--questions", type=int, default=300)
    options = parser.parse_args()
    questions = Questions(squad_store(options.squad, options.library))
    first, *asked = (
        each.text for each in random.Random(1).sample(squad_questions(options.squad), options.questions)
    )
    questions.ask(first)
    times = []
    for text in asked:
        started = time.perf_counter(), time.process_time()
        questions.ask(text)
        times.append((time.perf_counter() - started[0], time.process_time() - started[1]))
    for clock, column in zip(("wall", "CPU"), 1000 * np.array(times).T):
        middle, slow = np.percentile(column, (50, 95))
        print(f"API, {clock} ms: mean {column.mean():.0f}, median {middle:.0f}, 95th percentile {slow:.0f}")
    runs = []
    for text in asked[:7]:
        begun = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "talegraph", "ask", options.library, text], capture_output=True, check=True
        )
        runs.append(time.perf_counter() - begun)
    print(f"whole command, wall s: median {np.median(runs):.2f}, slowest {max(runs):.2f}")


if __name__ == "__main__":
    main()
