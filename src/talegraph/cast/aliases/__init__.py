"""Which names are one person."""
