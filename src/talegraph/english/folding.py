"""The form in which names are compared."""

import unicodedata


def fold(name: str) -> str:
    """A name without case, accents, full stops, a leading article or odd spacing.

    >>> fold("The  Abbé St. Clair")
    'abbe st clair'
    """
    letters = unicodedata.normalize("NFKD", name.replace("’", "'").replace(".", " ").casefold())
    words = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).split()
    return " ".join(words[1:] if words[1:] and words[0] == "the" else words)
