"""Moving characters about a page until few lines cross, and each has room for its words.

This is simulated annealing after Davidson and Harel (1996), with a fixed seed. Places are complex numbers, in
points. A line's ends are rows of weights over the characters, so that one can start between two parents.
"""

from typing import NamedTuple

import numpy as np

_STEPS = 1500  # in one run, however large the cast
_RUNS = 2
_CANDIDATES = 16
_FROM_OTHERS, _FROM_LINES = 84, 34  # the clearance that a character wants
_CROSSING, _CROWDING, _GRAZING, _TOO_SHORT, _TOO_LONG, _SHARP = 1.5, 9.0, 8.0, 8.0, 0.3, 4.0  # costs
_NARROWEST = 0.55  # radians between two lines that meet
_WARMTH = 1.2


class Lines(NamedTuple):
    starts: np.ndarray  # (lines, characters)
    ends: np.ndarray
    lengths: np.ndarray  # the least that each needs
    pulls: np.ndarray  # how much it matters that it is no longer


def untangle(places: np.ndarray, lines: Lines, corner: complex) -> np.ndarray:
    """New places, within the box from the origin to the corner."""
    random = np.random.default_rng(0)
    steps = min(_STEPS, 4 * len(places) ** 3)
    lines = Lines(*(array.astype(np.float32) for array in lines))
    runs = [_annealed(places.astype(np.complex64), lines, corner, steps, random) for _ in range(_RUNS)]
    return min(runs, key=lambda run: sum(_cost(run[None], node, lines)[0] for node in range(len(run))))


def _annealed(
    places: np.ndarray, lines: Lines, corner: complex, steps: int, random: np.random.Generator
) -> np.ndarray:
    for step in range(steps):
        node, heat = step % len(places), 1 - step / steps
        jumps = random.normal(size=(2, _CANDIDATES)) * abs(corner) * (0.25 * heat**2 + 0.01)
        x, y = places[node].real + jumps[0], places[node].imag + jumps[1]
        candidates = np.tile(places, (_CANDIDATES, 1))
        candidates[1:, node] = (x.clip(0, corner.real) + 1j * y.clip(0, corner.imag))[1:]
        luck = _WARMTH * heat**2 * random.gumbel(size=_CANDIDATES)
        places = candidates[np.argmin(_cost(candidates, node, lines) - luck)]
    return places


def _cost(places: np.ndarray, node: int, lines: Lines) -> np.ndarray:
    """For each row of places, that part of the cost which depends on one character's."""
    shares = lines.starts + lines.ends
    own = shares[:, node] > 0
    starts, ends = places @ lines.starts.T, places @ lines.ends.T
    spans = ends - starts + 1e-6
    stretch = np.abs(spans[:, own]) / lines.lengths[own] - 1
    cost = np.where(stretch < 0, _TOO_SHORT, _TOO_LONG * lines.pulls[own]) * stretch**2
    gaps = np.delete(np.abs(places - places[:, [node]]), node, axis=1)
    passing = _distance((places[:, [node]] - starts[:, ~own]) / spans[:, ~own], spans[:, ~own])
    own_starts, own_spans = starts[:, own, None], spans[:, own, None]
    passed = _distance((places[:, None] - own_starts) / own_spans, own_spans)
    first, last = (starts[:, None] - own_starts) / own_spans, (ends[:, None] - own_starts) / own_spans
    return (
        cost.sum(axis=1)
        + _CROWDING * _lack(gaps, _FROM_OTHERS).sum(axis=1)
        + _GRAZING * _lack(passing, _FROM_LINES).sum(axis=1)
        + _GRAZING * (_lack(passed, _FROM_LINES) * (shares[own] < 1)).sum(axis=(1, 2))
        + (_CROSSING * _crosses(first, last) + _SHARP * _sharpness(first, last)).sum(axis=(1, 2))
    )


def _lack(distances: np.ndarray, wanted: float) -> np.ndarray:
    return np.maximum(1 - distances / wanted, 0) ** 2


def _distance(points: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """From lines to points. Here and below, points are given as if their line ran from 0 to 1."""
    return np.abs(points - points.real.clip(0, 1)) * np.abs(spans)


def _crosses(first: np.ndarray, last: np.ndarray) -> np.ndarray:
    is_across = first.imag * last.imag < -1e-5
    where = first.real + (last.real - first.real) * first.imag / np.where(
        is_across, first.imag - last.imag, 1
    )
    return is_across & (where > 1e-3) & (where < 1 - 1e-3)


def _sharpness(first: np.ndarray, last: np.ndarray) -> np.ndarray:
    """How nearly another line that shares one end lies along this one."""
    near = np.abs(first.imag) < np.abs(last.imag)
    shared, other = np.where(near, first, last), np.where(near, last, first)
    at_start, at_end = np.abs(shared) < 1e-3, np.abs(shared - 1) < 1e-3
    angle = np.abs(np.angle(np.where(at_start, other, 1 - other)))
    return _lack(angle, _NARROWEST) * ((at_start | at_end) & (np.abs(other.imag) > 1e-3))
