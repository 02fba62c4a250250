"""Closed classes of words, and the tags that only English has."""
