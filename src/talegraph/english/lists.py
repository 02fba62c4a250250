"""How the word lists are written down."""


def words(listing: str) -> frozenset[str]:
    """White space parts the entries, and an underscore the words of one entry.

    >>> sorted(words("into out_of"))
    ['into', 'out of']
    """
    return frozenset(entry.replace("_", " ") for entry in listing.split())
