"""One book with its names tied to people, who from here on are numbers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from talegraph.cast.aliases.bearers import Bearers, describe_mentions, find_bearers
from talegraph.cast.aliases.group_features import Groups
from talegraph.cast.aliases.people import AliasClusters, Person
from talegraph.cast.names.genders import GENDERS, describe_genders
from talegraph.cast.names.mentions import Name, NameMention
from talegraph.cast.names.usage import NamedBook
from talegraph.cast.narrators.narration import Told
from talegraph.cast.narrators.sections import signed_quotations
from talegraph.cast.prose import Prose
from talegraph.cast.scorers import Scorers
from talegraph.english.people.pronouns import forms_of
from talegraph.english.people.titles import TITLES
from talegraph.models.scorers import Scorer, softmax, stack

NOBODY = -1


class Choice(NamedTuple):
    """Why a mention of a name went to someone, and how surely."""

    chance: float
    reason: str
    namesakes: list[int]  # all whom it could mean


@dataclass(frozen=True, eq=False)
class ResolvedNames:
    prose: Prose
    clusters: AliasClusters
    people: list[Person]
    genders: np.ndarray  # (people, 4): the chances of she, he, they and it
    gender_reasons: list[str]
    namings: list[tuple[NameMention, int]]
    choices: list[Choice]  # for each of those
    refused: list[NameMention]  # names that mean no character
    dropped: set[int]  # the tokens of those that a correction refused: they and their speech are nobody's
    writers: list[int]  # for each token, who "I" would be outside speech
    readers: list[int]  # and who "you" would be
    fixed_speakers: dict[int, int]  # by utterance: from speaker headings and signatures


def resolve_names(
    books: Sequence[NamedBook], narration: Sequence[Sequence[Told]], clusters: AliasClusters, scorers: Scorers
) -> list[ResolvedNames]:
    people, resolved = clusters.people, []
    numbers: dict[Name | None, int] = {name: n for n, person in enumerate(people) for name in person.names}
    groups = Groups(clusters.comparison, clusters.numbers(), scorers("genders"))
    genders, reasons = _genders(groups, clusters, scorers("genders"))
    bearers = find_bearers(clusters, groups)
    for book, told in zip(books, narration):
        writers, readers = ([NOBODY] * len(book.prose.tokens) for _ in range(2))
        for start, end, writer, reader in told:
            writers[start:end] = [numbers.get(writer, NOBODY)] * (end - start)
            readers[start:end] = [numbers.get(reader, NOBODY)] * (end - start)
        placed = _of_one_narrator(list(_place(book, clusters, bearers, scorers("bearers"))), writers)
        refused = [
            m for m in book.mentions if m.name not in numbers and (not m.role or m.name in clusters.settled)
        ]
        namings, choices = [each[:2] for each in placed], [each[2] for each in placed]
        dropped = {t for m in refused if m.name in clusters.settled for t in range(m.start, m.end)}
        fixed = {turn: NOBODY for turn, said in enumerate(book.prose.utterances) if said.tag in dropped}
        fixed.update(_headed(book, numbers, writers))
        resolved.append(
            ResolvedNames(
                book.prose,
                clusters,
                people,
                genders,
                reasons,
                namings,
                choices,
                refused,
                dropped,
                writers,
                readers,
                fixed,
            )
        )
    return resolved


def _genders(groups: Groups, clusters: AliasClusters, scorer: Scorer) -> tuple[np.ndarray, list[str]]:
    """Of a narrator without a name nothing is known. In a correction, a title has the last word."""
    people = clusters.people
    rows = np.where([person.count > 0 for person in people], np.arange(len(people)), -1).astype(int)
    chances, table = groups.genders[rows], stack(describe_genders(groups.counts), scorer.names)
    chances[rows < 0] = 0.5, 0.5, 0, 0
    reasons = [
        scorer.reasons(table[rows], table[np.full(len(rows), -1)], each) for each in range(chances.shape[1])
    ]
    chosen = [reasons[best][person] for person, best in enumerate(chances.argmax(1).tolist())]
    for number, person in enumerate(people):
        titled = {TITLES[name.title].gender for name in person.names if name.title} - {""}
        if len(titled) == 1 and not clusters.settled.isdisjoint(person.names):
            chances[number], chosen[number] = np.isin(GENDERS, list(titled)), "their title"
    return chances, chosen


_Placed = tuple[NameMention, int, Choice]


def _place(book: NamedBook, clusters: AliasClusters, bearers: Bearers, scorer: Scorer) -> Iterator[_Placed]:
    rows, people, features = describe_mentions(book, clusters, bearers)
    table = stack(features, scorer.names)
    scores = scorer.apply(table)[..., 0]
    scores[:, 1:][people[:, 1:] < 0] = -np.inf
    chances, best = softmax(scores), scores[:, 1:].argmax(1) + 1
    moved = np.flatnonzero(best > 1)
    reasons = dict(zip(moved.tolist(), scorer.reasons(table[moved, best[moved]], table[moved, 1])))
    elsewhere = book.uses["a place"][rows] & (chances[:, 0] > 0.5)
    for place, (row, column, namesakes, chance) in enumerate(
        zip(rows.tolist(), best.tolist(), people.tolist(), chances.tolist())
    ):
        mention = book.mentions[row]
        if mention.name in clusters.settled:
            yield mention, namesakes[1], Choice(1.0, "a correction", [])
        elif not elsewhere[place]:
            reason = reasons.get(place) or ("the name's usual bearer" if namesakes[2] >= 0 else "name")
            yield mention, namesakes[column], Choice(chance[column], reason, namesakes[1:])


def _of_one_narrator(placed: list[_Placed], writers: Sequence[int]) -> list[_Placed]:
    """Another teller's "my mother" is not the same woman."""
    tellers = Counter((m.name, writers[m.head]) for m, _, _ in placed if m.name.is_narrators_kin)
    usual = {name: writer for (name, writer), _ in reversed(tellers.most_common())}
    return [
        each for each in placed if usual.get(each[0].name, writers[each[0].head]) == writers[each[0].head]
    ]


def _headed(
    book: NamedBook, numbers: Mapping[Name | None, int], writers: Sequence[int]
) -> Iterator[tuple[int, int]]:
    yield from ((index, numbers[name]) for index, name in signed_quotations(book) if name in numbers)
    for index, utterance in enumerate(book.prose.utterances):
        if utterance.heading and utterance.heading.lower() in forms_of("i"):
            yield index, writers[utterance.start]
        elif utterance.heading:
            yield index, numbers.get(book.headings.get(utterance.heading), NOBODY)


def readdress(names: ResolvedNames, addressees: np.ndarray, chances: np.ndarray) -> None:
    """Give a shared name, where it is used to someone's face, to the namesake who is being spoken to."""
    for index, ((mention, person), choice) in enumerate(zip(names.namings, names.choices)):
        turn = names.prose.voice[mention.head]
        heard = int(addressees[turn]) if mention.vocative else NOBODY
        if NOBODY < heard != person and heard in choice.namesakes and chances[turn] > choice.chance:
            names.namings[index] = mention, heard
            names.choices[index] = choice._replace(chance=float(chances[turn]), reason="the one spoken to")
