"""Edges for a cast that has been corrected, by weighing again only the events that the change can reach."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import merge

import numpy as np

from talegraph.english.verbs.addressing import TAG_VERBS
from talegraph.labels.confidence import sure_triples
from talegraph.labels.hearers import NEAR_QUOTATIONS, NEAR_TOKENS
from talegraph.labels.senses import Odds
from talegraph.labels.triples import Triple
from talegraph.labels.triples.referents import LONGEST_RUN
from talegraph.labels.uses import Use
from talegraph.records.cast import Cast, differing
from talegraph.records.events import Event
from talegraph.records.reading import Tokens


@dataclass
class Labelled:
    """What was found when one book's edges were last labelled. It saves time, and changes no result."""

    cast: Cast | None = None
    triples: list[tuple[Triple, float]] = field(default_factory=list)
    odds: dict[Use, Odds] = field(default_factory=dict)

    def renew(self, tokens: Tokens, cast: Cast, events: Sequence[Event]) -> None:
        """Make `triples` the sure ones of this cast."""
        stale = _reached(tokens, self.cast, cast, events) if self.cast else [True] * len(events)
        kept = (each for each in self.triples if not stale[each[0].event])
        fresh = sure_triples(tokens, cast, ((n, event) for n, event in enumerate(events) if stale[n]))
        self.cast, self.triples = cast, list(merge(kept, fresh, key=lambda each: each[0].event))


def _reached(tokens: Tokens, old: Cast, new: Cast, events: Sequence[Event]) -> list[bool]:
    """An event looks back some sentences for its agent, and a speech tag at the talk around it."""
    spans = [(quote.start_token, quote.end_token) for quote in new.quotes]
    if spans != [(quote.start_token, quote.end_token) for quote in old.quotes]:
        return [True] * len(events)
    changed = np.zeros(len(tokens) + 1, bool)
    for side in *differing(old.references, new.references), *differing(old.quotes, new.quotes):
        for each in side:
            changed[each.start_token + 1 : each.end_token + 1] = True
    bounds = np.append(tokens.sentence_starts, [len(tokens)])
    sentence = np.array([event.sentence for event in events], int)
    start, end = bounds[(sentence - LONGEST_RUN).clip(0)], bounds[sentence + 1]
    if spans and (tags := [n for n, event in enumerate(events) if event.verb in TAG_VERBS]):
        firsts, lasts = np.array(spans).T
        following = firsts.searchsorted([events[n].token for n in tags], "right")
        start[tags] = np.minimum(start[tags], firsts.take(following - 1 - NEAR_QUOTATIONS, mode="clip"))
        end[tags] = np.maximum(end[tags], lasts.take(following + NEAR_QUOTATIONS, mode="clip"))
        start[tags], end[tags] = start[tags] - NEAR_TOKENS, end[tags] + NEAR_TOKENS
    before = changed.cumsum()
    return (before.take(end, mode="clip") > before.take(start, mode="clip")).tolist()
