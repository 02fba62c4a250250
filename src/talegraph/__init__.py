"""Who is in a book, who does what to whom, and where the text says so."""

from talegraph.building import build, open
from talegraph.errors import TalegraphError
from talegraph.library import Library
from talegraph.records.cast import Correction

__all__ = ["Correction", "Library", "TalegraphError", "build", "open"]
