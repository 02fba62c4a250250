"""A conceptual graph for each sentence, and its file formats."""
