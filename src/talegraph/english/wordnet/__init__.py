"""WordNet's tables, and the lemmas that rest on them."""
