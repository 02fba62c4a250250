"""Fit every round by folds, so that each learns from chances like those that a new book will give it."""

from collections import defaultdict
from collections.abc import Sequence

from talegraph.models.scorers import Scorer
from talegraph.story.ties.scoring import ROUNDS, tie_chances
from training.ties.corpus import FOLDS, HELD_OUT
from training.ties.fitting import Example, Table, fit_round, fit_stretches, fit_tones


def fit_by_folds(examples: Sequence[Example]) -> dict[int, dict[str, Scorer]]:
    """The scorers that have not seen each fold. Those for `HELD_OUT` have seen all the others."""
    examples = [each for each in examples if each.fold != HELD_OUT and each.pairs.row and each.labelled.any()]
    scorers: dict[int, dict[str, Scorer]] = defaultdict(dict)
    folds, chances = (*range(FOLDS), HELD_OUT), dict.fromkeys(examples)
    for number in range(1, ROUNDS + 1):
        names = f"pairs-{number}", f"kinds-{number}"
        described = {each: each.describer.ties(chances[each]) for each in examples}
        tables = {each: Table.of(each, described[each]) for each in examples}
        for fold in folds:
            scorers[fold] |= zip(names, fit_round([tables[each] for each in examples if each.fold != fold]))
        for each in examples:
            chances[each] = tie_chances(described[each], *(scorers[each.fold][name] for name in names))
    for fold in folds:
        seen = [each for each in examples if each.fold != fold]
        scorers[fold]["tones"] = fit_tones(seen, [chances[each] for each in seen])
        scorers[fold]["stretches"] = fit_stretches(seen)
    return dict(scorers)
