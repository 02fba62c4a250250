"""Finding names, and which of them are people's."""
