"""Fit and judge the scorers of ties and tones."""
