"""Who is in a book, who does what to whom, and where the text says so."""

from talegraph.building import build, open
from talegraph.errors import TalegraphError
from talegraph.library import Library
from talegraph.records.cast import Correction
from talegraph.records.review import Answer

__all__ = ["Answer", "Correction", "Library", "TalegraphError", "build", "open"]
