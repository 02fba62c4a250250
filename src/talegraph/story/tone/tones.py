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
_LEAST_HOSTILE = 0.4  # the fit favours hostility, which is rare; a lesser chance of it is mostly wrong
STRETCH_SCORER = Path(__file__).parent / "stretches.scorer.json"


def tone_of(chances: Sequence[float]) -> str:
    """Faint if that is more likely than not, and otherwise the likeliest of the rest.

    >>> tone_of([0.3, 0.1, 0.1, 0.1, 0.4]), tone_of([0.3, 0.1, 0, 0, 0.6]), tone_of([0.2, 0.35, 0.3, 0, 0.15])
    ('warm', 'faint', 'mixed')
    """
    *felt, faint = chances
    tone = FAINT if faint >= 0.5 else TONES[felt.index(max(felt))]
    if tone == "hostile" and max(felt) < _LEAST_HOSTILE:
        return "mixed" if chances[TONES.index("mixed")] > faint else FAINT
    return tone


def stretch_tone(chances: Sequence[float], signs: Sequence[float]) -> str:
    """With only the signs to go by, warmth or hostility needs more than one ordinary word to show for it.

    >>> stretch_tone([0.6, 0.1, 0.1, 0.1, 0.1], [1, 1]), stretch_tone([0.6, 0.1, 0.1, 0.1, 0.1], [1, -2])
    ('warm', 'faint')
    """
    warm, hostile = sum(sign for sign in signs if sign > 0), -sum(sign for sign in signs if sign < 0)
    tone, shown = tone_of(chances), {"warm": warm, "hostile": hostile, "mixed": warm + hostile}
    return FAINT if tone in shown and shown[tone] <= 1 else tone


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
