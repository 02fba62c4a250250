"""Places for the characters on a page, such that no two names overlap.

The leading characters are spread by stress majorisation (Gansner, Koren and North, 2004), close to those they
have most to do with. Then each character in turn, the most prominent first, takes the nearest free place.
That search is quadratic, so the least prominent of a very large cast stand in rows around the rest instead.
"""

from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np

from talegraph.network.paths import shortest_paths
from talegraph.story.interactions import Pair

_LEADS = 40
_SEARCHED = 500
_ROUNDS = 60
_TINY = 1e-9
_FILL = 0.16  # the share of the leads' part of the page that their boxes cover
_RIM = 1.1  # times the radius of that part
_OUTWARDS = 0.4  # times the rim's radius: how far a minor character lies beyond those they know
_UNREACHED = 0.8  # two who are not connected lie this share of the longest path apart
_STRANGERS = 1.5  # a link between communities is this much longer
_GOLDEN_TURN = 2.4j  # points that are this far apart on a circle fall evenly around it
_SPIRAL = 2 ** np.linspace(0, 1, 96) * np.exp(_GOLDEN_TURN * np.arange(96))  # out to twice the radius


def layout(
    boxes: Mapping[str, tuple[float, float]],
    weights: Mapping[Pair, float],
    groups: Mapping[str, int] | None = None,
    *,
    aspect: float = 1.5,
    wishes: Sequence[tuple[float, float]] = (),
) -> dict[str, tuple[float, float]]:
    """The centre of each box, around the origin and in the boxes' own unit.

    `boxes` has the width and height that each character needs, the most prominent character first.
    `aspect` is the width of the page over its height. `wishes` has places for the first characters.
    """
    if not boxes:
        return {}
    index = {id_: number for number, id_ in enumerate(boxes)}
    sizes = np.array(list(boxes.values()), float)
    searched = min(len(index), _SEARCHED)
    links = np.zeros((len(index), searched), np.float32)
    for (first, second), weight in weights.items():
        if first in index and second in index:
            for node, other in permutations((index[first], index[second])):
                if other < searched:
                    links[node, other] += weight
    homes = np.array([groups[id_] if groups else 0 for id_ in boxes])
    leads = slice(_LEADS)
    if wishes:
        first_places = np.array([complex(*wish) for wish in wishes])
        area = np.ptp(first_places.real) * np.ptp(first_places.imag)
    else:
        area = sizes[leads].prod(axis=1).sum() / _FILL
        spread = _spread(_distances(links[leads, leads].astype(float), homes[leads]))
        first_places = _fitted(spread, area, aspect)
    rim = _stretched(_RIM * np.sqrt(area / np.pi) * np.exp(_GOLDEN_TURN * np.arange(searched)), aspect)
    places = _settled(first_places, rim, sizes[:searched], links)
    if len(sizes) > searched:
        places = np.concatenate([places, _around(places, links[searched:], sizes.max(axis=0), aspect)])
    return {id_: (float(place.real), float(place.imag)) for id_, place in zip(boxes, places)}


def _distances(links: np.ndarray, homes: np.ndarray) -> np.ndarray:
    """Shortest paths, where a link is short when it is a large part of both characters' dealings."""
    strength = np.maximum(links.sum(axis=1), _TINY)
    closeness = links / np.sqrt(np.outer(strength, strength))
    lengths = (1 - np.log(np.maximum(closeness, _TINY))) * np.where(homes[:, None] == homes, 1, _STRANGERS)
    distances = shortest_paths(np.where(links > 0, lengths, np.inf))
    reached = np.isfinite(distances)
    return np.where(reached, distances, max(_UNREACHED * distances[reached].max(), 1))


def _spread(distances: np.ndarray) -> np.ndarray:
    """Points, as complex numbers, that lie about those distances apart. Classical scaling gives the start."""
    size = len(distances)
    if size < 3:
        return np.arange(size).astype(complex)
    centring = np.eye(size) - 1 / size
    values, vectors = np.linalg.eigh(-0.5 * centring @ distances**2 @ centring)
    axes = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]))
    nudges = np.exp(_GOLDEN_TURN * np.arange(size))  # parts characters who have the same distances
    points = axes @ np.array([1, 1j]) + 0.1 * nudges
    pulls = 1 / np.where(distances > 0, distances, np.inf) ** 2
    solver = np.linalg.inv(np.diag(pulls.sum(axis=1)) - pulls + 1 / size)
    for _ in range(_ROUNDS):
        gaps = points[:, None] - points
        points = solver @ (pulls * distances * gaps / np.maximum(np.abs(gaps), _TINY)).sum(axis=1)
    return points


def _fitted(points: np.ndarray, area: float, aspect: float) -> np.ndarray:
    """The points turned to lie along the page, and thinned where they crowd, to fill an ellipse."""
    points = points - points.mean()
    points = points * np.exp(-0.5j * np.angle((points**2).sum()))
    ranks = np.abs(points).round(6).argsort(kind="stable").argsort()
    even = np.sqrt((ranks + 0.5) / len(points))
    radii = (2 * even + np.abs(points) / (np.abs(points).max() or 1)) / 3
    return _stretched(radii * np.exp(1j * np.angle(points)) * np.sqrt(area / np.pi), aspect)


def _stretched(points: np.ndarray, aspect: float) -> np.ndarray:
    return points.real * aspect**0.5 + 1j * points.imag / aspect**0.5


def _settled(wishes: np.ndarray, rim: np.ndarray, sizes: np.ndarray, links: np.ndarray) -> np.ndarray:
    """A minor character goes beyond those they know, and one who knows nobody goes to the rim."""
    places = np.zeros(len(sizes), complex)
    for node in range(len(sizes)):
        pulls = links[node, :node].astype(float) ** 2
        if node < len(wishes):
            wish = wishes[node]
        elif pulls.any():
            friends = (pulls @ places[:node]) / pulls.sum()
            wish = friends + _OUTWARDS * abs(rim[node]) * np.exp(1j * np.angle(friends))
        else:
            wish = rim[node]
        places[node] = _nearest_free(wish, places[:node], (sizes[:node] + sizes[node]) / 2, sizes[node].min())
    return places


def _nearest_free(wish: complex, taken: np.ndarray, clearances: np.ndarray, size: float) -> complex:
    """Search along a spiral, a turn at a time."""
    radius = max(size / 2, 1e-3)
    candidates = np.array([wish])
    while True:
        near = np.abs(taken - wish) <= radius + clearances.sum(axis=1)
        gaps = candidates[:, None] - taken[near]
        clashes = (np.abs(gaps.real) < clearances[near, 0]) & (np.abs(gaps.imag) < clearances[near, 1])
        if (free := np.flatnonzero(~clashes.any(axis=1))).size:
            return candidates[free[0]]
        candidates = wish + radius * _SPIRAL * np.exp(1j * len(taken))
        radius *= 2


def _around(places: np.ndarray, links: np.ndarray, cell: np.ndarray, aspect: float) -> np.ndarray:
    """Cells of a grid just outside the places, one for each row of `links`, on the side of those it knows."""
    width, height = cell
    inner = np.abs(_stretched(places, 1 / aspect)).max() + np.hypot(width / aspect**0.5, height * aspect**0.5)
    outer = np.sqrt(inner**2 + len(links) * width * height) + 2 * (width + height)
    corner = complex(outer * aspect**0.5, outer / aspect**0.5)
    across, up = np.arange(-corner.real, corner.real, width), np.arange(-corner.imag, corner.imag, height)
    grid = (across[:, None] + 1j * up).ravel()
    radii = np.abs(_stretched(grid, 1 / aspect))
    cells = grid[np.where(radii > inner, radii, np.inf).argsort(kind="stable")[: len(links)]]
    sides = np.angle(links @ places.real + 1j * (links @ places.imag))
    return cells[np.angle(cells).argsort(kind="stable")][sides.argsort(kind="stable").argsort()]
