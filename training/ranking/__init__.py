"""Fit the weights by which `ask` ranks sentences and phrases, and write the cross-encoder's graph."""
