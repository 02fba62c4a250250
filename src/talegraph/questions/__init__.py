"""Ask a library what happened: questions, event search, clusters and conceptual graphs."""

from talegraph.questions.service import Questions

__all__ = ["Questions"]
