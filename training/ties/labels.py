"""The labels of training/data/ties and of our stories, matched with a book's present cast."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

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


@dataclass
class TieLabels:
    """Among `people`, a pair that is not listed has no tie."""

    people: dict[str, str] = field(default_factory=dict)  # whom each character stands for
    kinds: dict[Pair, list[str]] = field(default_factory=lambda: defaultdict(list))  # by person
    tones: dict[Pair, list[str]] = field(default_factory=dict)  # one, or the first and the last
    left_open: tuple[str, ...] = ()  # kinds that were not looked for

    def truth(self, source: str, target: str) -> np.ndarray:
        """For each kind: 1, 0 or `UNKNOWN`."""
        truth = np.zeros(len(KINDS), np.int8)
        if (pair := self._persons(source, target)) is None:
            return truth + UNKNOWN
        forward, back = self.kinds.get(pair, []), self.kinds.get(pair[::-1], [])
        if "?" in forward + back:
            return truth + UNKNOWN
        for kind in self.left_open:
            truth[COLUMN[kind]] = UNKNOWN
        for kind in forward + back:
            truth[[COLUMN[other] for other in _LEFT_OPEN.get(kind, ())]] = UNKNOWN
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
        is_listed = pair in self.kinds or pair[::-1] in self.kinds
        return self.tones.get(pair, [] if is_listed else ["faint"])

    def _persons(self, source: str, target: str) -> Pair | None:
        first, second = self.people.get(source), self.people.get(target)
        return (first, second) if first and second and first != second else None


def novel_labels(path: str, analysis: Analysis) -> TieLabels:
    """A character who stands for two of the people is left out."""
    names, persons = Names(analysis), defaultdict(set)
    for row in read_table(PEOPLE).get(path, ()):
        for spelling in row["spellings"].split("; "):
            persons[names.character(spelling)].add(row["person"])
    labels = TieLabels({id_: min(found) for id_, found in persons.items() if id_ and len(found) == 1})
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
    is_statement = story.id.startswith("statement")
    labels.left_open = () if is_statement else ("neighbour", "adviser")
    for source, target, kind, tone in story.ties:
        labels.kinds[source, target].append(kind.replace("aunt-or-uncle", "aunt or uncle"))
        labels.tones[source, target] = labels.tones[target, source] = [tone or "faint"]
    return labels
