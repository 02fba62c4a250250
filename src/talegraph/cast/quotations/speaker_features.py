"""Who might speak or hear each utterance, and what it and the narration beside it say for each."""

import numpy as np

from talegraph.cast.discourse.beliefs import Beliefs, lasting, neighbours, shortlist
from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.discourse.people import STRANGER
from talegraph.cast.discourse.salience import Salience
from talegraph.cast.quotations.style import style_features
from talegraph.cast.resolved_names import NOBODY

SEATS = 10


def describe_turns(
    discourse: Discourse, beliefs: Beliefs, with_style: bool
) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """The entity in each seat (turns, seats), and their features."""
    mentions, turns, people = discourse.mentions, discourse.turns, discourse.people
    seats = _seat(discourse, beliefs)
    salience = Salience(mentions, beliefs, turns.start, turns.tag)
    features = salience.features(seats, turns.start, salience.places(seats, turns.start))
    features |= {name: column[seats] for name, column in people.features.items()}
    features |= {name: column[:, None] for name, column in turns.features.items()}
    kind, gender, vocative = (
        np.append(column, [0]) for column in (mentions.kind, mentions.gender, mentions.vocative)
    )
    leaning = (people.she - people.he)[seats]
    places = {"speech tag: subject": turns.tag, "speech tag: hearer": turns.hearer}
    for name, rows in (
        places | {f"action beside it: {beat}": rows for beat, rows in turns.beats.items()}
    ).items():
        features[name] = means = beliefs.means(seats, rows)
        features[f"{name}, by name"] = means * np.isin(kind[rows], [Kind.NAME, Kind.FIRST])[:, None]
        if "subject" in name or "hearer" in name:
            features[f"{name}, gender"] = gender[rows, None] * leaning
            features[f"{name}, there"] = rows[:, None] >= 0
    named, called = kind[turns.inside] == Kind.NAME, vocative[turns.inside] > 0
    by_name = beliefs.votes(seats, turns.inside, named & called).clip(0, 1)
    tags = np.bincount(beliefs.who[turns.tag] + 1, beliefs.chance[turns.tag], len(people.she) + 1)[1:]
    tags[-3:] = 0
    features |= {
        "speech tag: the owner": beliefs.means(seats, np.append(mentions.owner, [-1])[turns.tag]),
        "called by name: here": by_name,
        "called by name: anyone": by_name.max(1, keepdims=True),
        "called by name: described": beliefs.votes(seats, turns.inside, ~named & called).clip(0, 1),
        "called by name: gender": (gender[turns.inside] * called).sum(1, keepdims=True).clip(-1, 1) * leaning,
        "spoken of: by name": beliefs.votes(seats, turns.inside, named & ~called).clip(0, 1),
        "spoken of: described": beliefs.votes(seats, turns.inside, ~named & ~called).clip(0, 1),
        "reader's choice: votes": (votes := beliefs.votes(seats, turns.voted, turns.votes)),
        "reader's choice: log": np.log(votes + 0.01),
        "prior: a stranger": seats == STRANGER,
        "prior: the narrator": seats == turns.writer[:, None],
        "prior: there is a narrator": turns.writer[:, None] >= 0,
        "prior: speech tags": np.log1p((tags[seats] - features["speech tag: subject"]).clip(0)),
    }
    for name, step in ("before", -1), ("after", 1):
        other = neighbours(np.arange(len(turns)), np.arange(len(turns)), range(step, step + 1))[:, 0]
        weights = (other >= 0)[:, None] & named[other]
        features[f"called by name: in the one {name}"] = beliefs.votes(
            seats, turns.inside[other], weights & called[other]
        ).clip(0, 1)
        features[f"spoken of: in the one {name}"] = beliefs.votes(
            seats, turns.inside[other], weights & ~called[other]
        ).clip(0, 1)
    if with_style:
        return seats, features | style_features(turns.words, seats, beliefs.speakers, beliefs.addressees)
    return seats, features


def _seat(discourse: Discourse, beliefs: Beliefs) -> np.ndarray:
    mentions, turns, who = discourse.mentions, discourse.turns, beliefs.who
    own = np.column_stack(
        [turns.tag, turns.hearer, turns.beats["subject before"], turns.beats["subject after"]]
    )
    in_talk = mentions.vocative | (turns.tagged[:-1] >= 0)
    named = (who[:-1] >= 0) & (who[:-1] < discourse.people.count)
    runs = []
    for marked in (
        in_talk & (named | ~mentions.vocative),
        ~mentions.spoken & named,
        ~mentions.spoken & mentions.main,
    ):
        rows = np.flatnonzero(marked)
        places = np.searchsorted(mentions.head[rows], turns.start)
        runs.append(who[neighbours(rows, places, np.array([-1, 0, -2, 1, -3, 2, -4, 3]))])
        rows = rows[lasting(who[rows], 4)]
        runs.append(
            who[
                neighbours(
                    rows,
                    np.searchsorted(mentions.head[rows], turns.start),
                    np.array([-1, -2, 0, -3, -4, 1, -5, -6]),
                )
            ]
        )
    steps = np.array([0, -1, 1])
    believed = [
        neighbours(c.best()[0], np.arange(len(turns)), steps) for c in (beliefs.speakers, beliefs.addressees)
    ]
    near, far = np.stack(runs[::2], 2), np.stack(runs[1::2], 2)
    voted = np.where(turns.votes[:, :2] > 0, who[turns.voted[:, :2]], NOBODY)
    pool = [
        turns.fixed,
        who[own],
        turns.writer,
        *believed,
        near[:, :, 0],
        near[:, :, 1:].reshape(len(turns), -1)[:, :8],
        voted,
    ]
    return shortlist(
        np.column_stack([*pool, far.reshape(len(turns), -1), near.reshape(len(turns), -1)]), SEATS
    )
