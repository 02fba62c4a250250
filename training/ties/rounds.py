"""Fit every round by folds, so that each learns from chances like those that a new book will give it."""

from collections import defaultdict
from collections.abc import Sequence

from talegraph.models.scorers import Scorer
from talegraph.story.ties.scoring import ROUNDS, add_round
from training.ties.corpus import FOLDS, HELD_OUT
from training.ties.fitting import Example, Table, fit_round, fit_stretches, fit_words


def fit_by_folds(examples: Sequence[Example]) -> dict[int, dict[str, Scorer]]:
    """The scorers that have not seen each fold. Those for `HELD_OUT` have seen all the others."""
    examples = [each for each in examples if each.fold != HELD_OUT and each.pairs.row and each.labelled.any()]
    seen = {fold: [each for each in examples if each.fold != fold] for fold in (*range(FOLDS), HELD_OUT)}
    scorers: dict[int, dict[str, Scorer]] = defaultdict(dict)
    for fold, some in seen.items():
        scorers[fold] = {"words": fit_words(some), "stretches": fit_stretches(some)}
    described = {e: e.describer.first(scorers[e.fold]["words"](e.describer.words)) for e in examples}
    for names in ROUNDS:
        tables = {each: Table.of(each, described[each]) for each in examples}
        for fold, some in seen.items():
            scorers[fold] |= zip(
                names, fit_round([tables[each] for each in some], is_first=names == ROUNDS[0])
            )
        for each in examples if names != ROUNDS[-1] else ():
            odds = add_round(described[each], *(scorers[each.fold][name] for name in names))
            described[each] = each.describer.after(odds)
    return dict(scorers)
