"""What people write in a cell for yes and no, and what spreadsheets in other languages make of TRUE."""

from talegraph.english.lists import words

_YES = words("yes y true t right correct ok okay keep 1 1.0 1,0 1.00 1,00 ✓ ✔ ☑ ✅ wahr vrai verdadero vero")
_NO = words("no n false f wrong incorrect drop 0 0.0 0,0 0.00 0,00 ✗ ✘ ❌ falsch faux falso")
UNSURE = words("? ?? - – unsure unclear unknown skip n/a na #n/a nan null")
NOBODY = words("nobody none unknown")


def yes_or_no(cell: str) -> bool | None:
    """
    >>> yes_or_no("Yes."), yes_or_no("FALSE"), yes_or_no("x")
    (True, False, None)
    """
    word = cell.casefold().strip("'\"=.! \u200b\ufe0f")
    return True if word in _YES else False if word in _NO else None
