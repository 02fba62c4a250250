"""The candidates for being among "we" or "they", and what speaks for each. One alone is a singular "they"."""

import numpy as np

from talegraph.cast.coreference.candidates import Context
from talegraph.cast.coreference.reference_features import Described, entity_features
from talegraph.cast.discourse.columns import neighbours
from talegraph.cast.discourse.mentions import Kind, MentionTable

_LONGEST_LIST = 6  # mentions, owners included
_DOUBLINGS = 5  # of the steps along a chain


def describe_groups(context: Context, rows: np.ndarray) -> Described:
    mentions, beliefs, discourse = context.mentions, context.beliefs, context.discourse
    first, strength = (column[rows] for column in _first_of_chains(mentions, context.shares))
    lists = np.flatnonzero(mentions.first_conjunct == np.arange(len(mentions)))
    last_list = neighbours(lists, np.searchsorted(lists, rows), range(-1, 0))[:, 0]
    listed = {"linked": _members(mentions, mentions.links[first, 0]), "last": _members(mentions, last_list)}
    nearby = context.nearby(first)
    pool = [
        discourse.writers[rows],
        nearby[:, 1:8],
        *(beliefs.who[m] for m in listed.values()),
        nearby[:, 8:],
    ]
    candidates = context.choose_from(np.column_stack(pool), rows, 9)[:, 1:]
    features = entity_features(context, candidates, rows)
    for name, members in listed.items():
        among = beliefs.votes(candidates, members, np.ones(members.shape, np.float32)).clip(0, 1)
        gap = (mentions.head[rows] - mentions.head[members[:, 0]]).clip(0)[:, None]
        features[f"list: {name}"], features[f"list: {name}, near"] = among, among / (1 + gap / 40)
        features[f"list: {name}, any near"] = (members[:, :1] >= 0) / (1 + gap / 40)
    at_first = context.salience.features(
        candidates, mentions.head[first], context.salience.places(candidates, mentions.head[first])
    )
    for name in "narrated 25 before", "narrated 200 before", "discussed 25 before", "speaking 200 before":
        there = at_first[f"recent mentions: {name}"]
        features[f"recent mentions: {name}, at the chain's start"] = there
        features[f"recent mentions: {name}, those with more"] = (there[:, :, None] < there[:, None]).sum(2)
        features[f"recent mentions: {name}, the third most"] = np.sort(there, 1)[:, -3:-2]
    links, shares = mentions.links[first], context.shares[first]
    return candidates, features | {
        "reader's links: at the chain's start": beliefs.votes(
            candidates, links, shares * ~mentions.to_list[first]
        ),
        "reader's links: to a list": (shares * mentions.to_list[first]).sum(1, keepdims=True),
        "reader's links: to a crowd": (shares * (links < 0)).sum(1, keepdims=True),
        "reader's links: not to a crowd, log": np.log(1.0001 - (shares * (links < 0)).sum(1, keepdims=True)),
        "reader's links: to a list, log": np.log(
            1e-4 + (shares * mentions.to_list[first]).sum(1, keepdims=True)
        ),
        "reader's links: along the chain": strength[:, None],
        "gender: they": discourse.people.they[candidates],
        "gender: never he or she": 1
        / (1 + context.gendered[1][candidates] + context.gendered[-1][candidates]),
        "gender: someone near is they": discourse.people.they[candidates].max(1, keepdims=True),
        "grammar: we": (mentions.kind[rows] == Kind.WE)[:, None],
        "grammar: is subject": mentions.subject[rows, None],
        "grammar: is possessive": mentions.possessive[rows, None],
        "grammar: subject of its clause": beliefs.means(candidates, mentions.clause_subject[rows]),
    }


def _first_of_chains(mentions: MentionTable, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pronoun, the first of its kind that the best links lead back to, and how surely they do."""
    best = mentions.links[:, 0]
    goes_on = (best >= 0) & (mentions.kind[best] == mentions.kind) & (mentions.odds[:, 0] > 1)
    first = np.where(goes_on, best, np.arange(len(mentions)))
    strength = np.where(
        goes_on, (shares * (mentions.kind[mentions.links] == mentions.kind[:, None])).sum(1), 1
    )
    for _ in range(_DOUBLINGS):
        first, strength = first[first], strength * strength[first]
    return first, strength


def _members(mentions: MentionTable, rows: np.ndarray) -> np.ndarray:
    """The mentions of the list that each row is in, padded with -1."""
    first = np.where(rows >= 0, mentions.first_conjunct[rows], -1)[:, None]
    members = np.minimum(first + np.arange(_LONGEST_LIST), len(mentions) - 1)
    return np.where((first >= 0) & (mentions.first_conjunct[members] == first), members, -1)
