"""Each character's place. The main ones fill a frame and the rest stand around it, so that a page or a figure
only has to scale the places to its own size. Lengths are in pixels of a common screen."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from talegraph.network.layout import layout
from talegraph.network.picture.choosing import Picture
from talegraph.network.picture.lines import Line
from talegraph.network.picture.untangling import untangled
from talegraph.story.interactions import Pair, pair_of

_FRAME = np.array([800, 500])
_NAME_BOX = (110, 50)
_PULLS = {"marriage": 2.0, "event": 1.0, "tie": 0.6, "edge": 0.5}  # how much it matters that a line is short
_EVENNESS = 0.55  # 0 keeps the layout's distances, and 1 only its order
_FILL = 0.95  # the share of the frame that the main characters divide between them
_MOST_ELBOW_ROOM = 280
_OVAL = np.array([1.1, 0.9])  # since names are wide
_PASSES, _ROUNDS = 2, 60
_SPRING = 0.02


def places(ids: Sequence[str], first: Picture, weights: Mapping[Pair, int]) -> dict[str, tuple[float, float]]:
    """`first` is the picture before any filter, whose lines are kept short and uncrossed."""
    pulls = _pulls(first.lines)
    main = layout(dict.fromkeys(first.mentions, _NAME_BOX), _with_lines(weights, pulls))
    if len(main) > 1:
        mentions = np.array(list(first.mentions.values()))
        springs = np.array([[pulls.get(pair_of(a, b), 0) for a in main] for b in main])
        for _ in range(_PASSES):
            points = _parted(_evened(np.array(list(untangled(main, pulls).values()))), mentions, springs)
            main = dict(zip(main, map(tuple, points.tolist())))
    if len(main) == len(ids):
        return main
    return layout(dict.fromkeys([*main, *ids], _NAME_BOX), weights, wishes=list(main.values()))


def _pulls(lines: Sequence[Line]) -> dict[Pair, float]:
    return {line.pair: _PULLS[line.kind] for line in reversed(lines)}


def _with_lines(weights: Mapping[Pair, int], pulls: Mapping[Pair, float]) -> Counter[Pair]:
    """A line pulls two together as hard as a share of all the dealings of the lesser."""
    dealings = Counter[str]()
    for pair, weight in weights.items():
        dealings.update(dict.fromkeys(pair, weight))
    drawn = {pair: pull * max(1, min(dealings[id_] for id_ in pair)) for pair, pull in pulls.items()}
    return Counter(drawn) + Counter(weights)


def _evened(points: np.ndarray) -> np.ndarray:
    """Stretched over the frame, and the more where they crowd."""
    points = points.round()
    linear = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1)
    ranks = points.argsort(axis=0, kind="stable").argsort(axis=0) / (len(points) - 1)
    return ((1 - _EVENNESS) * linear + _EVENNESS * ranks - 0.5) * _FRAME


def _parted(points: np.ndarray, mentions: np.ndarray, springs: np.ndarray) -> np.ndarray:
    """Pushed apart within the frame, and drawn along their lines. The most mentioned get the most room."""
    claims = np.sqrt(mentions / max(mentions.max(), 1)) + 0.12
    elbows = np.minimum(np.sqrt(_FILL * _FRAME.prod() * claims / claims.sum()), _MOST_ELBOW_ROOM)
    wanted = (elbows[:, None] + elbows) / 2
    yielding = claims / (claims[:, None] + claims)  # the lesser of two moves further
    lines = np.maximum(springs.sum(axis=1, keepdims=True), 1)
    for _ in range(_ROUNDS):
        gaps = points[:, None] - points
        distances = np.maximum(np.linalg.norm(gaps / _OVAL, axis=2), 1)
        pushes = yielding * np.maximum(wanted / distances - 1, 0) / 2 - _SPRING * springs / lines
        points = (points + (pushes[..., None] * gaps).sum(axis=1)).clip(-_FRAME / 2, _FRAME / 2)
    return points
