"""Who is in a book, who does what to whom, and where the text says so."""

from importlib import import_module
from typing import TYPE_CHECKING

from talegraph.errors import TalegraphError

if TYPE_CHECKING:
    from talegraph.building import build, open
    from talegraph.library import Library
    from talegraph.records.cast import Correction
    from talegraph.records.review import Answer

__all__ = ["Answer", "Correction", "Library", "TalegraphError", "build", "open"]

_HOMES = {
    "Answer": "records.review",
    "Correction": "records.cast",
    "Library": "library",
    "build": "building",
    "open": "building",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        """Each is imported on first use, so that a command or a worker loads only what it needs."""
        if name not in _HOMES:
            raise AttributeError(f"module 'talegraph' has no attribute {name!r}")
        return getattr(import_module(f"talegraph.{_HOMES[name]}"), name)
