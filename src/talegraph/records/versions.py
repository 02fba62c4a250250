"""What made a result, so that it can be cited, and redone when it is out of date."""

from dataclasses import dataclass

__version__ = "0.1.0"


@dataclass(frozen=True, slots=True)
class Versions:
    talegraph: str = ""
    models: str = ""  # a digest of the weights; "" where it was not recorded
