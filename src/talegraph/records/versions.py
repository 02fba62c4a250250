"""What made a result, so that it can be cited, and redone when it is out of date."""

from collections.abc import Iterable
from dataclasses import dataclass

from talegraph.records.signatures import GENERATOR

__version__ = "0.1.0"


@dataclass(frozen=True, slots=True)
class Versions:
    talegraph: str = ""
    models: str = ""  # a digest of the weights; "" where it was not recorded


def cited(versions: Iterable[Versions]) -> str:
    """What made the results, to be cited: "talegraph 0.1.0, models 3fa85f64"."""
    names = (
        f"{GENERATOR} {each.talegraph}".strip() + (f", models {each.models}" if each.models else "")
        for each in dict.fromkeys(versions)
    )
    return "; ".join(names) or GENERATOR
