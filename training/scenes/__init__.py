"""Fits the scorers of scenes and places: python -m training.scenes DATA."""
