"""Who speaks, and whom each mention means. Each depends on the other, so they are decided in turn, twice."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from talegraph.cast.coreference.candidates import Context
from talegraph.cast.coreference.chains import follow_links
from talegraph.cast.coreference.groups import describe_groups
from talegraph.cast.coreference.reference_features import (
    Described,
    describe_addressed,
    describe_nominals,
    describe_pronouns,
)
from talegraph.cast.discourse.beliefs import Beliefs, Choices
from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.discourse.people import EMPTY
from talegraph.cast.quotations.speaker_features import describe_turns
from talegraph.cast.quotations.speakers import SPEAKS, attribute
from talegraph.cast.resolved_names import NOBODY
from talegraph.cast.scorers import Scorers, shipped
from talegraph.models.scorers import Features, Scorer, sigmoid, softmax, stack

PASSES = (1, 2)

_BLOCK = 2048  # mentions at a time, which bounds the memory


class Task(NamedTuple):
    """A kind of mention that has a scorer."""

    rows: Callable[[Discourse], np.ndarray]
    describe: Callable[[Context, np.ndarray], Described]


TASKS = {
    "pronouns": Task(lambda book: book.mentions.rows_of(Kind.THIRD), describe_pronouns),
    "descriptions": Task(lambda book: book.mentions.rows_of(Kind.DESCRIPTION), describe_nominals),
}
ADDRESSED = Task(
    lambda book: np.flatnonzero((book.mentions.kind == Kind.SECOND) & book.mentions.spoken),
    describe_addressed,
)
GROUPS = Task(lambda book: book.mentions.rows_of(Kind.WE, Kind.THEY), describe_groups)


@dataclass(frozen=True, eq=False)
class Resolution:
    beliefs: Beliefs
    mention_reasons: dict[int, str]
    speaker_reasons: list[str]
    groups: dict[int, tuple[list[int], float]]  # by mention: the members, and the chance of the least sure


def tasks_of(number: int) -> dict[str, Task]:
    """The tasks of one pass, by the names of their scorers."""
    tasks = {f"{name}-{number}": task for name, task in TASKS.items()}
    return tasks | {"you": ADDRESSED} if number == PASSES[-1] else tasks


def resolve(discourse: Discourse, scorers: Scorers = shipped) -> Resolution:
    beliefs, mention_reasons, speaker_reasons = follow_links(discourse), dict[int, str](), list[str]()
    for number in PASSES:
        last = number == PASSES[-1]
        beliefs = decide_speakers(discourse, beliefs, scorers, number, speaker_reasons if last else None)
        beliefs = decide_mentions(
            Context(discourse, beliefs), tasks_of(number), scorers, mention_reasons if last else None
        )
    return Resolution(
        beliefs,
        mention_reasons,
        speaker_reasons,
        dict(_groups(Context(discourse, beliefs), scorers("groups"))),
    )


def decide_speakers(
    discourse: Discourse, beliefs: Beliefs, scorers: Scorers, number: int, reasons: list[str] | None = None
) -> Beliefs:
    """With the speakers, "I" and "you" are known too."""
    turns, mentions = discourse.turns, discourse.mentions
    if not len(turns):
        return beliefs
    seats, features = describe_turns(discourse, beliefs, number > PASSES[0])
    scorer, mover = scorers(f"speakers-{number}"), scorers(f"moves-{number}")
    scores = scorer(features)
    speakers, addressees = attribute(turns, seats, scores, mover(features)[:, 0])
    if reasons is not None:
        chosen = np.arange(len(seats)), speakers.chances.argmax(1)
        by_itself = softmax(np.where(seats == EMPTY, -np.inf, scores[..., SPEAKS]))[chosen] > 0.5
        found = np.where(by_itself, _reasons(scorer, features, speakers), "turn-taking")
        reasons += np.where(features["speech tag: subject"][chosen] > 0, "speech tag", found).tolist()
    who, chance = beliefs.who.copy(), beliefs.chance.copy()
    direct = mentions.spoken & (discourse.wording["wording: in a quotation within speech"] == 0)
    for kind, choices in (Kind.FIRST, speakers), (Kind.SECOND, addressees):
        rows = np.flatnonzero(direct & (mentions.kind == kind))
        who[rows], chance[rows] = (column[mentions.voice[rows]] for column in choices.best())
    return Beliefs(who, chance, speakers, addressees)


def blocks(
    context: Context, task: Task, rows: np.ndarray | None = None
) -> Iterator[tuple[np.ndarray, Described]]:
    rows = task.rows(context.discourse) if rows is None else rows
    for start in range(0, len(rows), _BLOCK):
        yield rows[start : start + _BLOCK], task.describe(context, rows[start : start + _BLOCK])


def decide_mentions(
    context: Context, tasks: Mapping[str, Task], scorers: Scorers, reasons: dict[int, str] | None = None
) -> Beliefs:
    beliefs, mentions, named = context.beliefs, context.mentions, context.discourse.people.count
    who, chance = beliefs.who.copy(), beliefs.chance.copy()
    for name, task in tasks.items():
        scorer = scorers(name)
        for rows, (candidates, features) in blocks(context, task):
            choices = Choices(
                candidates, softmax(np.where(candidates == EMPTY, -np.inf, scorer(features)[..., 0]))
            )
            who[rows], chance[rows] = choices.best()
            if reasons is not None:
                reasons.update(zip(rows.tolist(), _reasons(scorer, features, choices)))
    new = np.flatnonzero((who[:-1] == NOBODY) & np.isin(mentions.kind, [Kind.THIRD, Kind.DESCRIPTION]))
    who[new], chance[new] = named + new, 1
    rows = mentions.rows_of(Kind.PREDICATE)
    who[rows], chance[rows] = who[mentions.clause_subject[rows]], chance[mentions.clause_subject[rows]]
    return _follow_founders(replace(beliefs, who=who, chance=chance), named)


def _follow_founders(beliefs: Beliefs, named: int) -> Beliefs:
    """Whoever was taken for an unnamed entity goes where that entity's first mention has now gone."""

    def followed(entities: np.ndarray) -> np.ndarray:
        return np.where(entities >= named, who[(entities - named).clip(0)], entities)

    who, chance = beliefs.who, beliefs.chance
    while (moved := (now := followed(who)) != who).any():
        who, chance = now, np.where(moved, chance * chance[(who - named).clip(0)], chance)
    parties = (
        choices._replace(entities=followed(choices.entities))
        for choices in (beliefs.speakers, beliefs.addressees)
    )
    return Beliefs(who, chance, *parties)


def _reasons(scorer: Scorer, features: Features, choices: Choices) -> list[str]:
    """What most sets each row's choice apart from the runner-up."""
    rows, width = choices.chances.shape
    places = np.argsort(-choices.chances, axis=1)[:, :2].T + width * np.arange(rows)
    both = {
        name: column.take(places) if column.shape[1:] == (width,) else column.T
        for name, column in features.items()
    }
    table = stack(both, scorer.names)
    chosen, rivals = table[0], table[1]
    echoes = [name.startswith("last pass") for name in scorer.names]  # which would explain nothing
    return scorer.reasons(chosen, np.where(echoes, chosen, rivals))


def _groups(context: Context, scorer: Scorer) -> Iterator[tuple[int, tuple[list[int], float]]]:
    for rows, (candidates, features) in blocks(context, GROUPS):
        chances = sigmoid(scorer(features)[..., 0]) * (candidates >= 0)
        for row in np.flatnonzero((chances > 0.5).any(1)).tolist():
            members = chances[row] > 0.5
            yield int(rows[row]), (candidates[row, members].tolist(), float(chances[row, members].min()))
