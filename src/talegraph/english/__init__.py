"""What is known about words before any text is read."""
