"""Searching a library for events, and for what its parts share."""
