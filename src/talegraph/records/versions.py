"""What made a result, so that it can be cited, and redone when it is out of date."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from talegraph.records.signatures import GENERATOR

__version__ = "0.2.0"
REVIEWED = ", with answers by "


@dataclass(frozen=True, slots=True)
class Versions:
    talegraph: str = ""
    models: str = ""  # a digest of the weights; "" where it was not recorded
    reviewers: tuple[str, ...] = ()  # the language models whose answers are in force


def cited(versions: Iterable[Versions]) -> str:
    """What made the results, to be cited: "talegraph 0.1.0, models 3fa85f64"."""
    return "; ".join(map(_cited, dict.fromkeys(versions))) or GENERATOR


def _cited(versions: Versions) -> str:
    models = f", models {versions.models}" if versions.models else ""
    reviewers = re.sub(r"[\s<>]+", " ", " and ".join(versions.reviewers))  # it may stand in a comment
    return f"{GENERATOR} {versions.talegraph}".strip() + models + (reviewers and REVIEWED + reviewers)
