"""Ask the model-labelled questions of benchmarks/novel_questions about their novels.

python -m benchmarks.novel_answers ../shared/data/pdnc /tmp/libraries [NOVEL ...] [-v]

An answer is right if it holds one of the listed answers, which were written with the questions. A passage
supports it if it holds one of the listed pieces of evidence, most of which were chosen from passages that a
search had returned.
"""

import argparse
import csv
import re
from pathlib import Path

import talegraph
from talegraph.questions import Questions
from talegraph.store import Store

QUESTIONS = Path(__file__).with_name("novel_questions")


def holds_any(text: str, choices: str) -> bool:
    line = " ".join(text.replace("_", "").split())
    return any(re.search(choice, line, re.IGNORECASE) for choice in choices.split("|") if choice)


def score(store: Store, rows: list[dict[str, str]], verbose: bool) -> str:
    questions, right, supported, declined = Questions(store), 0, 0, 0
    for row in rows:
        reply = questions.ask(row["question"])
        correct = holds_any(reply.answer or "", row["answers"])
        hits = [holds_any(passage.text, row["evidence"] or "") for passage in reply.passages]
        right, supported, declined = right + correct, supported + any(hits), declined + (reply.answer is None)
        if verbose:
            print("right" if correct else "WRONG", row["question"], "->", reply.answer)
            for hit, passage in zip(hits, reply.passages):
                print(
                    "   ",
                    "+" if hit else " ",
                    f"{passage.probability:.2f}",
                    " ".join(passage.text.split())[:400],
                )
    return f"{right} of {len(rows)} right, {declined} declined; support in the first five for {supported}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdnc", type=Path)
    parser.add_argument("libraries", type=Path, help="a folder; missing libraries are built there")
    parser.add_argument("novels", nargs="*", default=sorted(path.stem for path in QUESTIONS.glob("*.tsv")))
    parser.add_argument("-v", "--verbose", action="store_true")
    options = parser.parse_args()
    options.libraries.mkdir(exist_ok=True)
    for novel in options.novels:
        library = options.libraries / f"{novel}.tale"
        if not library.exists():
            talegraph.build(options.pdnc / novel / "novel_text.txt", library)
        with (QUESTIONS / f"{novel}.tsv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        print(f"{novel}: {score(Store(library), rows, options.verbose)}", flush=True)


if __name__ == "__main__":
    main()
