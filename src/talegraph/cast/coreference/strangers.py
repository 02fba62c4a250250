"""What speaks for someone who is so far only "the girl" being a person whom the text names elsewhere."""

import numpy as np

from talegraph.cast.discourse.beliefs import Beliefs
from talegraph.cast.discourse.book import Discourse
from talegraph.cast.discourse.columns import Columns, Totals, neighbours
from talegraph.cast.discourse.mentions import Kind
from talegraph.cast.resolved_names import NOBODY

_NEVER = 1 << 30  # a token beyond any text


class Strangers:
    """Evidence is summed over all that an unnamed entity is believed to do, and holds for each mention."""

    def __init__(self, discourse: Discourse, beliefs: Beliefs, shares: np.ndarray) -> None:
        """`shares` are the probabilities of the reader's links."""
        mentions, named, who = discourse.mentions, discourse.people.count, beliefs.who[:-1]
        self._own, self._head = np.where(who >= named, who, NOBODY), mentions.head

        def between(one: np.ndarray, other: np.ndarray, weights: np.ndarray) -> Totals:
            one, other, weights = (each.ravel() for each in np.broadcast_arrays(one, other, weights))
            stranger, person = np.maximum(one, other), np.minimum(one, other)
            kept = (stranger >= named) & (person < named) & (weights > 0)
            return Totals(stranger[kept], person[kept], weights[kept])

        speakers, turns = beliefs.speakers.best()[0], np.arange(len(discourse.turns))
        said = np.flatnonzero(mentions.spoken & (mentions.kind == Kind.NAME))
        beside = neighbours(speakers, mentions.voice[said], np.array([-1, 1]))
        self._totals = {
            "the reader's links": between(who[:, None], beliefs.who[mentions.links], shares),
            "answers to the name": between(beside, who[said, None], mentions.vocative[said, None] * 1.0),
            "says the name": between(
                speakers[mentions.voice[said]], who[said], ~mentions.vocative[said] * 1.0
            ),
            "in one sentence": between(who[1:], who[:-1], (np.diff(mentions.sentence) == 0) * 1.0),
            "converses": between(speakers[:, None], neighbours(speakers, turns, range(1, 2)), np.ones(1)),
            "same side": between(speakers[:, None], neighbours(speakers, turns, range(2, 3)), np.ones(1)),
        }
        size, known = len(discourse.people.she), np.flatnonzero(who >= 0)
        self._counts = np.bincount(who[known], minlength=size)
        self._last, self._debut = np.zeros(size, int), np.full(size, _NEVER)
        self._last[who[known]] = mentions.head[known]
        told = np.flatnonzero((mentions.kind == Kind.NAME) & (~mentions.spoken | mentions.vocative))[::-1]
        self._debut[who[told]] = mentions.head[told]
        self._arrivals = np.argsort(self._debut[:named], kind="stable")

    def pool(self, rows: np.ndarray) -> np.ndarray:
        """For the mentions of unnamed entities, the named who could be the same."""
        own, debuts = self._own[rows], self._debut[self._arrivals]
        found = [self._totals[kind].leaders(own, 1) for kind in ("the reader's links", "answers to the name")]
        coming = neighbours(self._arrivals, np.searchsorted(debuts, self._head[rows]), range(2))
        return np.where(own[:, None] >= 0, np.column_stack([*found, coming]), NOBODY)

    def features(self, candidates: np.ndarray, rows: np.ndarray) -> Columns:
        own, here, debut = self._own[rows, None], self._head[rows, None], self._debut[candidates]
        features = {kind: np.log1p(totals(own, candidates)) for kind, totals in self._totals.items()}
        unmet = (debut > here) & (debut < _NEVER)
        features |= {
            "mentions": np.log1p(self._counts[own]),
            "not yet met": unmet,
            "met soon": unmet / np.sqrt(1 + np.abs(debut - here) / 200),
            "met as the description ends": unmet * (own >= 0) / (1 + np.abs(debut - self._last[own]) / 200),
            "the description goes on": unmet * np.log1p((self._last[own] - debut).clip(0) / 200),
        }
        return {f"named later: {name}": column for name, column in features.items()}
