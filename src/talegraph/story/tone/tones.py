"""A tone from its chances, and the chances for a stretch of the story from the signs in it.

Listing relationships must not wait for NumPy, so the stretch's linear scorer is run here without it.
"""

import json
from collections.abc import Sequence
from functools import cache
from math import exp, log1p
from pathlib import Path

from talegraph.story.tone.warmth import warmth

FAINT = "faint"
TONES = "warm", "hostile", "mixed", "neutral", FAINT
STRETCH_SCORER = Path(__file__).parent / "stretches.scorer.json"


def tone_of(chances: Sequence[float], signs: Sequence[float]) -> str:
    """Warmth or hostility needs a sign to show for it, whatever else suggests it.

    >>> tone_of([0.6, 0.1, 0.1, 0.1, 0.1], [1.0]), tone_of([0.6, 0.1, 0.1, 0.1, 0.1], [-1.0])
    ('warm', 'faint')
    """
    *felt, neutral, faint = chances
    if neutral + faint >= 0.5:
        return FAINT if faint > neutral else "neutral"
    likeliest = felt.index(max(felt))
    warm, hostile = any(sign > 0 for sign in signs), any(sign < 0 for sign in signs)
    return TONES[likeliest] if (warm, hostile, warm or hostile)[likeliest] else FAINT


def warmth_of(chances: Sequence[float]) -> float:
    """From -1 to 1: the chance of warmth, less that of hostility."""
    return round(chances[0] - chances[1], 3)


def stretch_features(own: Sequence[float], back: Sequence[float], contacts: int) -> dict[str, float]:
    """`own` has the warmth of one side's signs, and `back` of the other's."""
    features = {"contacts: all": log1p(contacts)}
    for side, values in ("own", own), ("back", back):
        warm, hostile = sum(v for v in values if v > 0), -sum(v for v in values if v < 0)
        features |= {
            f"{side}: warm": log1p(warm),
            f"{side}: hostile": log1p(hostile),
            f"{side}: both": log1p(min(warm, hostile)),
            f"{side}: balance": warmth(values) or 0.0,
            f"{side}: warm for each contact": (warm / (contacts + 4)) ** 0.5,
            f"{side}: hostile for each contact": (hostile / (contacts + 4)) ** 0.5,
        }
    return features


def stretch_chances(own: Sequence[float], back: Sequence[float], contacts: int) -> list[float]:
    saved = _stretch_scorer()
    [odds] = saved["biases"]
    for name, value in stretch_features(own, back, contacts).items():
        odds = [so_far + value * weight for so_far, weight in zip(odds, saved["features"][name])]
    shares = [exp(each - max(odds)) for each in odds]
    return [share / sum(shares) for share in shares]


@cache
def _stretch_scorer() -> dict:
    return json.loads(STRETCH_SCORER.read_bytes())
