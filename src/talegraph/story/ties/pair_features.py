"""What describes a pair, whichever tie is in question. No feature holds a name.

A table has two rows for each pair, one after the other: the first character as the source, then the second.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from talegraph.english.people.titles import TITLES
from talegraph.records.cast import Character
from talegraph.story.interactions import Pair, cast_of
from talegraph.story.ties.cues import CHANNELS
from talegraph.story.ties.evidence import Evidence, candidate_pairs
from talegraph.story.ties.surnames import Naming

Columns = dict[str, np.ndarray]

_CUES = [f"{channel}: {detail}" for channel, details in CHANNELS.items() for detail in details]
_OCCASIONS = 4  # added to a channel's count, so that a rate from a few occasions stays small
_TITLES = "mr", "mrs", "miss", "master", "dr", "noble", "office", "kin"
_HABITS = "sir", "child", "given name", "surname", "title and surname", "title and given name", "kin"
_MANNERS = "does: harm", "does: hate", "does: order", "with: hatred", "with: service", "with: school"


@dataclass(frozen=True, eq=False)
class Pairs:
    """The pairs to judge in one document, or in a series."""

    books: Sequence[Evidence]

    @cached_property
    def cast(self) -> dict[str, Character]:
        return cast_of([each.book for each in self.books])

    @cached_property
    def namings(self) -> list[Naming]:
        known = {id_: naming for each in self.books for id_, naming in each.namings.items()}
        return [known[id_] for id_ in self.cast]

    @cached_property
    def person(self) -> dict[str, int]:
        return {id_: number for number, id_ in enumerate(self.cast)}

    @cached_property
    def row(self) -> dict[Pair, int]:
        directed = (way for pair in candidate_pairs(self.books, self.cast) for way in (pair, pair[::-1]))
        return {way: row for row, way in enumerate(directed)}

    @cached_property
    def source(self) -> np.ndarray:
        return np.array([self.person[source] for source, _ in self.row], int)

    @cached_property
    def target(self) -> np.ndarray:
        return swapped(self.source)

    def per_person(self, values: np.ndarray) -> np.ndarray:
        """Each character's sum over the rows in which they are the source."""
        return np.bincount(self.source, values, len(self.cast))


def swapped(table: np.ndarray) -> np.ndarray:
    """Each row in the place of its pair's other row."""
    return table[np.arange(len(table)) ^ 1]


def pair_features(pairs: Pairs) -> Columns:
    counts, own = _cue_counts(pairs)
    contact = _contact(pairs)
    directed = _cue_features(counts) | _feelings(pairs) | _closeness(pairs, contact, counts) | _names(pairs)
    people = _people(pairs, counts, own, directed)
    mentions = sum(presence.mentions for each in pairs.books for presence in each.book.presence)
    features = directed | {
        f"{name} (back)": swapped(v) for name, v in directed.items() if not _is_mutual(name)
    }
    features |= {f"source: {name}": values[pairs.source] for name, values in people.items()}
    features |= {f"target: {name}": values[pairs.target] for name, values in people.items()}
    features["book: length"] = np.full(len(pairs.row), np.log1p(mentions))
    features["book: cast"] = np.full(len(pairs.row), np.log1p(len(pairs.cast)))
    gender = people["she"] - people["he"]
    features["gender: same"] = gender[pairs.source] * gender[pairs.target] > 0
    features["gender: opposite"] = gender[pairs.source] * gender[pairs.target] < 0
    return features


def _is_mutual(name: str) -> bool:
    return name.startswith(("with:", "both:"))


def _cue_counts(pairs: Pairs) -> tuple[Columns, Columns]:
    """Each cue's weight by row, and by character for those that are about one alone."""
    column = {name: number for number, name in enumerate(_CUES)}
    counts, own = np.zeros((len(_CUES), len(pairs.row))), np.zeros((len(_CUES), len(pairs.cast)))
    for each in pairs.books:
        for (source, target, name), occasions in each.cues.items():
            if (row := pairs.row.get((source, target))) is not None:
                counts[column[name], row] += sum([weight for weight, _ in occasions])
            elif not target and source in pairs.person:
                own[column[name], pairs.person[source]] += sum([weight for weight, _ in occasions])
    return dict(zip(_CUES, counts)), dict(zip(_CUES, own))


def _cue_features(counts: Columns) -> Columns:
    """Deeds are counted. Words are taken as a rate, since a long talk has some of every kind."""
    features = {}
    for name, values in counts.items():
        channel, _, detail = name.partition(": ")
        if channel in ("does", "plot") or detail == "all":
            features[name] = np.log1p(values)
        elif channel != "is":
            features[name] = 2 * np.sqrt(values / (counts[f"{channel}: all"] + _OCCASIONS))
    return features


def _contact(pairs: Pairs) -> np.ndarray:
    together = np.zeros(len(pairs.row))
    for each in pairs.books:
        for meeting in each.book.meetings:
            if (row := pairs.row.get((meeting.source, meeting.target))) is not None:
                together[row] += meeting.times
    return together + swapped(together)


def _closeness(pairs: Pairs, contact: np.ndarray, counts: Columns) -> Columns:
    """How much of the source's life is the target."""
    features = {"both: together": np.log1p(contact)}
    shared = {"together": contact} | {name: counts[name] for name in ("says: all", "with: they", "with: and")}
    shared["love"] = counts["with: love"] + counts["with: touch"] + counts["with: wooing"]
    shared["marriage"] = counts["with: marriage"]
    for name, values in shared.items():
        features[f"share: {name}"] = np.sqrt(values / (pairs.per_person(values)[pairs.source] + 1))
    features["both: love"] = np.log1p(shared["love"])
    return features


def _feelings(pairs: Pairs) -> Columns:
    warm, hostile = np.zeros((2, len(pairs.row)))
    for each in pairs.books:
        for feeling in each.book.feelings:
            if (row := pairs.row.get((feeling.source, feeling.target))) is not None:
                (warm if feeling.warmth > 0 else hostile)[row] += abs(feeling.warmth)
    balance = (warm - hostile) / (warm + hostile + 1)
    return {"feels: warm": np.log1p(warm), "feels: hostile": np.log1p(hostile), "feels: balance": balance}


def _names(pairs: Pairs) -> Columns:
    namings = pairs.namings
    bearers = Counter(surname for naming in namings for surname in naming.surnames)
    husbands = Counter(words for naming in namings for words in naming.as_husband)
    flags = np.zeros((6, len(pairs.row)))
    for row, (source, target) in enumerate(zip(pairs.source.tolist(), pairs.target.tolist())):
        one, other = namings[source], namings[target]
        if shared := one.surnames & other.surnames:
            couple = max((1 / husbands[words] for words in one.as_wife & other.as_husband), default=0)
            few = 1 / (min(bearers[surname] for surname in shared) - 1)
            flags[:5, row] = 1, few, bool(one.born & other.born), bool(one.married & other.born), couple
        else:
            flags[5, row] = bool(one.born and other.born)
    names = "both: surname", "both: rare surname", "both: born to it", "name: married into", "name: his Mrs."
    return dict(zip((*names, "both: other surnames"), flags))


def _people(pairs: Pairs, counts: Columns, own: Columns, directed: Mapping[str, np.ndarray]) -> Columns:
    """By character: who they are, and how they treat and are treated by everyone."""
    cast, namings = pairs.cast.values(), pairs.namings
    mentions = np.zeros(len(cast))
    for each in pairs.books:
        for presence in each.book.presence:
            if presence.character in pairs.person:
                mentions[pairs.person[presence.character]] += presence.mentions
    titles = [{*naming.titles, *(TITLES[title].kind for title in naming.titles)} for naming in namings]
    people = {
        "she": np.array([character.pronouns == "she" for character in cast], float),
        "he": np.array([character.pronouns == "he" for character in cast], float),
        "narrator": np.array([character.narrator for character in cast]),
        "given name": np.array([naming.has_given_name for naming in namings]),
        "surname": np.array([bool(naming.surnames) for naming in namings]),
        "mentions": np.log1p(mentions),
        "lead": np.sqrt(mentions / (mentions.max() + 1)),
        "dies": own["plot: die"],
    }
    people |= {f"titled {title}": np.array([title in each for each in titles]) for title in _TITLES}
    for sort in CHANNELS["is"]:
        people[f"is {sort}"] = 4 * np.sqrt(own[f"is: {sort}"] / (mentions + _OCCASIONS))
    for label, turn in ("calls others", np.asarray), ("is called", swapped):
        calls = pairs.per_person(turn(counts["calls: all"])) + _OCCASIONS
        for habit in _HABITS:
            people[f"{label} {habit}"] = np.sqrt(pairs.per_person(turn(counts[f"calls: {habit}"])) / calls)
    occasions = pairs.per_person(counts["with: all"]) + _OCCASIONS
    for name in _MANNERS:
        people[name.replace(":", "")] = 3 * np.sqrt(pairs.per_person(counts[name]) / occasions)
    warm, hostile = np.expm1(directed["feels: warm"]), np.expm1(directed["feels: hostile"])
    for label, turn in ("likes others", np.asarray), ("is liked", swapped):
        people[label] = pairs.per_person(turn(warm - hostile)) / (pairs.per_person(turn(warm + hostile)) + 1)
    return people
