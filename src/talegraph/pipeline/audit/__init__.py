"""Measuring our errors on a user's own books: `sampling` writes a table, and `marks` reads it back."""
