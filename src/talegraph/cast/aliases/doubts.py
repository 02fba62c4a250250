"""The merges and splits that are most worth a reader's look."""

from collections.abc import Iterator
from math import exp, log

from talegraph.cast.aliases.grouping import AliasClusters
from talegraph.cast.characters import display_name, spellings
from talegraph.records.cast import Doubt

_MOST_DOUBTS = 40
_LEAST_SCORE, _MOST_SCORE = -1.5, 3.0  # of a decision that was close


def find_doubts(roll: AliasClusters) -> tuple[Doubt, ...]:
    """The close decisions, weighed by how many mentions would move if they were reversed."""
    doubts: dict[tuple[str, ...], Doubt] = {}
    for doubt in sorted(_close_decisions(roll), key=lambda doubt: -doubt.weight):
        doubts.setdefault(tuple(sorted(doubt.names)), doubt)
    return tuple(doubts.values())[:_MOST_DOUBTS]


def _close_decisions(roll: AliasClusters) -> Iterator[Doubt]:
    for name, other, score, reason in roll.decisions:
        if name not in roll.owners or other not in roll.owners or not _LEAST_SCORE < score < _MOST_SCORE:
            continue
        person, owner = roll.owners[name], roll.owners[other]
        theirs = display_name(roll, owner)
        if person is not owner:
            names, moved = (theirs, display_name(roll, person)), min(person.count, owner.count)
            yield Doubt("merge", names, f"kept apart; in favour of a merge: {reason}", _weight(moved, score))
        elif score > 0 and name != roll.main_name(person):
            alias, moved = spellings(roll, name)[0], roll.usages[name].count
            if alias == theirs:  # it is the name shown, so say which other it was taken for
                theirs = spellings(roll, other)[0]
            yield Doubt("split", (alias,), f"taken for {theirs}: {reason}", _weight(moved, score))


def _weight(moved: int, score: float) -> float:
    return round(log(1 + moved) / (1 + exp(abs(score))), 3)
