"""Labelled texts for the cast's scorers, and the script that fits them."""
