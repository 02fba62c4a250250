"""What concerns many documents together: their metadata, and comparisons."""
