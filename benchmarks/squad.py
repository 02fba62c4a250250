"""SQuAD as a talegraph library, one file a paragraph and one folder a topic, and its questions."""

import json
import re
import string
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import talegraph
from talegraph.store import Store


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
