"""Words that tell what sort of person a description means."""

YOUNG = frozenset(
    """boy girl child lad lass kid youth baby infant maiden youngster teenager toddler son daughter young
    younger youngest little small""".split()
)
OLD = frozenset("old elderly aged ancient venerable grandmother grandfather granny widow crone".split())
DEFINITE = frozenset({"the"})
DEMONSTRATIVE = frozenset({"this", "that", "yonder"})
INDEFINITE = frozenset("a an another some any every each no one such what".split())
CONTRASTING = frozenset("other latter former companion friend visitor guest host hostess".split())
REFLEXIVES = frozenset("himself herself myself yourself themselves ourselves".split())

# What someone with no name and no description is called, by their pronoun.
UNNAMED = {"she": "Unnamed woman", "he": "Unnamed man", "": "Unnamed person"}
