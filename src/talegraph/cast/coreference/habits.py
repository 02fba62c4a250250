"""What each entity does, owns and is linked with in the rest of the book: whose is "his pipe"?"""

import numpy as np

from talegraph.cast.discourse.beliefs import Beliefs
from talegraph.cast.discourse.columns import Columns, Totals
from talegraph.cast.discourse.mentions import Kind, MentionTable

_FEW = 20  # mentions added to each entity's own, so that a rare one has no habits


class Habits:
    def __init__(
        self, mentions: MentionTable, beliefs: Beliefs, speakers: np.ndarray, addressees: np.ndarray
    ) -> None:
        """The last two are by utterance, with a last place for the narration."""
        self._beliefs, who = beliefs, beliefs.who[:-1]
        discussed = (mentions.kind <= Kind.THIRD) & ~mentions.vocative
        other = beliefs.who[np.where(mentions.subject, mentions.clause_object, mentions.clause_subject)]
        self._keys = {
            "owning this": np.where(mentions.possessive, mentions.governor, -1),
            "doing this": np.where(mentions.subject, mentions.governor, -1),
            "with the other party": np.where(mentions.possessive, -1, other),
            "spoken of by the speaker": np.where(discussed, speakers[mentions.voice], -1),
            "spoken of to the addressee": np.where(discussed, addressees[mentions.voice], -1),
        }
        self._weights = {name: beliefs.chance[:-1] * (keys != who) for name, keys in self._keys.items()}
        self._totals = {name: Totals(keys, who, self._weights[name]) for name, keys in self._keys.items()}
        self._mentions = Totals(np.zeros_like(who), who, beliefs.chance[:-1])

    def features(self, candidates: np.ndarray, rows: np.ndarray) -> Columns:
        """No mention is evidence about itself."""
        own, features = candidates == self._beliefs.who[rows, None], {}
        mentions = self._mentions(np.zeros(1), candidates) + _FEW
        for name, totals in self._totals.items():
            others = totals(self._keys[name][rows, None], candidates) - own * self._weights[name][rows, None]
            others = others.clip(0)
            rates = others / mentions
            features[f"elsewhere in the book: {name}"] = np.log1p(others)
            features[f"elsewhere in the book: {name}, share"] = (
                rates / (rates.sum(1, keepdims=True) + 1e-6) * others / (others + 1)
            )
        return features
