"""Pairs that people judged (Massey, Xia, Bamman and Smith, 2015). They are never fitted on."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from talegraph.english.people.titles import TITLES
from talegraph.records.analysis import Analysis
from talegraph.records.story.ties import Bond
from training.plot.labels import Names

# The judges' categories, and the kinds that agree with them.
_AGREEING = {
    "husband/wife, lovers, unrequited love interest": "spouse, betrothed, lover, suitor",
    "parent, child, foster parent, step-parent, step-child, orphan": "parent, child, guardian, ward",
    "brother/sister, half relation": "sibling",
    "uncle/aunt, niece/nephew, cousin, grandparent, in-law relation": (
        "aunt or uncle, niece or nephew, cousin, grandparent, grandchild, in-law, relative"
    ),
    "friend": "friend",
    "enemy, rivals": "enemy, rival",
    "servant, master, employee, employer": "master, servant",
    "teacher, student": "teacher, pupil",
    "colleague, client, person offering service to client": "colleague, adviser, client",
}
_KINDS = {each: kinds.split(", ") for listing, kinds in _AGREEING.items() for each in listing.split(", ")}
_TONES = {"positive": "warm", "negative": "hostile"}


class Judgement(NamedTuple):
    names: tuple[str, ...]
    characters: set[str | None]
    kinds: set[str]  # any that agree with a judge
    tone: str | None  # if the judges agree on warm or hostile

    def main_bond(self, bonds: Sequence[Bond]) -> Bond | None:
        return next((bond for bond in bonds if {bond.source, bond.target} == self.characters), None)


def judged_books(data: Path) -> dict[str, str]:
    """Titles, by path."""
    return {row["text_path"]: row["title"] for row in _rows(data / "relations" / "books.tsv")}


def judgements(data: Path, title: str, analysis: Analysis) -> Iterator[Judgement]:
    """Those whose two names are in the text."""
    pairs, names = defaultdict(list), Names(analysis)
    for row in _rows(data / "relations" / "character_relation_annotations.tsv"):
        if row["title"] == title:
            pairs[tuple(sorted((row["character_1"], row["character_2"])))].append(row)
    for pair, rows in pairs.items():
        first, second = (_spelling(analysis.document.text, name) for name in pair)
        if first and second and first != second:
            kinds = {kind for row in rows for kind in _KINDS.get(row["fine_category"], ())}
            affinities = {row["affinity"] for row in rows}
            tone = _TONES.get(affinities.pop()) if len(affinities) == 1 else None
            yield Judgement(pair, {names.character(first), names.character(second)}, kinds, tone)


def _spelling(text: str, name: str) -> str | None:
    """The fullest form of a judge's name for someone that the text has."""
    words = [word for word in name.partition(" (")[0].split() if word.lower() != "the"]
    if words[0].rstrip(".").lower() in TITLES:
        parts = words[1:2] if words[2:] else []
    else:
        parts = [words[0], words[-1]]
    forms = [" ".join(words), f"{words[0]} {words[-1]}", *parts]
    for form in (*forms, *(form.replace(".", "") for form in forms)):
        if re.search(r"\b" + r"\s+".join(map(re.escape, form.split())) + r"\b", text):
            return form
    return None


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))
