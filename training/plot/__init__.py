"""Fit the scorers of the plot."""
