"""Comparing groups of books, and the women and men in them, with books as the unit of evidence."""
