"""Grouping names into people, the surest joins first.

Each name starts as a group. In each round every group weighs the fuller groups that it might join against
being somebody else, so a doubtful name such as "Miss Reed" is decided when the others are known.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from talegraph.cast.aliases.forms import FORMS
from talegraph.cast.aliases.group_features import Comparison, Groups, Offers, describe_groups
from talegraph.cast.aliases.people import AliasClusters, Decision, Person
from talegraph.cast.scorers import Scorers
from talegraph.models.scorers import softmax

_MOST_ROUNDS = 20
_UNLIKE_ODDS = 2  # for names that neither their form nor a statement joins: a false join costs the most
_CERTAIN = 0.95  # a group takes in one other a round, and any that are this sure
_BAND = 0.15  # below a round's surest join, in which the others are made too
_GROUNDS = {form: form for form in FORMS[:-2]} | {
    "stated": "the text gives it as another name",
    "married her husband": "the two have the same husband",
    "wedding her husband": "the same woman before and after her marriage",
    "hinted": "the text gives it as another name",
    "apposed": "the text gives it as another name",
    "answers": "they answer to it",
    "near": "it is used in the same scenes, hardly ever of two people",
}


class Round(NamedTuple):
    group_of: np.ndarray  # for each name, its group or -1
    offers: Offers
    chances: np.ndarray
    joins: list[int]  # rows of the offers


def rounds(comparison: Comparison, scorers: Scorers) -> Iterator[Round]:
    """The last round joins nothing."""
    people = comparison.chances > 0.5
    group_of = np.where(people, np.cumsum(people) - 1, -1)
    for remaining in reversed(range(_MOST_ROUNDS)):
        offers = describe_groups(comparison, Groups(comparison, group_of, scorers("genders")))
        scores = scorers("aliases")(offers.features)[..., 0]
        scores[:, 1:][offers.candidates[:, 1:] < 0] = -np.inf
        chances = softmax(scores)
        joins = (
            list(_joins(offers, chances, _BAND if remaining > _MOST_ROUNDS / 3 else 1)) if remaining else []
        )
        yield Round(group_of, offers, chances, joins)
        if not joins:
            return
        moved = np.arange(group_of.max() + 1)
        moved[offers.groups[joins]] = offers.candidates[joins, chances[joins, 1:].argmax(1) + 1]
        group_of = np.append(np.unique(moved, return_inverse=True)[1], [-1])[group_of]


def _joins(offers: Offers, chances: np.ndarray, band: float) -> Iterator[int]:
    """The rows whose likeliest choice is another group, by enough.

    That must be likelier than not, unless a name such as "Miss Reed" only chooses among its commoner bearers.
    """
    best, features, grounds = chances[:, 1:].argmax(1) + 1, offers.features, offers.grounds
    chosen = np.arange(len(best)), best
    surety = chances[chosen] * (chances.argmax(1) > 0)
    alike = grounds["this one's main name"] > 0
    grounded = alike + grounds["stated"] + grounds["married her husband"]
    surety *= surety >= np.where(grounded[chosen] > 0, 1, _UNLIKE_ODDS) * chances[:, 0]
    surety *= (surety > 0.5) | (alike & (features["this: uses"] <= features["other: uses"]))[chosen]
    gone, grown, count = set(), set(), np.sum(surety > max(0, surety.max(initial=0) - band))
    for row in np.argsort(-surety, kind="stable")[:count].tolist():
        own, other = offers.groups[row], offers.candidates[row, best[row]]
        if own not in grown and other not in gone and (other not in grown or surety[row] > _CERTAIN):
            gone.add(own)
            grown.add(other)
            yield row


def group_names(comparison: Comparison, scorers: Scorers) -> AliasClusters:
    table, clusters = comparison.table, AliasClusters(comparison)
    for row in np.flatnonzero(comparison.chances > 0.5).tolist():
        clusters.enter(table.names[row])
    if len(clusters.owners) < 2:
        return clusters
    for group_of, offers, chances, joins in rounds(comparison, scorers):
        named = dict(zip(group_of.tolist(), table.names))

        def person(group: int) -> Person:
            return clusters.owners[named[group]]  # noqa: B023

        for row in joins or np.flatnonzero(chances[:, 0] < 1 - Decision.FAINTEST).tolist():
            column = int(chances[row, 1:].argmax()) + 1
            own, other = person(offers.groups[row]), person(offers.candidates[row, column])
            grounds = (reason for ground, reason in _GROUNDS.items() if offers.grounds[ground][row, column])
            reason, chance = next(grounds, "the same surname"), float(chances[row, column])
            if joins:
                clusters.join(other, own, reason, chance / (chance + float(chances[row, 0])))
            else:
                clusters.decisions.append(
                    Decision(clusters.main_name(own), clusters.main_name(other), chance, reason)
                )
    return clusters
