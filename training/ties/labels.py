"""The labels of training/data/ties and of our stories, matched with a book's present cast."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from talegraph.records.analysis import Analysis
from talegraph.story.interactions import Pair
from talegraph.story.ties.kinds import CLOSE_KIN, COLUMN, KINDS, OTHER_KIN, SYMMETRIC
from training.books import LABELS
from training.cast.markup import Story
from training.plot.labels import Names, characters_by_position, read_table

PAIRS, PEOPLE = LABELS / "ties" / "pairs.tsv", LABELS / "ties" / "people.tsv"
UNKNOWN = -1

_KIN = {*CLOSE_KIN, *OTHER_KIN} - {"spouse", "guardian"}

# Where the first is listed and the second is not, the second may be true all the same.
_LEFT_OPEN = {
    "spouse": ("relative",),
    "betrothed": ("lover", "suitor"),
    "lover": ("suitor", "betrothed"),
    "enemy": ("rival",),
    "rival": ("enemy",),
    "master": ("colleague",),
    "guardian": ("parent", "relative"),
    "relative": ("cousin", "in-law", "aunt or uncle"),
    "aunt or uncle": ("in-law",),
}
_BY_TONE = {"warm": "friend", "hostile": "enemy"}  # left open where both feel so, unless they are these:
_NO_FRIENDS = {*CLOSE_KIN, *OTHER_KIN, "betrothed", "lover"}


@dataclass
class TieLabels:
    """Among `people`, a pair that is not listed has no tie."""

    people: dict[str, str] = field(default_factory=dict)  # whom each character stands for
    kinds: dict[Pair, list[str]] = field(default_factory=lambda: defaultdict(list))  # by person
    tones: dict[Pair, list[str]] = field(default_factory=dict)  # one, or the first and the last
    # The lesser people whom the cast has merged into a character. What is true of them is not known of it.
    merged: dict[str, list[str]] = field(default_factory=dict)
    left_open: tuple[str, ...] = ()  # kinds that were not looked for
    scraps: set[str] = field(default_factory=set)  # characters who hold a lesser part of a person's mentions

    def truth(self, source: str, target: str) -> np.ndarray:
        """For each kind: 1, 0 or `UNKNOWN`."""
        if (pair := self._persons(source, target)) is None:
            return np.full(len(KINDS), UNKNOWN, np.int8)
        truth = self._truth(pair)
        for other in product(*([self.people[id_], *self.merged.get(id_, ())] for id_ in (source, target))):
            if other != pair:
                truth[(truth == 0) & (self._truth(other) == 1)] = UNKNOWN
        return truth

    def _truth(self, pair: Pair) -> np.ndarray:
        truth = np.zeros(len(KINDS), np.int8)
        forward, back = self.kinds.get(pair, []), self.kinds.get(pair[::-1], [])
        if "?" in forward + back:
            return truth + UNKNOWN
        for kind in self.left_open:
            truth[COLUMN[kind]] = UNKNOWN
        for kind in forward + back:
            truth[[COLUMN[other] for other in _LEFT_OPEN.get(kind, ())]] = UNKNOWN
        for tone, kind in _BY_TONE.items():
            if all(tone in self.tones.get(way, ()) for way in (pair, pair[::-1])) and not _NO_FRIENDS & {
                *forward,
                *back,
            }:
                truth[COLUMN[kind]] = UNKNOWN
        if {"spouse", "lover"} <= {*forward, *back}:
            truth[COLUMN["betrothed"]] = UNKNOWN
        for kind in {*forward, *back} & set(KINDS):
            truth[COLUMN[kind]] = kind in forward or SYMMETRIC[COLUMN[kind]]
        if _KIN & {*forward, *back}:
            truth[COLUMN["relative"]] = 1
        return truth

    def tone(self, source: str, target: str) -> list[str]:
        """Empty if it is not known. Two who have nothing to do with each other are "faint"."""
        if (pair := self._persons(source, target)) is None:
            return []
        is_listed = pair[0] == pair[1] or pair in self.kinds or pair[::-1] in self.kinds
        return self.tones.get(pair, [] if is_listed else ["faint"])

    def _persons(self, source: str, target: str) -> Pair | None:
        first, second = self.people.get(source), self.people.get(target)
        return (first, second) if first and second else None


def novel_labels(path: str, analysis: Analysis) -> TieLabels:
    """A character who stands for several of the people is taken for the one who is named most."""
    names, persons = Names(analysis), defaultdict(Counter)
    for row in read_table(PEOPLE).get(path, ()):
        for spelling in row["spellings"].split("; "):
            if id_ := names.character(spelling):
                persons[id_][row["person"]] += names.votes(spelling)[id_]
    ranked = {id_: [person for person, _ in found.most_common()] for id_, found in persons.items()}
    labels = TieLabels({id_: found[0] for id_, found in ranked.items()})
    labels.merged = {id_: found[1:] for id_, found in ranked.items()}
    labels.left_open = ("neighbour",)
    for row in read_table(PAIRS).get(path, ()):
        pair = row["source"], row["target"]
        labels.kinds[pair] += row["kinds"].split("; ")
        for way, tone in (pair, row["tone"]), (pair[::-1], row["tone_back"]):
            if tone:
                labels.tones[way] = tone.split(" > ")
    return labels


def story_labels(story: Story, analysis: Analysis) -> TieLabels:
    """A character stands for the person whom most of their mentions mean."""
    at, votes = characters_by_position(analysis), defaultdict(Counter)
    for _, end, people in story.mentions:
        if len(people) == 1 and end in at:
            votes[at[end]][people[0]] += 1
    labels = TieLabels({id_: max(found, key=found.__getitem__) for id_, found in votes.items()})
    ranked = sorted(votes, key=lambda id_: votes[id_][labels.people[id_]])
    labels.scraps = set(votes) - set({labels.people[id_]: id_ for id_ in ranked}.values())
    is_statement = story.id.startswith("statement")
    labels.left_open = () if is_statement else ("neighbour", "adviser")
    for source, target, kind, tone in story.ties:
        labels.kinds[source, target].append(kind.replace("aunt-or-uncle", "aunt or uncle"))
        labels.tones[source, target] = labels.tones[target, source] = [tone or "faint"]
    return labels
