"""Warmth from a run of signs, and the points at which it turns."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import log

from talegraph.records.story.network import Sign, TurningPoint

_DOUBT = 1.0  # as much neutral evidence is added, so that one weak sign says little
_LEAST_STRETCH = 2.0  # the weight of signs on each side of a turning point
_LEAST_CHANGE = 0.5
_LEAST_SURPRISE = 1.5  # standard errors
_SURPRISE_FOR_CHANCES = 0.27  # more places to cut give more chances of a difference by luck
_NEAR = 4  # signs after a turning point, of which the strongest is its evidence


def warmth(values: Sequence[float]) -> float | None:
    """The balance of warm over hostile signs, from -1 to 1.

    >>> warmth([2, 1]), warmth([1, -2]), warmth([])
    (0.75, -0.25, None)
    """
    return round(sum(values) / (sum(map(abs, values)) + _DOUBT), 3) if values else None


def turning_points(signs: Sequence[Sign]) -> tuple[TurningPoint, ...]:
    """Binary segmentation: cut where the balance differs most, while the difference is more than chance."""
    if not (cuts := _cuts(signs, 0, len(signs))):
        return ()
    values = [sign.warmth for sign in signs]
    bounds = [0, *cuts, len(signs)]
    stretches = [warmth(values[start:end]) or 0.0 for start, end in pairwise(bounds)]
    points = []
    for cut, (before, after) in zip(bounds[1:], pairwise(stretches)):
        telling = max(signs[cut : cut + _NEAR], key=lambda sign: sign.warmth * (after - before))
        points.append(TurningPoint(before, after, telling.evidence))
    return tuple(points)


def _cuts(signs: Sequence[Sign], start: int, end: int) -> list[int]:
    values = [sign.warmth for sign in signs[start:end]]
    weights = list(accumulate(map(abs, values), initial=0.0))
    if weights[-1] < 2 * _LEAST_STRETCH:
        return []
    sums = list(accumulate(values, initial=0.0))
    squares = list(accumulate((value * value for value in values), initial=0.0))
    variance = 1 - (sums[-1] / (weights[-1] + _DOUBT)) ** 2
    best, best_surprise = 0, _LEAST_SURPRISE + _SURPRISE_FOR_CHANCES * log(len(values))
    for cut in range(1, end - start):
        left, right = weights[cut], weights[-1] - weights[cut]
        same_sentence = signs[start + cut].evidence.start == signs[start + cut - 1].evidence.start
        if min(left, right) < _LEAST_STRETCH or same_sentence:
            continue
        change = abs((sums[-1] - sums[cut]) / right - sums[cut] / left)
        error = (variance * (squares[cut] / left**2 + (squares[-1] - squares[cut]) / right**2)) ** 0.5
        if change >= _LEAST_CHANGE and change / error > best_surprise:
            best, best_surprise = start + cut, change / error
    return [*_cuts(signs, start, best), best, *_cuts(signs, best, end)] if best else []
