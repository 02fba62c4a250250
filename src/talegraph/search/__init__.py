"""Searching a library for events, and for what its parts share. `index` holds what is saved for that."""
