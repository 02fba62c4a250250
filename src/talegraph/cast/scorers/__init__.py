"""The cast's fitted scorers. `python -m training.cast.fit` writes them all."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from talegraph.models.scorers import Scorer, load_scorer

FOLDER = Path(__file__).parent
Scorers = Callable[[str], Scorer]  # by name; a fit by folds passes its own


@cache
def path_of(name: str) -> Path:
    return FOLDER / f"{name}.scorer.json"


def shipped(name: str) -> Scorer:
    return load_scorer(path_of(name))
