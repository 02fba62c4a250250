"""The plot's labels, as training/data/plot/README.md describes them, matched with a book's present cast."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from pathlib import Path

from talegraph.records.analysis import Analysis
from talegraph.story.plot.candidates import Claim, claim_of
from talegraph.story.plot.features.claims import BACKGROUND, MAIN, MINOR, STANDINGS, UNTRUE
from talegraph.story.plot.features.tellings import SCENE, TOLD, UNREAL, VERDICTS
from talegraph.story.plot.features.wordings import WORDINGS
from training.books import LABELS
from training.cast.corpora import NARRATOR
from training.cast.markup import Story

EVENTS, PASSAGES, SENTENCES, TALES = (
    LABELS / "plot" / name for name in ("events.tsv", "passages.tsv", "sentences.tsv", "tales.txt")
)

Row = dict[str, str]


@dataclass
class PlotLabels:
    standings: dict[Claim, int] = field(default_factory=dict)
    verdicts: dict[Claim, list[tuple[int, int, int]]] = field(default_factory=lambda: defaultdict(list))
    # The listed events, each with every claim that stands for it. It has none if the cast lacks a party.
    listed: list[tuple[int, set[Claim]]] = field(default_factory=list)

    wordings: dict[tuple[int, str], int] = field(default_factory=dict)  # by where the cue starts, and kind
    open: set[Claim] = field(default_factory=set)  # the book ends before they can happen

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
def read_table(path: Path) -> dict[str, list[Row]]:
    """The rows, by book."""
    books = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            books[row.get("book", "")].append(row)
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
        narrators = [character.id for character in analysis.cast.characters if character.narrator]
        self._votes = {NARRATOR: Counter(dict.fromkeys(narrators[:1], len(self.at)))}

    def votes(self, name: str) -> Counter[str]:
        if name not in self._votes:
            pattern = r"\s+".join(re.escape(word).replace("'", "['’]") for word in name.split()) + r"\b"
            ends = (match.end() for match in re.finditer(pattern, self.analysis.document.text))
            self._votes[name] = Counter(self.at[end] for end in ends if end in self.at)
        return self._votes[name]

    def character(self, name: str) -> str | None:
        votes = self.votes(name)
        return max(votes, key=votes.__getitem__, default=None)

    def claims(self, row: Row, lost: Collection[str] = ()) -> set[Claim]:
        """`lost` are names to be passed over, alone or within a longer one."""

        def characters(names: str) -> set[str | None]:
            kept = [name for name in names.split("|") if not any(each in name for each in lost)]
            return {self.character(name) for name in kept} - {None} if names else {None}

        pairs = product(characters(row["source"]), characters(row["target"]))
        return {
            claim_of(row["kind"], source, target) for source, target in pairs if source and source != target
        }

    def swallowed(self, rows: list[Row]) -> set[str]:
        """The names of those whom the cast has wrongly merged into somebody greater.

        What happens to them is untrue of that character, and the scorer of claims has to learn to see it.
        """
        bearers = defaultdict(list)
        for person in {row[role] for row in rows for role in ("source", "target")} - {""}:
            for name in person.split("|"):
                if character := self.character(name):
                    bearers[character].append((self.votes(name)[character], name, person))
        lost = set()
        for names in bearers.values():
            _, greatest, person = max(names)
            others = (name for _, name, _ in names if name not in person and greatest not in name)
            lost |= set(others) if greatest != NARRATOR else set()
        return lost


def novel_labels(path: str, analysis: Analysis) -> PlotLabels:
    labels, names, rows = PlotLabels(), Names(analysis), read_table(EVENTS)[path]
    lost = names.swallowed(rows)
    for row in rows:
        claims = names.claims(row, lost)
        if row["standing"] == "open":
            labels.open |= claims
            continue
        standing = STANDINGS.index(row["standing"])
        labels.listed.append((standing, claims))
        for claim in claims:
            labels.add_event(claim, standing)
    return _with_passages(labels, path, names, lost)


def _with_passages(labels: PlotLabels, book: str, names: Names, lost: Collection[str] = ()) -> PlotLabels:
    """A passage that tells an event shows it to be true, unless the list of events says otherwise."""
    for row in read_table(PASSAGES).get(book, ()):
        start = int(row["start"])
        if row["verdict"] in WORDINGS:
            labels.wordings[start, row["kind"]] = WORDINGS.index(row["verdict"])
        if not row["source"]:
            continue
        verdict = VERDICTS.index(row["verdict"])
        for claim in names.claims(row):
            labels.verdicts[claim].insert(0, (start, start + 1, verdict))
        if verdict in (TOLD, SCENE):
            for claim in names.claims(row, lost) - labels.standings.keys():
                labels.add_event(claim, BACKGROUND if claim.kind == "marry" and verdict == TOLD else MINOR)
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


def sentence_labels() -> tuple[str, PlotLabels]:
    """Our own sentences as one text, a paragraph each. A star marks the cue."""
    text, labels = "", PlotLabels()
    for row in read_table(SENTENCES)[""]:
        before, _, after = row["sentence"].partition("*")
        labels.wordings[len(text + before), row["kind"]] = WORDINGS.index(row["verdict"])
        text += f"{before}{after}\n\n"
    return text, labels
