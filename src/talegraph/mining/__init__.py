"""The conceptual n-gram paper: graphs, n-grams, the router, and multimodal clusters."""
