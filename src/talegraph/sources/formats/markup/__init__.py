"""Formats that are trees of elements. Each says what its elements mean, and `walking` makes the blocks."""
