"""How lately, and how much, each entity has been mentioned, has spoken or has been spoken to."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from talegraph.cast.discourse.beliefs import Beliefs
from talegraph.cast.discourse.mentions import Kind, MentionTable

_SPANS = {"before": (25, 200, 2500), "after": (25, 400)}  # tokens over which a sighting fades
_APART = 1 << 31  # tokens between the sightings of one entity and the next
_FORGOTTEN = 30  # spans, after which a sighting fades no further
_LONGEST_RUN = 600  # spans, whose exponential a float can still hold


def _fading_sums(weights: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """Running sums along the rows, which shrink by exp(-step) before each weight is added.

    >>> _fading_sums(np.array([[8.0, 0.0, 1.0]]), np.log([1, 2, 2])).round(6).tolist()
    [[8.0, 4.0, 3.0]]
    """
    clock, sums = np.cumsum(steps), np.empty(weights.shape)
    starts = clock.searchsorted(np.arange(_LONGEST_RUN, clock[-1], _LONGEST_RUN)).tolist()
    for start, stop in pairwise([0, *starts, len(steps)]):
        growth = np.exp(clock[start:stop] - clock[start])
        grown = weights[:, start:stop] * growth
        if start:
            grown[:, 0] += sums[:, start - 1] * np.exp(-steps[start])
        np.divide(grown.cumsum(1), growth, out=sums[:, start:stop])
    return sums


class Salience:
    """All sightings, sorted by entity and then by token, so that one search finds a candidate's nearest."""

    def __init__(
        self, mentions: MentionTable, beliefs: Beliefs, starts: np.ndarray, tags: np.ndarray
    ) -> None:
        """`starts` and `tags` are each utterance's first token and the row of its speech tag."""
        kind, spoken, chance = mentions.kind, mentions.spoken, beliefs.chance[:-1]
        discussed = spoken & ~mentions.vocative & (kind <= Kind.THIRD)
        of_mentions = {
            "subject": ~spoken & mentions.subject,
            "narrated": ~spoken,
            "named": (kind == Kind.NAME) & ~mentions.vocative,
            "discussed": discussed,
            "called": mentions.vocative,
            "tagged": np.isin(np.arange(len(mentions)), tags),
        }
        speakers, speaks = beliefs.speakers.best()
        weights = np.zeros((len(of_mentions) + 1, len(mentions) + len(starts)))
        weights[:-1, : len(mentions)] = np.array(list(of_mentions.values())) * chance
        weights[-1, len(mentions) :] = speaks
        self._names = [*of_mentions, "speaking"]
        entities = np.append(beliefs.who[:-1], speakers).astype(np.int64)
        keys = entities * _APART + np.append(mentions.head, starts)
        order = np.flatnonzero((entities >= 0) & weights.any(0))
        order = order[np.argsort(keys[order], kind="stable")]
        self._keys = np.concatenate([[-9 * _APART], keys[order], [_APART << 30]])
        self._entities = self._keys // _APART
        self._rows = np.concatenate([[-1], np.where(order < len(mentions), order, -1), [-1]])
        self._sums = dict(self._faded(np.pad(weights[:, order], ((0, 0), (1, 1))) + 1e-9))

    def _faded(self, weights: np.ndarray) -> Iterator[tuple[tuple[str, int], np.ndarray]]:
        """At each sighting, the sum of it and the entity's earlier (or later) ones, faded by distance."""
        for side, spans in _SPANS.items():
            way = slice(None, None, 1 if side == "before" else -1)
            gaps = np.abs(np.diff(self._keys[way], prepend=0))
            for span in spans:
                sums = _fading_sums(weights[:, way], np.minimum(gaps / span, _FORGOTTEN))
                yield (side, span), np.ascontiguousarray(sums[:, way], np.float32)

    def places(self, candidates: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """Each candidate's last sighting before a token."""
        return np.searchsorted(self._keys, candidates.astype(np.int64) * _APART + tokens[:, None]) - 1

    def features(
        self, candidates: np.ndarray, tokens: np.ndarray, before: np.ndarray
    ) -> dict[str, np.ndarray]:
        """A sighting at the token itself does not count."""
        here = candidates.astype(np.int64) * _APART + tokens[:, None]
        nearest = {"before": before, "after": before + 1 + (self._keys[before + 1] == here)}
        gaps = {
            side: np.abs(self._keys[places] - here).astype(np.float32) for side, places in nearest.items()
        }
        features = {}
        for (side, span), sums in self._sums.items():
            faded = sums.take(nearest[side], axis=1) * np.exp(np.maximum(gaps[side] / -span, -_FORGOTTEN))
            for name, column in zip(self._names, np.log1p(4 * faded)):
                features[f"recent mentions: {name} {span} {side}"] = column
        return features

    def last(self, candidates: np.ndarray, before: np.ndarray, run: np.ndarray) -> np.ndarray:
        """The row of each candidate's last mention in a run that `latest` has laid out, or -1."""
        places = run[before]
        return np.where(self._entities[places] == candidates, self._rows[places], -1)

    def latest(self, among: np.ndarray) -> np.ndarray:
        """For each sighting, the last one up to it whose mention is marked in `among`."""
        marked = np.append(among, [False])[self._rows]
        return np.maximum.accumulate(marked * np.arange(len(marked)))
