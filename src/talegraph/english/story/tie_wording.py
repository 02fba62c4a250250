"""How a tie is put into words."""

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
