"""What speaks for one kind of tie in one pair. Every kind has the same features, and shares their weights.

Each feature is an array (rows, kinds), with the rows of `Pairs`.
"""

from collections import defaultdict

import numpy as np

from talegraph.english.people.nouns import genders_clash
from talegraph.english.people.roles import ROLES, converse
from talegraph.story.ties.evidence.bystanders import STANCES
from talegraph.story.ties.evidence.claims import BASES
from talegraph.story.ties.features.table import Columns, Pairs, swapped
from talegraph.story.ties.kinds import EVENTS, KINDS

_ROLE_KINDS = tuple(dict.fromkeys([*KINDS, *map(converse, KINDS)]))
_COLUMN = {kind: column for column, kind in enumerate(_ROLE_KINDS)}
_CONVERSES = [_COLUMN[converse(kind)] for kind in KINDS]
_GENDERS = "she", "he", ""


def claim_features(pairs: Pairs) -> Columns:
    """For "Ada is Ben's mother" and, as "(back)", for "Ben is Ada's son"."""
    shape = len(pairs.row), len(_ROLE_KINDS)
    sums, best = np.zeros((2, len(BASES), *shape), np.float32)
    around = {stance: np.zeros(shape, np.float32) for stance in STANCES}
    uses = defaultdict(set)  # where the text speaks of someone's sister, whoever is meant
    for number, each in enumerate(pairs.books):
        for source, target, word, basis, confidence, token in each.claims:
            role = ROLES[word]
            uses[target, role.tie, role.gender].add((number, token))
            if (row := pairs.row.get((source, target))) is not None:
                cell = BASES.index(basis), row, _COLUMN[role.tie]
                sums[cell] += confidence
                best[cell] = max(best[cell], confidence)
        for (stance, source, target, kind), share in each.bystanders.items():
            if (row := pairs.row.get((source, target))) is not None:
                around[stance][row, _COLUMN[kind]] += share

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
    total, near = sums.sum(0), around.pop("nearby")
    features |= {f"{stance}: share": np.sqrt(v / (spoken_of + 1)) for stance, v in around.items()}
    for name, values in ("claims", total), ("nearby", near):
        most = np.zeros((len(pairs.cast), shape[1]), np.float32)
        np.maximum.at(most, pairs.target, values)
        features[f"{name}: share"] = np.sqrt(values / (spoken_of + 1))
        features[f"{name}: against the best"] = values / (most[pairs.target] + 0.5)
    features["claims: share of the pair's"] = total / (total.sum(1, keepdims=True) + 0.5)
    theirs = np.zeros((len(pairs.cast), shape[1]), np.float32)  # a whole village may call one man "Uncle"
    np.add.at(theirs, pairs.source, total.clip(None, 1))
    features["claims: by others"] = np.log1p(theirs[pairs.source] - total.clip(None, 1))
    features["nearby: sum"] = np.log1p(near)
    share = pairs.together / (pairs.per_person(pairs.together)[pairs.target] + 1)
    features["nearby: beyond chance"] = np.log((near + 0.5) / (spoken_of * share[:, None] + 0.5))
    features["uses: sum"] = np.log1p(spoken_of)
    forward = {name: values[:, : len(KINDS)] for name, values in features.items()}
    back = {f"{name} (back)": swapped(values)[:, _CONVERSES] for name, values in features.items()}
    return forward | back | _events(pairs)


def _events(pairs: Pairs) -> Columns:
    events, (counts, _) = np.zeros((len(pairs.row), len(KINDS)), np.float32), pairs.counts
    for kind, shown_by in EVENTS.items():
        events[:, _COLUMN[kind]] = sum(counts[f"plot: {event}"] for event in shown_by)
    return {"events: sum": events, "events: sum (back)": swapped(events)}
