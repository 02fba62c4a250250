"""Train, export and evaluate the reader. docs/model-card.md gives the recipe."""
