"""The doubts that a reader could settle, as closed questions with passages. docs/review.md explains it."""
