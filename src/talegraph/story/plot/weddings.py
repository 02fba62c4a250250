"""A second opinion on whether a courtship ends in marriage.

Most marriages are given away by "his wife", and they teach the scorer of claims to ask for many tellings. The
wedding that ends a book has one or two at best, so couples who are courted get a small scorer of their own.
"""

from math import log1p

import numpy as np

from talegraph.models.scorers import Features, sigmoid
from talegraph.story.plot.features.claims import UNTRUE

WEDDING_FEATURES = (
    "tellings: best that is no state",
    "tellings: as new-name",
    "support: named, best",
    "turn: real after it",
    "turn: unreal after it",
    "courtship: each other's last",
    "courtship: each other's closest",
    "courtship: late propose",
    "courtship: matched, with talk of marriage",
    "courtship: unbroken",
    "so: matched in love",
    "so: matched and asked",
    "close: as two",
    "rivals: least share",
    "also: refuse",
    "in return: refuse",
    "also: source dies",
    "also: target dies",
)
_COURTED = log1p(0.7)  # tellings of love and proposals
_SUREST = 3.0  # log odds; the scorer has few examples to be sure from
_NOVELLA = log1p(15_000) / 2  # tokens; a short story tells its wedding, and has no long courtship to go by


def are_courted(features: Features) -> np.ndarray:
    """Which claims the scorer of weddings is for."""
    return (
        features["kind: marry"]
        & (features["also: courtship"] > _COURTED)
        & (features["book: length"] > _NOVELLA)
    )


def with_weddings(chances: np.ndarray, courted: np.ndarray, odds: np.ndarray) -> np.ndarray:
    """The standings' chances, where that of a courted couple's marriage comes from both scorers' log odds."""
    untrue = chances[:, UNTRUE].clip(1e-4, 1 - 1e-4)
    true = sigmoid((np.log((1 - untrue) / untrue) + odds.clip(-_SUREST, _SUREST)) / 2)
    revised = chances * (true / (1 - untrue))[:, None]
    revised[:, UNTRUE] = 1 - true
    return np.where(courted[:, None], revised, chances)
