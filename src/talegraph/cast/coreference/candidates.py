"""Who is worth considering as the meaning of each mention."""

from functools import cached_property

import numpy as np

from talegraph.cast.coreference.habits import Habits
from talegraph.cast.coreference.nominals import Glossary
from talegraph.cast.coreference.strangers import Strangers
from talegraph.cast.discourse.beliefs import Beliefs, lasting, shortlist
from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.columns import neighbours
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.discourse.salience import Salience
from talegraph.cast.resolved_names import NOBODY

_UNLIKELY = 0.03  # a gender with less chance than this keeps an entity from the candidates


class Context:
    """A book under one state of belief."""

    def __init__(self, discourse: Discourse, beliefs: Beliefs) -> None:
        self.discourse, self.beliefs, self.mentions = discourse, beliefs, discourse.mentions
        self.speakers, self.addressees = (
            np.append(choices.best()[0], [NOBODY]) for choices in (beliefs.speakers, beliefs.addressees)
        )

    @cached_property
    def salience(self) -> Salience:
        return Salience(self.mentions, self.beliefs, self.discourse.turns.start, self.discourse.turns.tag)

    @cached_property
    def glossary(self) -> Glossary:
        discourse, mentions = self.discourse, self.mentions
        selves = np.where(mentions.spoken, self.speakers[mentions.voice], discourse.writers)
        return Glossary(discourse.nominals, mentions, discourse.people, self.beliefs, selves)

    @cached_property
    def habits(self) -> Habits:
        return Habits(self.mentions, self.beliefs, self.speakers, self.addressees)

    @cached_property
    def strangers(self) -> Strangers:
        return Strangers(self.discourse, self.beliefs, self.shares)

    @cached_property
    def shares(self) -> np.ndarray:
        """The reader's probability for each link."""
        return self.mentions.odds / (1 + self.mentions.odds.sum(1, keepdims=True))

    @cached_property
    def follower(self) -> np.ndarray:
        """For each mention, the surest later one that links to it first."""
        order = np.argsort(self.shares[:, 0], kind="stable")
        follower = np.full(len(order) + 1, -1)
        follower[self.mentions.links[order, 0]] = order
        return follower

    @cached_property
    def gendered(self) -> dict[int, np.ndarray]:
        """How many feminine (1) and masculine (-1) words each entity has."""
        who, size = self.beliefs.who[:-1], len(self.discourse.people.she)
        weights = self.beliefs.chance[:-1] * (who >= 0)
        return {
            sign: np.bincount(who.clip(0), weights * (self.mentions.gender == sign), size) for sign in (1, -1)
        }

    @cached_property
    def runs(self) -> dict[str, np.ndarray]:
        """Sorts of mention, for `Salience.last`."""
        mentions, spoken = self.mentions, self.mentions.spoken
        third = (mentions.kind <= Kind.THIRD) & ~mentions.vocative
        sorts = {
            "mention": third,
            "subject": third & mentions.subject,
            "pronoun": mentions.kind == Kind.THIRD,
            "name": third & (mentions.kind == Kind.NAME),
        }
        runs = {"called": mentions.vocative, "no owner": ~mentions.possessive}
        for sort, marked in sorts.items():
            runs[f"spoken {sort}"], runs[f"narrated {sort}"] = marked & spoken, marked & ~spoken
        return {name: self.salience.latest(marked) for name, marked in runs.items()}

    @cached_property
    def _histories(self) -> list[tuple[np.ndarray, range]]:
        """Runs of mentions to draw candidates from, with the steps to take along each."""
        who, kind = self.beliefs.who[:-1], self.mentions.kind
        third = np.flatnonzero((kind <= Kind.THIRD) | ~self.mentions.spoken)
        named = third[(who[third] >= 0) & (who[third] < self.discourse.people.count)]
        return [
            (third, range(-1, -9, -1)),
            (named, range(3)),
            (named[lasting(who[named])], range(-1, -31, -1)),
        ]

    def nearby(self, rows: np.ndarray) -> np.ndarray:
        """A pool of entities for each mention, the likelier first."""
        mentions, who = self.mentions, self.beliefs.who
        turn = self.turn_near(rows)
        recent, coming, earlier = (
            who[neighbours(run, np.searchsorted(run, rows), steps)] for run, steps in self._histories
        )
        linked = who[mentions.links[rows]]
        parties = self.speakers[turn], self.addressees[turn]
        close = who[mentions.apposed[rows]], linked[:, :2], recent[:, :3], *parties, earlier[:, :3]
        return np.column_stack(
            [*close, self.strangers.pool(rows), coming, linked[:, 2:], recent[:, 3:], earlier[:, 3:]]
        )

    def turn_near(self, rows: np.ndarray) -> np.ndarray:
        """The utterance that each mention is in or is the speech tag of, or else the last one before it."""
        last = np.searchsorted(self.discourse.turns.start, self.mentions.head[rows], "right") - 1
        tagged = self.discourse.turns.tagged[rows]
        return np.where(tagged >= 0, tagged, last)

    def fit(self, entities: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """The chance that each entity has the mention's gender."""
        people, gender = self.discourse.people, self.mentions.gender[rows, None]
        return np.where(gender > 0, people.she[entities], np.where(gender < 0, people.he[entities], 1))

    def choose_from(self, pool: np.ndarray, rows: np.ndarray, size: int) -> np.ndarray:
        """Someone unnamed is a candidate only once they have appeared."""
        known = pool < self.discourse.people.count + rows[:, None]
        return shortlist(np.where(known & (self.fit(pool, rows) > _UNLIKELY), pool, NOBODY), size)
