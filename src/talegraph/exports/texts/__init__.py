"""Formats that hold the whole text, a passage or a sentence at a time."""
