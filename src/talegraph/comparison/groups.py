"""Sorting books into groups by a column of their metadata."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from talegraph.english.folding import fold
from talegraph.errors import UnknownNameError
from talegraph.records.corpus.comparison import EVERY_BOOK
from talegraph.records.corpus.metadata import as_number
from talegraph.records.document import natural_order


class Grouping(NamedTuple):
    groups: dict[str, list[str]]  # the ids in each
    numbers: dict[str, float]  # by id, if the column is numeric
    notes: list[str]


def group_by(ids: Sequence[str], column: str | None, values: Mapping[str, str]) -> Grouping:
    """A numeric column gives a lower and an upper half. Only two numbers are codes for two groups."""
    if column is None:
        return Grouping({EVERY_BOOK: list(ids)}, {}, [])
    known = {id_: values[id_] for id_ in ids if id_ in values}
    if not known:
        raise UnknownNameError(f"none of those documents has a value for {column}")
    notes = note_on(f"left out {{}} without {column}", [id_ for id_ in ids if id_ not in known])
    numbers = {id_: number for id_, value in known.items() if (number := as_number(value)) is not None}
    if len(set(numbers.values())) > 2 and 2 * len(numbers) > len(known):
        odd = [f"{id_} ({value})" for id_, value in known.items() if id_ not in numbers]
        return Grouping(
            _halves(numbers), numbers, notes + note_on(f"left out {{}} whose {column} is not a number", odd)
        )
    spellings: dict[str, str] = {}
    groups = defaultdict(list)
    for id_, value in known.items():
        groups[spellings.setdefault(fold(value), value)].append(id_)
    if len(groups) > 2 and all(any(map(str.isdigit, name)) for name in groups):
        odd_one = next(name for name in groups if as_number(name) is None)
        notes.append(f"{column} gives groups and no trend, since {odd_one!r} is not a plain number")
    return Grouping({name: groups[name] for name in sorted(groups, key=natural_order)}, {}, notes)


def _halves(numbers: Mapping[str, float]) -> dict[str, list[str]]:
    ordered = sorted(numbers.values())
    cuts = (place for place in range(1, len(ordered)) if ordered[place - 1] < ordered[place])
    cut = min(cuts, key=lambda place: abs(2 * place - len(ordered)))
    return {
        " to ".join(f"{end:.10g}" for end in dict.fromkeys((half[0], half[-1]))): [
            id_ for id_, number in numbers.items() if half[0] <= number <= half[-1]
        ]
        for half in (ordered[:cut], ordered[cut:])
    }


def note_on(wording: str, names: Sequence[str]) -> list[str]:
    """
    >>> note_on("left out {}", ["a", "b"]), note_on("left out {}", [])
    (['left out 2 documents: a, b'], [])
    """
    listed = ", ".join(names[:3]) + ", …" * (len(names) > 3)
    return (
        [f"{wording.format(f'{len(names):,} document' + 's' * (len(names) > 1))}: {listed}"] if names else []
    )
