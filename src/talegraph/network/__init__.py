"""Relationships, profiles and the measures of the character network. docs/relationships.md explains them.

`observing.observe` reads an analysis once into a `Chronicle`. The rest takes a sequence of chronicles that
share a cast: one document's, or those of the books of a series.
"""
