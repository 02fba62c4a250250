"""Whether a relationship is one of family, of work or of society."""

from collections import Counter
from collections.abc import Mapping, Sequence

from talegraph.english.people.roles import DOMESTICS
from talegraph.records.network import Tie
from talegraph.story.interactions import Interactions, Pair

_MENTIONS_A_TRADE = 60  # to be called a cook once in more mentions than this is a figure of speech
_LEAST_DEFERENCE = 3  # times
_DEFERENTIAL = 0.25  # the share of one's speeches that say "sir" or "ma'am"


class Categories:
    """Kinship comes first, then a stated role. Without either, a pair is professional when just one of them
    is a domestic servant, or when one keeps saying "sir" and the other does not.
    """

    def __init__(self, books: Sequence[Interactions], ties: Mapping[Pair, Sequence[Tie]]) -> None:
        self._ties = ties
        self._speeches: Counter[Pair] = Counter()
        self._deference: Counter[Pair] = Counter()
        mentions: Counter[str] = Counter()
        trades: Counter[str] = Counter()
        for book in books:
            for counts, contacts in (self._speeches, book.speeches), (self._deference, book.deference):
                for contact in contacts:
                    counts[contact.source, contact.target] += contact.times
            for presence in book.presence:
                mentions[presence.character] += presence.mentions
            trades.update(c.source for c in book.claims if c.basis == "stated" and c.role in DOMESTICS)
        self._workers = {
            id_ for id_, times in trades.items() if times**2 * _MENTIONS_A_TRADE >= mentions[id_]
        }

    def of(self, pair: Pair) -> str:
        if ties := self._ties.get(pair):
            return ties[0].category
        first, second = pair
        at_work = (first in self._workers) != (second in self._workers)
        unequal = self._defers(first, second) != self._defers(second, first)
        return "professional" if at_work or unequal else "social"

    def _defers(self, first: str, second: str) -> bool:
        return self._deference[first, second] >= max(
            _LEAST_DEFERENCE, _DEFERENTIAL * self._speeches[first, second]
        )
