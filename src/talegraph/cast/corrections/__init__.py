"""Corrections to the cast. One that names nobody in this text does nothing.

`names` and `voices` act while the cast is decided, so that the rest follows from them. `amending` sets the
finished records, and `who` finds a correction's people and words in those.
"""

from talegraph.cast.corrections.names import Pinned, apply_corrections, with_added_names
from talegraph.cast.corrections.voices import correct_speakers

__all__ = ["Pinned", "apply_corrections", "correct_speakers", "with_added_names"]
