"""Questions and answers as JSON Lines."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from talegraph.errors import SourceError
from talegraph.exports.files import open_text, replacing
from talegraph.records.review import Answer, Question
from talegraph.sources.decoding import decode
from talegraph.sources.files import read_bytes
from talegraph.sources.formats.delimited import Row
from talegraph.sources.formats.json_rows import parse_json_array, parse_json_lines
from talegraph.sources.items import Item, Options, Refusal, blaming
from talegraph.store import Store

_EXAMPLE = '{"id": "p1a2b3c4d5", "answer": "yes", "passage": 1042}'
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around answers that were copied from a chat


def write_questions(store: Store, questions: Sequence[Question], path: Path, overwrite: bool) -> Path:
    inputs = [store.path, *store.inputs()]
    with (
        replacing([path], inputs, None if overwrite else _reason_to_keep) as (draft,),
        open_text(draft) as file,
    ):
        for each in questions:
            passages = [{"start": p.start, "chapter": p.chapter, "text": p.glossed} for p in each.passages]
            line = {"id": each.id, "answer": None, "passage": None, "question": each.text, "kind": each.kind}
            rest = {"choices": each.choices, "document": each.document, "passages": passages}
            people = {"people": each.people} if each.people else {}
            print(json.dumps(line | rest | people, ensure_ascii=False), file=file)
    return path


def read_answers(path: Path) -> list[Answer]:
    """Lines without an answer are passed over. A file with a fault is refused whole."""
    answers: dict[str, tuple[int, Answer]] = {}
    for line, cells in _rows(path):
        if not cells.get("id") or "answer" not in cells:
            raise SourceError(f"{path}: line {line} lacks 'id' or 'answer'; a line is like {_EXAMPLE}")
        cited, choice = cells.get("passage", "").removeprefix("@").removesuffix(".0"), cells["answer"]
        if cited and not (cited.isdecimal() and len(cited) < 20):
            raise SourceError(f"{path}: line {line}: 'passage' is the 'start' of a passage, not {cited!r}")
        if choice:
            choice = {"True": "yes", "False": "no"}.get(choice, choice)
            answer = Answer(cells["id"].lower(), choice, int(cited) if cited else None)
            first, earlier = answers.setdefault(cells["id"].lower(), (line, answer))
            if earlier.choice.casefold() != choice.casefold():
                raise SourceError(f"{path}: line {line} repeats line {first} with another answer; keep one")
    if not answers:
        raise SourceError(f"{path}: it has no answers; fill in 'answer' and 'passage', as in {_EXAMPLE}")
    return [answer for _, answer in answers.values()]


def _rows(path: Path) -> list[Row]:
    with blaming(path):
        text = _FENCE.sub("", decode(read_bytes(Item(path, "", "", Options(format="jsonl")))))
        try:
            return parse_json_array(text) if text.lstrip().startswith("[") else parse_json_lines(text)
        except Refusal as refusal:
            raise Refusal(str(refusal).partition(", such as")[0]) from refusal


def _reason_to_keep(path: Path) -> str | None:
    try:
        rows = [row.cells for row in _rows(path)]
    except SourceError:
        rows = [{}]
    if not all({"id", "answer", "question"} <= cells.keys() for cells in rows):
        return "talegraph review did not write this file"
    return "it has answers" if any(cells["answer"] for cells in rows) else None
