"""Who might speak or hear each utterance, and what it and the narration beside it say for each."""

import numpy as np

from talegraph.cast.discourse.beliefs import Beliefs, lasting, shortlist
from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.columns import Columns, Totals, neighbours
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.discourse.people import STRANGER
from talegraph.cast.discourse.salience import Salience
from talegraph.cast.quotations.style import style_features
from talegraph.cast.resolved_names import NOBODY

SEATS = 10

# Steps from an utterance along a run of mentions, the likelier first. 0 is the next mention.
_NEAR = np.array([-1, 0, -2, 1, -3, 2, -4, 3])
_FAR = np.array([-1, -2, 0, -3, -4, 1, -5, -6])


def describe_turns(discourse: Discourse, beliefs: Beliefs, with_style: bool) -> tuple[np.ndarray, Columns]:
    """The entity in each seat (turns, seats), and their features."""
    turns, seats = discourse.turns, _seat(discourse, beliefs)
    salience = Salience(discourse.mentions, beliefs, turns.start, turns.tag)
    features = salience.features(seats, turns.start, salience.places(seats, turns.start))
    features |= {name: column[seats] for name, column in discourse.people.features.items()}
    features |= {name: column[:, None] for name, column in turns.features.items()}
    features |= _narration(discourse, beliefs, seats) | _speech(discourse, beliefs, seats)
    features |= _continuity(discourse, beliefs)
    votes, tagged = beliefs.votes(seats, turns.voted, turns.votes), beliefs.who[turns.tag]
    tags = np.bincount(tagged[tagged >= 0], beliefs.chance[turns.tag][tagged >= 0], len(discourse.people.she))
    features |= {
        "reader's choice: votes": votes,
        "reader's choice: log": np.log(votes + 0.01),
        "prior: a stranger": seats == STRANGER,
        "prior: the narrator": seats == turns.writer[:, None],
        "prior: there is a narrator": turns.writer[:, None] >= 0,
        "prior: speech tags": np.log1p((tags[seats] - features["speech tag: subject"]).clip(0)),
    }
    if with_style:
        features |= style_features(turns.words, seats, beliefs.speakers, beliefs.addressees)
        features |= _partners(seats, beliefs)
    return seats, features


def _narration(discourse: Discourse, beliefs: Beliefs, seats: np.ndarray) -> Columns:
    """Speech tags, and who acts beside the utterance."""
    mentions, turns, people = discourse.mentions, discourse.turns, discourse.people
    sure = np.append(np.isin(mentions.kind, [Kind.NAME, Kind.FIRST]), [False])
    gender, leaning = np.append(mentions.gender, [0]), (people.she - people.he)[seats]
    places = {"speech tag: subject": turns.tag, "speech tag: hearer": turns.hearer}
    places |= {f"action beside it: {beat}": rows for beat, rows in turns.beats.items()}
    features = {"speech tag: the owner": beliefs.means(seats, np.append(mentions.owner, [-1])[turns.tag])}
    they = np.append(mentions.kind == Kind.THEY, [False])[turns.tag, None]
    features["speech tag: they"] = they * people.they[seats]
    for name, rows in places.items():
        features[name] = beliefs.means(seats, rows)
        features[f"{name}, by name"] = features[name] * sure[rows, None]
        if "anyone" not in name:
            features[f"{name}, gender"] = gender[rows, None] * leaning
            features[f"{name}, there"] = rows[:, None] >= 0
    return features


def _speech(discourse: Discourse, beliefs: Beliefs, seats: np.ndarray) -> Columns:
    """Who is addressed or spoken of, in the utterance and in its neighbours."""
    mentions, people, inside = discourse.mentions, discourse.people, discourse.turns.inside
    named, called = np.append(mentions.kind == Kind.NAME, [False]), np.append(mentions.vocative, [False])

    def among(rows: np.ndarray, marked: np.ndarray) -> np.ndarray:
        return beliefs.votes(seats, rows, marked[rows]).clip(0, 1)

    gender = (np.append(mentions.gender, [0]) * called)[inside].sum(1, keepdims=True).clip(-1, 1)
    features = {
        "called by name: here": among(inside, named & called),
        "called by name: described": among(inside, ~named & called),
        "called by name: gender": gender * (people.she - people.he)[seats],
        "spoken of: by name": among(inside, named & ~called),
        "spoken of: described": among(inside, ~named & ~called),
    }
    padded = np.pad(inside, ((1, 1), (0, 0)), constant_values=-1)
    for side, rows in ("before", padded[:-2]), ("after", padded[2:]):
        features[f"called by name: in the one {side}"] = among(rows, named & called)
        features[f"spoken of: in the one {side}"] = among(rows, named & ~called)
    return features | {"called by name: anyone": features["called by name: here"].max(1, keepdims=True)}


def _continuity(discourse: Discourse, beliefs: Beliefs) -> Columns:
    """Whether an utterance's own clues point at the same person as those of the ones before it."""
    mentions, turns = discourse.mentions, discourse.turns
    called = np.where(np.append(mentions.vocative, [False])[turns.inside[:, 0]], turns.inside[:, 0], -1)
    beat = np.where(
        turns.beats["subject before"] >= 0, turns.beats["subject before"], turns.beats["subject after"]
    )
    acting = np.where(turns.tag >= 0, turns.tag, beat)
    pairs = {
        "tag and the last tag": (turns.tag, np.roll(turns.tag, 1)),
        "actor and the last actor": (acting, np.roll(acting, 1)),
        "actor and the one before that": (acting, np.roll(acting, 2)),
        "actor and the last one called": (acting, np.roll(called, 1)),
        "one called and the last actor": (called, np.roll(acting, 1)),
    }
    features = {}
    for name, (own, other) in pairs.items():
        sure = beliefs.chance[own] * beliefs.chance[other]
        same = beliefs.who[own] == beliefs.who[other]
        features[f"turn-taking: {name}, the same"] = (sure * same)[:, None]
        features[f"turn-taking: {name}, different"] = (sure * ~same)[:, None]
    return features


def _partners(seats: np.ndarray, beliefs: Beliefs) -> Columns:
    """How much each talks, in the whole book, with the speakers just before and after."""
    speakers, chances = beliefs.speakers.best()
    weights = chances[1:] * chances[:-1] * (speakers[1:] != speakers[:-1])
    talks = Totals(
        np.append(speakers[1:], speakers[:-1]), np.append(speakers[:-1], speakers[1:]), np.tile(weights, 2)
    )
    features = {}
    for side, step in ("before", -1), ("after", 1):
        partner = neighbours(speakers, np.arange(len(seats)), range(step, step + 1))
        times = (talks(partner, seats) - 2 * (seats == speakers[:, None])).clip(0)
        features[f"usual partners: of the one {side}"] = np.log1p(times)
        features[f"usual partners: of the one {side}, share"] = times / (times.sum(1, keepdims=True) + 4)
    return features


def _seat(discourse: Discourse, beliefs: Beliefs) -> np.ndarray:
    """Those whom the utterance's own clues point at come first, and then those who are about."""
    mentions, turns, who = discourse.mentions, discourse.turns, beliefs.who

    def around(rows: np.ndarray, steps: np.ndarray) -> np.ndarray:
        return who[neighbours(rows, np.searchsorted(mentions.head[rows], turns.start), steps)]

    named, told = (who[:-1] >= 0) & (who[:-1] < discourse.people.count), ~mentions.spoken
    in_talk = np.where(mentions.vocative, named, turns.tagged[:-1] >= 0)
    runs = [np.flatnonzero(run) for run in (in_talk, told & named, told & mentions.main)]
    talking, *narrated = (around(rows, _NEAR) for rows in runs)
    near = np.stack(narrated, 2).reshape(len(turns), -1)
    far = np.stack([around(rows[lasting(who[rows], 4)], _FAR) for rows in runs], 2).reshape(len(turns), -1)
    beats = turns.beats["subject before"], turns.beats["subject after"]
    own = who[np.column_stack([turns.tag, turns.hearer, *beats])]
    parties = (choices.best()[0] for choices in (beliefs.speakers, beliefs.addressees))
    believed = [neighbours(party, np.arange(len(turns)), np.array([0, -1, 1])) for party in parties]
    voted = np.where(turns.votes[:, :2] > 0, who[turns.voted[:, :2]], NOBODY)
    pool = [turns.fixed, own, turns.writer, *believed, talking, near[:, :8], voted, far, near[:, 8:]]
    return shortlist(np.column_stack(pool), SEATS)
