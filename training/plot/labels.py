"""The plot's labels, as training/data/plot/README.md describes them, matched with a book's present cast."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from talegraph.records.analysis import Analysis
from talegraph.story.plot.claim_features import MAIN, MINOR, STANDINGS, UNTRUE
from talegraph.story.plot.cues import Claim, claim_of
from talegraph.story.plot.telling_features import SCENE, TOLD, UNREAL, VERDICTS
from training.books import LABELS
from training.cast.corpora import NARRATOR
from training.cast.markup import Story

EVENTS, PASSAGES, TALES = (LABELS / "plot" / name for name in ("events.tsv", "passages.tsv", "tales.txt"))


@dataclass
class PlotLabels:
    standings: dict[Claim, int] = field(default_factory=dict)
    verdicts: dict[Claim, list[tuple[int, int, int]]] = field(default_factory=lambda: defaultdict(list))
    # The listed events, each with every claim that stands for it. It has none if the cast lacks a party.
    listed: list[tuple[int, set[Claim]]] = field(default_factory=list)

    def add_event(self, claim: Claim, standing: int) -> None:
        self.standings[claim] = max(standing, self.standings.get(claim, UNTRUE))
        if claim.target and standing != UNTRUE:
            if claim.kind == "kill":
                self.add_event(Claim("die", claim.target, None), standing)
            elif claim.kind == "refuse":
                self.add_event(Claim("propose", claim.target, claim.source), MINOR)

    def verdict(self, claim: Claim, position: int) -> int | None:
        spans = self.verdicts.get(claim, ())
        return next((verdict for start, end, verdict in spans if start <= position < end), None)


@cache
def read_table(path: Path) -> dict[str, list[dict[str, str]]]:
    """The rows, by book."""
    books = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            books[row["book"]].append(row)
    return dict(books)


def characters_by_position(analysis: Analysis) -> dict[int, str]:
    """Who is meant by the word that ends at each position."""
    ends = analysis.reading.tokens.end.tolist()
    return {
        ends[token]: reference.characters[0]
        for reference in sorted(analysis.cast.references, key=lambda r: r.start_token - r.end_token)
        if len(reference.characters) == 1
        for token in (
            range(reference.start_token, reference.end_token)
            if reference.form == "name"
            else [reference.head_token]
        )
    }


class Names:
    """The character whom a spelling most often stands for."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.at = analysis, characters_by_position(analysis)
        self.known = {NARRATOR: next((c.id for c in analysis.cast.characters if c.narrator), None)}

    def character(self, name: str) -> str | None:
        if name not in self.known:
            pattern = r"\s+".join(map(re.escape, name.split())) + r"\b"
            ends = (match.end() for match in re.finditer(pattern, self.analysis.document.text))
            votes = Counter(self.at[end] for end in ends if end in self.at)
            self.known[name] = max(votes, key=votes.__getitem__, default=None)
        return self.known[name]

    def claims(self, row: dict[str, str]) -> Iterator[Claim]:
        sources, targets = (
            {self.character(name) for name in row[role].split("|")} - {None} if row[role] else {None}
            for role in ("source", "target")
        )
        return (claim_of(row["kind"], s, t) for s in sources for t in targets if s and s != t)


def novel_labels(path: str, analysis: Analysis) -> PlotLabels:
    labels, names = PlotLabels(), Names(analysis)
    for row in read_table(EVENTS)[path]:
        standing, claims = STANDINGS.index(row["standing"]), set(names.claims(row))
        labels.listed.append((standing, claims))
        for claim in claims:
            labels.add_event(claim, standing)
    return _with_passages(labels, path, names)


def _with_passages(labels: PlotLabels, book: str, names: Names) -> PlotLabels:
    for row in read_table(PASSAGES).get(book, ()):
        start, verdict = int(row["start"]), VERDICTS.index(row["verdict"])
        for claim in names.claims(row):
            labels.verdicts[claim].insert(0, (start, start + 1, verdict))
            if verdict in (TOLD, SCENE) and claim not in labels.standings:
                labels.add_event(claim, MINOR)
    return labels


def story_labels(story: Story, analysis: Analysis) -> PlotLabels:
    """A story's people are matched with the characters that most of their mentions are given to."""
    at, votes = characters_by_position(analysis), defaultdict(Counter)
    for _, end, people in story.mentions:
        if len(people) == 1 and end in at:
            votes[people[0]][at[end]] += 1
    owners = {
        character: max(votes, key=lambda p: votes[p][character]) for character in set(at.values()) if votes
    }
    labels, events = PlotLabels(), {}
    for start, end, kind, source, target, status in story.tellings:
        sources, targets = (
            [c for c in votes.get(person, ()) if owners[c] == person] if person else [None]
            for person in (source, target)
        )
        claims = {claim_of(kind, s, t) for s in sources for t in targets}
        verdict = {"scene": SCENE, "told": TOLD, "untrue": UNREAL}[status]
        standing = UNTRUE if verdict == UNREAL else MAIN
        events[kind, source, target, standing] = standing, claims
        for claim in claims:
            labels.add_event(claim, standing)
            labels.verdicts[claim].append((start, end, verdict))
        if kind == "kill" and verdict != UNREAL:
            for claim in claims:
                labels.verdicts[Claim("die", claim.target, None)].append((start, end, verdict))
    labels.listed = list(events.values())
    return _with_passages(labels, story.id, Names(analysis))
