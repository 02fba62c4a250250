"""What the names say about each entity.

An entity is a number. The named people come first. Someone without a name is the count of those, plus the row
of their first mention. Columns by entity end in zeros, which the negative numbers below point at.
"""

from dataclasses import dataclass

import numpy as np

from talegraph.cast.resolved_names import NOBODY, ResolvedNames
from talegraph.english.people.titles import SURNAME_TITLES, TITLE_CLASSES, UNMARRIED, title_class

EMPTY = NOBODY - 1  # a place in a row of candidates that nobody fills
STRANGER = NOBODY - 2  # the first candidate of every row: anyone who is not among the others
PADDING = 3


@dataclass(frozen=True, eq=False)
class People:
    count: int  # of the named
    she: np.ndarray  # the chance that their pronoun is this one
    he: np.ndarray
    they: np.ndarray
    surname: np.ndarray  # equal for equal surnames; 0 for none
    words: list[set[str]]  # the titles and parts of each one's names
    features: dict[str, np.ndarray]


def tabulate_people(names: ResolvedNames, genders: np.ndarray) -> People:
    """`genders` are those of the mentions, each of which may start an entity."""
    people, unnamed = names.people, len(genders) + PADDING

    def column(values: object) -> np.ndarray:
        return np.append(np.array(values, np.float32), np.zeros(unnamed, np.float32))

    she, he, they, it = names.genders.T
    chances = {
        "she": column(she),
        "he": column(he + it),
    }  # an animal that is mostly "it" is now and then "he"
    for word, sign in ("she", 1), ("he", -1):
        chances[word][len(people) : -PADDING] = (1 + sign * genders) / 2
    uses = column(np.bincount([person for _, person in names.namings], minlength=len(people)))
    titles = [{name.title for name in person.names if name.title} for person in people]
    classes = [{title_class(title) for title in each} for each in titles]
    surnames = [
        next(
            (
                n.parts[-1]
                for n in p.names
                if n.parts[1:] or (n.parts and n.title in SURNAME_TITLES - {UNMARRIED})
            ),
            "",
        )
        for p in people
    ]
    features = {
        "prior: named": column([1] * len(people)),
        "prior: uses of the name": np.log1p(uses),
        "prior: share of the names": np.sqrt(uses / max(1, uses.max())),
        "prior: mostly titled": column([bool(names.clusters.main_name(person).title) for person in people]),
    } | {f"prior: title {kind}": column([kind in each for each in classes]) for kind in TITLE_CLASSES}
    return People(
        len(people),
        chances["she"],
        chances["he"],
        column(they),
        column(np.unique(["", *surnames], return_inverse=True)[1][1:]),
        [{word for name in person.names for word in (name.title, *name.parts)} for person in people],
        features,
    )
