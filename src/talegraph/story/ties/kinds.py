"""The kinds of tie that are scored. Each has one direction: "child" is "parent" with the two swapped."""

from talegraph.english.people.roles import converse

CLOSE_KIN = "spouse", "parent", "sibling"
ROMANCE = "betrothed", "lover", "suitor"  # the closest first
OTHER_KIN = "grandparent", "aunt or uncle", "guardian", "cousin", "in-law"
SOCIETY = "friend", "enemy", "rival", "neighbour"
WORK = "master", "teacher", "adviser", "colleague"
KINDS = (*CLOSE_KIN, *ROMANCE, *OTHER_KIN, "relative", *SOCIETY, *WORK)  # "relative" is true of any kin

COLUMN = {kind: column for column, kind in enumerate(KINDS)}
SYMMETRIC = [converse(kind) == kind for kind in KINDS]

# The events of the plot that show a tie.
EVENTS = {
    "spouse": ("marry",),
    "betrothed": ("propose",),
    "lover": ("elope", "love", "propose"),
    "suitor": ("propose", "love", "refuse"),
    "guardian": ("adopt",),
    "master": ("hire", "dismiss"),
    "enemy": ("kill", "attack", "threaten", "capture"),
}

# The events after which a tie cannot but hold. The plot and the ties must not disagree about them.
ENTAILED = {"marry": "spouse", "propose": "suitor", "hire": "master", "adopt": "guardian"}


def oriented(source: str, target: str, kind: str) -> tuple[str, str, str]:
    """The same tie, in the direction that is scored.

    >>> oriented("ada", "ben", "child")
    ('ben', 'ada', 'parent')
    """
    return (source, target, kind) if kind in COLUMN else (target, source, converse(kind))
