"""Fitting the scorers of names, aliases, pronouns and narrators."""
