"""How a tie is put into words."""

from talegraph.records.listings import ListedTie

_BOTH = {"spouse": "married", "betrothed": "engaged", "enemy": "enemies"}


def said_of_both(kind: str, role: str, converse: str) -> str:
    """For a tie that is the same from either side.

    >>> said_of_both("sibling", "sister", "sister"), said_of_both("sibling", "sister", "brother")
    ('sisters', 'siblings')
    >>> said_of_both("spouse", "wife", "husband")
    'married'
    """
    return _BOTH.get(kind) or f"{role if role == converse and kind == 'sibling' else kind}s"


def said_of_one(role: str) -> str:
    """
    >>> said_of_one("mother"), said_of_one("courted by")
    ('mother of', 'courted by')
    """
    return role if role.endswith(" by") else f"{role} of"


def seen_from(character_id: str, tie: ListedTie) -> tuple[str, str]:
    """What one of the two is, as "later wife of", and the other's name."""
    role, other = (tie.role, tie.target) if tie.source_id == character_id else (tie.converse, tie.source)
    return ("for a time " if tie.until else "later " if tie.since else "") + said_of_one(role), other
