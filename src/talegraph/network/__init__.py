"""Measures and layouts of the character network."""
