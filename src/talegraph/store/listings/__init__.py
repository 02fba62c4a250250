"""What the listings show, worked out from a library's tables."""
