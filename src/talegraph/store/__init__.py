"""The library file: one SQLite database that holds the texts and all that was found in them."""

from talegraph.store.queries import Store

__all__ = ["Store"]
