"""Who "I" and "you" are outside speech."""
