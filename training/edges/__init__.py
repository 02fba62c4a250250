"""Fits the scorers of edges."""
