"""Ask SQuAD's questions of one library, with a file for each paragraph and a folder for each topic.

python -m benchmarks.squad DATA/squad LIBRARY [--method paper]
"""

import argparse
import json
import random
import re
import string
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

import talegraph
from talegraph.questions.replies import Reply
from talegraph.store import Store

ASKED = 1000


class Asked(NamedTuple):
    text: str
    topic: str
    document: str
    answers: tuple[str, ...]
    positions: tuple[int, ...]


def _json_lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def squad_store(folder: Path, library: Path) -> Store:
    """Open the library, building it first if it is not there."""
    if not library.exists():
        library.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            for paragraph in _json_lines(folder / "paragraphs.jsonl"):
                path = Path(scratch, paragraph["topic"], f"{paragraph['index']}.txt")
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(paragraph["text"].encode())
            talegraph.build(scratch, library, workers=1)
    return Store(library)


def squad_questions(folder: Path) -> list[Asked]:
    return [
        Asked(
            " ".join(row["question"].split()),
            row["topic"],
            row["paragraph_id"].replace("#", "/") + ".txt",
            tuple(answer["text"] for answer in row["answers"]),
            tuple(answer["answer_start"] for answer in row["answers"]),
        )
        for row in _json_lines(folder / "questions.jsonl")
    ]


def answer_f1(found: str, answers: tuple[str, ...]) -> float:
    """SQuAD's measure: the overlap in words with the closest of the right answers."""
    ours = _words(found)
    return max(
        2 * (ours & gold).total() / (ours.total() + gold.total() or 1) for gold in map(_words, answers)
    )


def _words(text: str) -> Counter[str]:
    bare = re.sub(f"[{re.escape(string.punctuation)}]", "", text.lower())
    return Counter(word for word in bare.split() if word not in ("a", "an", "the"))


def marks(reply: Reply, asked: Asked) -> tuple[float, ...]:
    right = [
        each.document == asked.document and any(each.start <= at < each.end for at in asked.positions)
        for each in reply.passages
    ]
    topic = any(each.name == asked.topic for each in reply.classes[:1])
    return topic, any(right[:1]), any(right), answer_f1(reply.answer or "", asked.answers), not reply.answer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("squad", type=Path)
    parser.add_argument("library", type=Path, help="built here if it is missing")
    parser.add_argument("--method", choices=("default", "paper"), default="default")
    options = parser.parse_args()
    library = talegraph.open(squad_store(options.squad, options.library).path)
    questions = random.Random(0).sample(squad_questions(options.squad), ASKED)
    means = np.mean([marks(library.ask(each.text, method=options.method), each) for each in questions], 0)
    print(
        "topic {:.3f}, sentence first {:.3f}, in five {:.3f}, answer F1 {:.3f}, declined {:.3f}".format(
            *means
        )
    )


if __name__ == "__main__":
    main()
