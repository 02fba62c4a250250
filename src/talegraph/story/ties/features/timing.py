"""When in the story things are said. Kin come on together, and couples are settled at the end."""

from itertools import chain

import numpy as np

from talegraph.english.people.roles import ROLES
from talegraph.story.ties.features.table import Columns, Pairs, either_way, swapped
from talegraph.story.ties.kinds import COLUMN, KINDS

_STRETCHES = 40
_MIDDLES = (np.arange(_STRETCHES) + 0.5) / _STRETCHES
_ENDING = _MIDDLES**12  # how far each stretch counts as the end
_SPOUSE = "is: given a spouse"

_OF_PAIRS = {
    "together": ("with: all",),
    "coupled": ("with: and", "with: they"),
    "marriage": ("with: wooing", "with: marriage"),
    "love": ("with: love", "with: touch"),
}
_OF_PEOPLE = {"wedding": "named: with a wedding", "a Mrs.": "named: in a wife's name", "a spouse": _SPOUSE}
_TIMED = {*chain(*_OF_PAIRS.values()), *_OF_PEOPLE.values(), "is: all"}
_CLOSING = (
    *(f"source: {name} at the end" for name in (*_OF_PEOPLE, "seen")),
    *(f"{measure}: {name} at the end" for measure in ("both", "share") for name in _OF_PAIRS),
    *("source: dies", "name: changed to his", "with: wooing", "with: marriage", "does: marry"),
)


def timing_features(pairs: Pairs) -> tuple[Columns, Columns]:
    """By row, and by character."""
    spread, rows = _spread(pairs), len(pairs.row)
    presence = spread["is: all"][rows:]
    people = {"first seen": _first(presence), "last seen": _first(presence[:, ::-1])}
    people["seen at the end"] = np.sqrt(presence @ _ENDING / (presence.sum(1) + 1))
    for name, cue in _OF_PEOPLE.items():
        values = spread[cue][rows:]
        people[f"{name} at the end"] = np.log1p(values @ _ENDING)
        people[f"{name} first"] = _first(values)
        people[f"{name} often"] = 3 * np.sqrt(values.sum(1) / (presence.sum(1) + 10))

    features = {}
    for name, cues in _OF_PAIRS.items():
        late = either_way("with", np.sum([spread[cue][:rows] @ _ENDING for cue in cues], 0))
        features[f"both: {name} at the end"] = np.log1p(late)
        features[f"share: {name} at the end"] = pairs.against_best(late, 0.5)
    together = either_way("with", spread["with: all"][:rows])
    features["share: met late"] = np.sqrt(abs(_first(together) - people["first seen"][pairs.source]))
    features["both: for how long"] = (together > 0).mean(1)
    shares = np.sqrt(presence / (presence.sum(1, keepdims=True) + 1))
    features["both: same stretches"] = (shares[pairs.source] * shares[pairs.target]).sum(1)
    return features, people


def closing_features(features: Columns, chances: np.ndarray) -> Columns:
    """Whether lovers end the story married, which a novel may tell only by a "Mrs." on its last page.

    These are features of kinds, and are 0 but for the marriage of likely lovers.
    """
    lovers = chances[:, [COLUMN["lover"]]] * (np.arange(len(KINDS)) == COLUMN["spouse"])
    signs = {name: features[name] + swapped(features[name]) for name in _CLOSING}
    return {"closing: lovers": 3 * lovers} | {f"closing: {n}": lovers * v[:, None] for n, v in signs.items()}


def _spread(pairs: Pairs) -> Columns:
    """For each cue, its weight (slots, stretches)."""
    size = (len(pairs.slot) + 1) * _STRETCHES
    spread = {cue: np.zeros(size) for cue in _TIMED}
    for (each, before, step), slots in zip(pairs.placed(), pairs.slots_of_cues):
        cues = each.cues
        cells = slots * _STRETCHES + ((before + step * cues.token) * _STRETCHES).astype(int)
        for cue in _TIMED - {_SPOUSE}:
            rows = cues.rows(cue)
            spread[cue] += np.bincount(cells[rows], cues.weight[rows], size)
        for owner, token in {(c.target, c.token) for c in each.claims if ROLES[c.role].tie == "spouse"}:
            if (slot := pairs.slot.get((owner, ""))) is not None:
                spread[_SPOUSE][slot * _STRETCHES + int((before + step * token) * _STRETCHES)] += 1
    return {cue: weights.reshape(-1, _STRETCHES)[:-1] for cue, weights in spread.items()}


def _first(spread: np.ndarray) -> np.ndarray:
    """How far into the story each row has come to half an occasion; 1 if it never does."""
    return (spread.cumsum(1) < 0.5).mean(1)
