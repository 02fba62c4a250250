"""What one round's chances for all the pairs say about each, for the next round."""

import numpy as np

from talegraph.story.ties.family import Link, implications
from talegraph.story.ties.features.table import Columns, Pairs, swapped
from talegraph.story.ties.kinds import CLOSE_KIN, COLUMN, KINDS, SYMMETRIC

_LEAST_PREMISE = 0.25
_LEADS = 30
_KIN = [COLUMN[kind] for kind in (*CLOSE_KIN, "grandparent", "aunt or uncle", "cousin", "in-law")]
_IS_KIN = np.isin(np.arange(len(KINDS)), _KIN)


def likely_links(pairs: Pairs, chances: np.ndarray, least: float) -> dict[Link, float]:
    """A symmetric tie is given once."""
    ways = list(pairs.row)
    rows, columns = np.nonzero(chances >= least)
    return {
        Link(*ways[row], KINDS[column]): float(chances[row, column])
        for row, column in zip(rows.tolist(), columns.tolist())
        if not (SYMMETRIC[column] and row % 2)
    }


def tree_features(pairs: Pairs, chances: np.ndarray, tones: np.ndarray) -> tuple[Columns, Columns]:
    """Features of pairs, and features of kinds."""
    best, total = _implied(pairs, chances)
    implied, either = np.maximum(best, swapped(best)), np.maximum(chances, swapped(chances))
    rival_source, rival_target = _rivals(pairs, chances), swapped(_rivals(pairs, swapped(chances)))
    of_kinds = {
        "tree: implied": best,
        "tree: implied sum": np.log1p(total),
        "tree: otherwise implied": _best_other(implied),
        "tree: other kin": _best_other(either),
        "tree: target has another": rival_source,
        "tree: source has another": rival_target,
    }
    of_pairs = {f"implied: {KINDS[column]}": implied[:, column] for column in _KIN}
    for kind in "spouse", "lover", "parent", "master", "enemy":
        of_pairs[f"source is another's: {kind}"] = rival_target[:, COLUMN[kind]]
        of_pairs[f"target is another's: {kind}"] = swapped(rival_target)[:, COLUMN[kind]]
        of_pairs[f"target has another: {kind}"] = rival_source[:, COLUMN[kind]]
        of_pairs[f"source has another: {kind}"] = swapped(rival_source)[:, COLUMN[kind]]
    return of_pairs | _sides(pairs, tones), of_kinds


def _sides(pairs: Pairs, tones: np.ndarray) -> Columns:
    """Who is liked, and whether the two like the same people."""
    warmth = tones[:, 0] - tones[:, 1]
    weights = np.log1p(pairs.together)
    is_lead = pairs.target < _LEADS
    views = np.zeros((len(pairs.cast), _LEADS), np.float32)
    views[pairs.source[is_lead], pairs.target[is_lead]] = (warmth + swapped(warmth))[is_lead] / 2
    agreement = views[pairs.source] * views[pairs.target]
    liked = pairs.per_person(swapped(warmth) * weights) / (pairs.per_person(weights) + 1)
    features = {"sides: liked": liked[pairs.source], "sides: with the lead": views[pairs.source, 0]}
    features |= {f"{name} (back)": swapped(values) for name, values in features.items()}
    return features | {
        "sides: agree": agreement.clip(0).sum(1),
        "sides: differ": agreement.clip(None, 0).sum(1),
    }


def _implied(pairs: Pairs, chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The chance of the best two ties from which each follows, and the sum over all such."""
    links = likely_links(pairs, chances, _LEAST_PREMISE)
    cells, strengths = [], []
    for (source, target, kind), one, other in implications(links):
        if (row := pairs.row.get((source, target))) is not None:
            cells.append(row * len(KINDS) + COLUMN[kind])
            strengths.append(links[one] * links[other])
    best, total = np.zeros((2, *chances.shape), np.float32)
    np.maximum.at(best.reshape(-1), np.array(cells, int), strengths)
    np.add.at(total.reshape(-1), np.array(cells, int), strengths)
    for table in best, total:
        table[:, SYMMETRIC] = np.maximum(table, swapped(table))[:, SYMMETRIC]
    return best, total


def _best_other(values: np.ndarray) -> np.ndarray:
    """For each kind, the greatest value among the other kinds of kin."""
    ranked = np.sort(values[:, _KIN], 1)
    second, first = ranked[:, -2:-1], ranked[:, -1:]
    is_first = _IS_KIN & (values == first)
    return np.where(is_first, second, first)


def _rivals(pairs: Pairs, chances: np.ndarray) -> np.ndarray:
    """The best chance that someone else, of the source's gender, is the same to the target."""
    is_she = np.array([character.pronouns == "she" for character in pairs.cast.values()])
    places = (2 * pairs.target + is_she[pairs.source])[:, None] * len(KINDS) + np.arange(len(KINDS))
    first, second = np.zeros((2, 2 * len(pairs.cast) * len(KINDS)), chances.dtype)
    np.maximum.at(first, places.ravel(), chances.ravel())
    is_first = chances == first[places]
    np.maximum.at(second, places[~is_first], chances[~is_first])
    return np.where(is_first, second[places], first[places])
