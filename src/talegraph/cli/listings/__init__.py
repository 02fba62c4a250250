"""The commands that list what was found."""
