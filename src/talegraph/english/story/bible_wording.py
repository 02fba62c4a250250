"""How a story bible puts things, in the terminal and in Markdown."""

from collections.abc import Iterable
from itertools import groupby

DESCRIPTION_HEADINGS = {"role": "Described as", "looks": "Looks", "quality": "Qualities"}


def runs(numbers: Iterable[int | None]) -> str:
    """
    >>> runs([1, 2, 3, 3, 7, None, 9, 10])
    '1-3, 7, 9-10'
    """
    ordered = sorted(set(filter(None, numbers)))
    groups = ([number for _, number in run] for _, run in groupby(enumerate(ordered), lambda x: x[1] - x[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in groups)


def chapter_runs(numbers: Iterable[int | None]) -> str:
    """
    >>> chapter_runs([2]), chapter_runs([2, 3]), chapter_runs([None])
    ('chapter 2', 'chapters 2-3', '')
    """
    listed = runs(numbers)
    return listed and f"chapter{'' if listed.isdigit() else 's'} {listed}"
