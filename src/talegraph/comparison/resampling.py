"""Intervals by the bootstrap over books.

Words of one book are no independent evidence, so whole books are drawn again, within their groups. An
interval is Student's t times the bootstrap's standard error, as percentiles are too narrow for few books.
"""

from math import erfc, expm1, inf, sqrt
from statistics import NormalDist

import numpy as np

RESAMPLES = 1_000
FEWEST_BOOKS = 3
Z = NormalDist().inv_cdf(0.975)


def draw(books: int, chance: np.random.Generator) -> np.ndarray:
    """(1 + RESAMPLES, books): how often each book is drawn. The first row is the sample itself."""
    drawn = chance.integers(books, size=(RESAMPLES, books)) + books * np.arange(RESAMPLES)[:, None]
    times = np.bincount(drawn.ravel(), minlength=RESAMPLES * books).reshape(RESAMPLES, books)
    return np.vstack([np.ones(books), times]).astype(np.float32)


def interval(
    replicates: np.ndarray, books: int, bounds: tuple[float, float] = (-inf, inf)
) -> tuple[float | None, float | None]:
    """For a statistic in each row of `draw`. `books` is the size of the smallest group that it rests on."""
    if books < FEWEST_BOOKS:
        return None, None
    estimate, margin = float(replicates[0]), t_quantile(books - 1) * float(standard_error(replicates, books))
    return max(bounds[0], estimate - margin), min(bounds[1], estimate + margin)


def standard_error(replicates: np.ndarray, books: int) -> np.ndarray:
    """The bootstrap's variance is too small by a share of one in `books`."""
    deviation = np.nanstd if np.isnan(replicates).any() else np.std  # which is much faster
    return deviation(replicates, axis=0) * sqrt(books / (books - 1))


def fit_lines(numbers: np.ndarray, values: np.ndarray, draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(draws, columns): least squares' intercepts and slopes. `values` is (books, columns), with NaNs."""
    known = np.isfinite(values)
    x, y = (numbers - numbers.mean())[:, None] * known, np.nan_to_num(values)
    n, sum_x, sum_y, sum_xx, sum_xy = (draws @ each.astype(float) for each in (known, x, y, x * x, x * y))
    spread = n * sum_xx - sum_x**2
    varies = spread > 1e-9 * n * sum_xx
    slopes = np.divide(n * sum_xy - sum_x * sum_y, spread, out=np.full(n.shape, np.nan), where=varies)
    return (sum_y - slopes * sum_x) / np.maximum(n, 1) - slopes * numbers.mean(), slopes


def t_quantile(freedom: int) -> float:
    """Student's 97.5th percentile, by Wallace's approximation.

    >>> round(t_quantile(4), 1), round(t_quantile(30), 2)
    (2.8, 2.04)
    """
    return sqrt(freedom * expm1((Z / _shrinkage(freedom)) ** 2 / freedom))


def as_normal(t: np.ndarray, freedom: int) -> np.ndarray:
    """The size of the normal score that is as rare as each value of Student's t."""
    return _shrinkage(freedom) * np.sqrt(freedom * np.log1p(t**2 / freedom))


def two_sided_p(scores: np.ndarray) -> np.ndarray:
    return np.array([erfc(score / sqrt(2)) for score in scores.tolist()])


def _shrinkage(freedom: int) -> float:
    return (8 * freedom + 1) / (8 * freedom + 3)


def false_discovery_rates(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's.

    >>> false_discovery_rates(np.array([0.04, 0.01, 0.03, 0.5])).round(3).tolist()
    [0.053, 0.04, 0.053, 0.5]
    """
    order = np.argsort(p)
    rates = np.empty(len(p))
    rates[order] = np.minimum.accumulate((p[order] * len(p) / np.arange(1, len(p) + 1))[::-1])[::-1]
    return rates
