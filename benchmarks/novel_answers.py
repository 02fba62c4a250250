"""Ask the model-labelled questions of benchmarks/novel_questions about their novels.

python -m benchmarks.novel_answers DATA LIBRARIES [--part development] [-v]

`answers` and `evidence` are regular expressions, parted by bars. An answer is right if it is short and holds
one of the first, and a passage supports it if it holds one of the second. A question with neither asks about
something that never happens, and should be declined.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import talegraph
from talegraph.questions import Questions
from talegraph.store import Store
from training.books import read_rows

QUESTIONS = Path(__file__).with_name("novel_questions")
LONGEST_ANSWER = 12  # words


class Labelled(NamedTuple):
    question: str
    answers: str
    evidence: str

    def is_answered_by(self, answer: str | None) -> bool:
        return answer is not None and len(answer.split()) <= LONGEST_ANSWER and _holds(answer, self.answers)

    def is_supported_by(self, passage: str) -> bool:
        return _holds(passage, self.evidence)

    def outcome(self, answer: str | None, passages: list[str]) -> Counter[str]:
        if not self.answers:
            return Counter(unanswerable=1, rightly_declined=answer is None)
        return Counter(
            asked=1,
            right=self.is_answered_by(answer),
            declined=answer is None,
            supported=any(map(self.is_supported_by, passages)),
        )


def _holds(text: str, choices: str) -> bool:
    return bool(choices and re.search(choices, " ".join(text.replace("_", "").split()), re.IGNORECASE))


def questions_by_text(part: str) -> dict[str, list[Labelled]]:
    """The keys are paths in the folder of data."""
    found: dict[str, list[Labelled]] = {}
    for row in read_rows(QUESTIONS / f"{part}.tsv"):
        found.setdefault(row.pop("text"), []).append(Labelled(**row))
    return found


def library_of(text: Path, libraries: Path) -> Store:
    """Open the novel's library, building it first if it is not there."""
    name = text.parent.name if text.stem == "novel_text" else text.name.partition(".")[0]
    path = libraries / f"{name}.tale"
    libraries.mkdir(exist_ok=True)
    return Store(path) if path.exists() else talegraph.build(text, path).store


def summary(counts: Counter[str]) -> str:
    line = (
        f"{counts['asked']} asked, {counts['asked'] - counts['declined']} answered, {counts['right']} right; "
        f"support in the first five for {counts['supported']}"
    )
    if counts["unanswerable"]:
        line += f"; {counts['rightly_declined']} of {counts['unanswerable']} without an answer declined"
    return line


def score(questions: Questions, labelled: Labelled, verbose: bool) -> Counter[str]:
    reply = questions.ask(labelled.question)
    if verbose:
        print(
            "right" if labelled.is_answered_by(reply.answer) else "WRONG" if reply.answer else "declined",
            labelled.question,
            "->",
            reply.answer,
        )
        for passage in reply.passages:
            mark = "+" if labelled.is_supported_by(passage.text) else " "
            print(f"    {mark} {passage.probability:.2f}", " ".join(passage.text.split()))
    return labelled.outcome(reply.answer, [passage.text for passage in reply.passages])


def folder_options(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of public corpora")
    parser.add_argument("libraries", type=Path, help="a folder; missing libraries are built there")
    return parser


def main() -> None:
    parser = folder_options(__doc__)
    parser.add_argument("--part", choices=("held_out", "development"), default="held_out")
    parser.add_argument("-v", "--verbose", action="store_true")
    options = parser.parse_args()
    total = Counter[str]()
    for text, rows in questions_by_text(options.part).items():
        questions = Questions(library_of(options.data / text, options.libraries))
        counts = sum((score(questions, row, options.verbose) for row in rows), Counter[str]())
        print(f"{text}: {summary(counts)}", flush=True)
        total += counts
    print(f"all: {summary(total)}")


if __name__ == "__main__":
    main()
