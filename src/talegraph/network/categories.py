"""Whether a relationship is one of family, of work or of society."""

from collections.abc import Mapping, Sequence

from talegraph.network.chronicle import Chronicle, Pair
from talegraph.records.network import Tie


def categorise(books: Sequence[Chronicle], ties: Mapping[Pair, Sequence[Tie]]) -> dict[Pair, str]:
    """A pair that is left out is social."""
    return {pair: found[0].category for pair, found in ties.items() if found}
