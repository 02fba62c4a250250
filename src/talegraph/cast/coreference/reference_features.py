"""The candidates for each pronoun and description, and what speaks for each."""

from functools import cached_property

import numpy as np

from talegraph.cast.coreference.nominals import Glossary
from talegraph.cast.discourse.beliefs import Beliefs, lasting, neighbours, shortlist
from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.discourse.people import STRANGER
from talegraph.cast.discourse.salience import Salience
from talegraph.cast.resolved_names import NOBODY

Described = tuple[np.ndarray, dict[str, np.ndarray]]  # candidates (rows, k), and their features

_LONG_TEXT = 5000  # mentions; no labelled text says what more would mean
_UNLIKELY = 0.03  # a gender with less chance than this keeps an entity from the candidates


class Context:
    """A book under one state of belief."""

    def __init__(self, discourse: Discourse, beliefs: Beliefs) -> None:
        self.discourse, self.beliefs, self.mentions = discourse, beliefs, discourse.mentions
        self.salience = Salience(discourse.mentions, beliefs, discourse.turns.start, discourse.turns.tag)
        self.speakers, self.addressees = (
            np.append(choices.best()[0], [NOBODY]) for choices in (beliefs.speakers, beliefs.addressees)
        )

    @cached_property
    def glossary(self) -> Glossary:
        discourse, mentions = self.discourse, self.mentions
        selves = np.where(mentions.spoken, self.speakers[mentions.voice], discourse.writers)
        return Glossary(discourse.nominals, mentions, discourse.people, self.beliefs, selves)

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
        return np.column_stack([*close, coming, linked[:, 2:], recent[:, 3:], earlier[:, 3:]])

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
        known = (
            pool < self.discourse.people.count + rows[:, None]
        )  # the unnamed, only once they have appeared
        return shortlist(np.where(known & (self.fit(pool, rows) > _UNLIKELY), pool, NOBODY), size)


def describe_pronouns(context: Context, rows: np.ndarray) -> Described:
    candidates = context.choose_from(context.nearby(rows), rows, 8)
    return candidates, entity_features(context, candidates, rows) | _grammar(context, candidates, rows)


def describe_nominals(context: Context, rows: np.ndarray) -> Described:
    nearby = context.nearby(rows)
    pool = np.column_stack([nearby[:, :2], context.glossary.pool(rows), nearby[:, 2:]])
    candidates = context.choose_from(pool, rows, 12)
    features = entity_features(context, candidates, rows) | _grammar(context, candidates, rows)
    return candidates, features | context.glossary.features(candidates, rows)


def describe_addressed(context: Context, rows: np.ndarray) -> Described:
    """For "you" in speech."""
    mentions, beliefs = context.mentions, context.beliefs
    voice, addressees, calls = mentions.voice[rows], beliefs.addressees, np.flatnonzero(mentions.vocative)
    called = neighbours(calls, np.searchsorted(calls, rows), range(-1, 1))
    called = np.where(mentions.paragraph[called] == mentions.paragraph[rows, None], called, -1)
    likeliest = np.take_along_axis(addressees.entities[voice], np.argsort(-addressees.chances[voice], 1), 1)
    pool = np.column_stack([likeliest[:, :1], beliefs.who[called], likeliest[:, 1:].clip(NOBODY)]).clip(
        NOBODY
    )
    candidates = shortlist(pool, 5)
    features = _parties(context, candidates, rows) | _priors(context, candidates)
    features |= {name: column[rows, None] for name, column in context.discourse.wording.items()}
    for side, call in zip(("before", "after"), called.T):
        means, apart = (
            beliefs.means(candidates, call),
            np.abs(mentions.sentence[call] - mentions.sentence[rows]),
        )
        features[f"called by name: {side}"] = means / np.sqrt(1 + apart[:, None])
        features[f"called by name: {side}, in the sentence"] = means * (apart == 0)[:, None]
    return candidates, features | {
        "reader's links: votes": beliefs.votes(candidates, mentions.links[rows], context.shares[rows]),
        "addressee: log": np.log(addressees.chance_of(candidates, voice) + 0.01),
        "addressee: unknown": addressees.chances[voice, :1],
        "addressee: length of the speech": np.log(
            context.discourse.turns.end - context.discourse.turns.start
        )[voice, None],
    }


def _priors(context: Context, candidates: np.ndarray) -> dict[str, np.ndarray]:
    features = {name: column[candidates] for name, column in context.discourse.people.features.items()}
    size = np.log1p(min(len(context.mentions), _LONG_TEXT))
    return features | {
        "prior: someone new": candidates == STRANGER,
        "prior: length of the text": np.array(size),
    }


def _parties(context: Context, candidates: np.ndarray, rows: np.ndarray) -> dict[str, np.ndarray]:
    beliefs, turns, mentions = context.beliefs, context.discourse.turns, context.mentions
    turn, spoken = context.turn_near(rows), mentions.spoken[rows, None]
    speaks, hears = (
        choices.chance_of(candidates, turn) for choices in (beliefs.speakers, beliefs.addressees)
    )
    tag = turns.tagged[rows, None] >= 0
    paragraphs = np.append(turns.paragraph, [-9, -9])
    beside, below = (mentions.paragraph[rows, None] - paragraphs[turn, None] == step for step in (0, 1))
    following = np.where(~spoken[:, 0] & (paragraphs[turn + 1] == mentions.paragraph[rows]), turn + 1, -1)
    features = {"speaker: of the next in the paragraph": beliefs.speakers.chance_of(candidates, following)}
    places = {
        "here": spoken,
        "tagged": tag,
        "of the paragraph": beside & ~spoken & ~tag,
        "just above": below & ~spoken & ~tag,
    }
    for place, holds in places.items():
        features[f"speaker: {place}"], features[f"addressee: {place}"] = speaks * holds, hears * holds
    return features | {
        "speaker: in speech": spoken,
        "speaker: in a tag": tag,
        "speaker: the narrator": candidates == context.discourse.writers[rows, None],
    }


def entity_features(context: Context, candidates: np.ndarray, rows: np.ndarray) -> dict[str, np.ndarray]:
    """What holds for any kind of mention: links, recent mentions, and the parties to the conversation."""
    mentions, beliefs, salience = context.mentions, context.beliefs, context.salience
    head, links, shares = mentions.head[rows], mentions.links[rows], context.shares[rows]
    before = salience.places(candidates, head)
    features = salience.features(candidates, head, before)
    votes, follower = beliefs.votes(candidates, links, shares), context.follower[rows]
    features |= {
        "reader's links: votes": votes,
        "reader's links: log": np.log(votes + 1e-4),
        "reader's links: share": votes / (1e-4 + votes.sum(1, keepdims=True)),
        "reader's links: to names": beliefs.votes(
            candidates, links, shares * (mentions.kind[links] == Kind.NAME)
        ),
        "reader's links: new": np.log1p(mentions.odds[rows].sum(1, keepdims=True)),
        "reader's links: to no person": (shares * (links < 0)).sum(1, keepdims=True),
        "reader's links: from later": beliefs.means(candidates, follower) * context.shares[follower, :1],
    }
    narrated, third = ~mentions.spoken, (mentions.kind <= Kind.THIRD) & ~mentions.vocative
    runs = {
        "mention": third,
        "subject": third & mentions.subject,
        "name": third & (mentions.kind == Kind.NAME),
    }
    runs["pronoun"] = mentions.kind == Kind.THIRD
    for name, run in runs.items():
        last = np.where(
            narrated[rows, None],
            salience.last(candidates, before, run & narrated),
            salience.last(candidates, before, run & ~narrated),
        )
        features[f"last mention: {name}, near"] = (last >= 0) / np.sqrt(
            1 + (head[:, None] - mentions.head[last]).clip(0) / 8
        )
        features[f"last mention: {name}, latest"] = (last >= 0) & (last == last.max(1, keepdims=True))
        for unit, numbers in ("sentence", mentions.sentence), ("paragraph", mentions.paragraph):
            features[f"last mention: {name}, same {unit}"] = (last >= 0) & (
                numbers[last] == numbers[rows, None]
            )
        if name != "pronoun":
            features[f"last mention: {name}, main"] = (last >= 0) & mentions.main[last]
            features[f"last mention: {name}, same role"] = (
                (last >= 0)
                & (mentions.object[last] == mentions.object[rows, None])
                & (mentions.subject[last] == mentions.subject[rows, None])
            )
    called = salience.last(candidates, before, mentions.vocative)
    features["last mention: called, near"] = (called >= 0) / np.sqrt(
        1 + (head[:, None] - mentions.head[called]).clip(0) / 8
    )
    last = salience.last(candidates, before, ~mentions.possessive)
    for back in 1, 3:
        lately = (last >= 0) & (mentions.sentence[rows, None] - mentions.sentence[last] <= back)
        features[f"last mention: within {back} sentences"] = lately
        features[f"last mention: how many within {back} sentences"] = lately.sum(1, keepdims=True).clip(0, 4)
    features["grammar: object of its verb"] = beliefs.means(candidates, mentions.clause_object[rows])
    features |= {name: column[rows, None] for name, column in context.discourse.wording.items()}
    return features | _parties(context, candidates, rows) | _priors(context, candidates)


def _grammar(context: Context, candidates: np.ndarray, rows: np.ndarray) -> dict[str, np.ndarray]:
    """Gender, and the mention's place in its sentence."""
    mentions, beliefs = context.mentions, context.beliefs
    gender, own = mentions.gender[rows, None], beliefs.means(candidates, rows)
    she, he = (context.gendered[sign][candidates] - own * (gender == sign) for sign in (1, -1))
    subject = beliefs.means(candidates, mentions.clause_subject[rows])
    features = {
        "gender: fits": context.fit(candidates, rows),
        "gender: feminine word": gender > 0,
        "gender: masculine word": gender < 0,
        "gender: by other words": gender * (she - he) / (1 + she + he),
        "gender: other words": np.log1p((she + he).clip(0)),
        "last pass: chance": own,
        "apposition: beside it": beliefs.means(candidates, mentions.apposed[rows]),
        "grammar: subject of its clause": subject,
        "grammar: subject of the clause above": beliefs.means(candidates, mentions.higher_subject[rows]),
        "grammar: has a subject above it": mentions.clause_subject[rows, None] >= 0,
        "grammar: in a list with it": beliefs.means(
            candidates, np.where(mentions.first_conjunct[rows] == rows, -1, mentions.first_conjunct[rows])
        ),
        "grammar: first in its paragraph": (mentions.paragraph[rows] != mentions.paragraph[rows - 1])[
            :, None
        ],
        "grammar: first in its sentence": (mentions.sentence[rows] != mentions.sentence[rows - 1])[:, None],
    }
    for role in "subject", "main", "object", "possessive", "vocative", "reflexive":
        features[f"grammar: is {role}"] = getattr(mentions, role)[rows, None]
    for step in 1, 2:  # a name that is used again at once suggests that the words between meant another
        other = np.minimum(rows + step, len(mentions) - 1)
        close = (other > rows) & (mentions.sentence[other] == mentions.sentence[rows])
        features[f"grammar: named {step} later"] = beliefs.means(
            candidates, np.where(close & (mentions.kind[other] == Kind.NAME), other, -1)
        )
    return features
