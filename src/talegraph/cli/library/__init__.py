"""The commands that make, change and export a library."""
