"""The words that deny."""

NEVER = "never"
NEGATORS = frozenset({"no", "not", NEVER})
