"""What speaks for one kind of tie in one pair. Every kind has the same features, and shares their weights.

Each feature is an array (rows, kinds), with the rows of `pair_features`.
"""

from collections import defaultdict

import numpy as np

from talegraph.english.people.nouns import genders_clash
from talegraph.english.people.roles import ROLES, converse
from talegraph.story.ties.claims import BASES
from talegraph.story.ties.kinds import KINDS
from talegraph.story.ties.pair_features import Columns, Pairs, swapped

_ROLE_KINDS = tuple(dict.fromkeys([*KINDS, *map(converse, KINDS)]))
_COLUMN = {kind: column for column, kind in enumerate(_ROLE_KINDS)}
_CONVERSES = [_COLUMN[converse(kind)] for kind in KINDS]
_GENDERS = "she", "he", ""


def claim_features(pairs: Pairs) -> Columns:
    """For "Ada is Ben's mother" and, as "(back)", for "Ben is Ada's son"."""
    shape = len(pairs.row), len(_ROLE_KINDS)
    sums, best = np.zeros((2, len(BASES), *shape), np.float32)
    near = np.zeros(shape, np.float32)
    uses = defaultdict(set)  # where the text speaks of someone's sister, whoever is meant
    for number, each in enumerate(pairs.books):
        for source, target, word, basis, confidence, token in each.claims:
            role = ROLES[word]
            uses[target, role.tie, role.gender].add((number, token))
            if (row := pairs.row.get((source, target))) is not None:
                cell = BASES.index(basis), row, _COLUMN[role.tie]
                sums[cell] += confidence
                best[cell] = max(best[cell], confidence)
        for (source, target, kind), share in each.nearby.items():
            if (row := pairs.row.get((source, target))) is not None:
                near[row, _COLUMN[kind]] += share

    fitting = np.zeros((len(pairs.cast), len(_GENDERS), len(_ROLE_KINDS)), np.float32)
    for (owner, kind, gender), places in uses.items():
        if owner in pairs.person:
            fits = [not genders_clash(gender, other) for other in _GENDERS]
            fitting[pairs.person[owner], fits, _COLUMN[kind]] += len(places)
    genders = np.array(
        [_GENDERS.index(c.pronouns) if c.pronouns in _GENDERS else -1 for c in pairs.cast.values()]
    )
    spoken_of = fitting[pairs.target, genders[pairs.source]]

    features = {f"{basis}: sum": np.log1p(values) for basis, values in zip(BASES, sums)}
    features |= {f"{basis}: best": values for basis, values in zip(BASES, best)}
    total = sums.sum(0)
    for name, values in ("claims", total), ("nearby", near):
        most = np.zeros((len(pairs.cast), shape[1]), np.float32)
        np.maximum.at(most, pairs.target, values)
        features[f"{name}: share"] = np.sqrt(values / (spoken_of + 1))
        features[f"{name}: against the best"] = values / (most[pairs.target] + 0.5)
    features["claims: share of the pair's"] = total / (total.sum(1, keepdims=True) + 0.5)
    features["nearby: sum"] = np.log1p(near)
    features["uses: sum"] = np.log1p(spoken_of)
    forward = {name: values[:, : len(KINDS)] for name, values in features.items()}
    return forward | {f"{name} (back)": swapped(values)[:, _CONVERSES] for name, values in features.items()}
