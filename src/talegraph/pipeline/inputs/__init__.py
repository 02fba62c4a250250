"""What a build remembers of its files: their ids, their options and their metadata."""
