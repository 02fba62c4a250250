"""Whom a name means where it stands: its usual bearer, a namesake, one to whom it has passed, or nobody."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from talegraph.cast.aliases.evidence import KINDS, tagged_speakers
from talegraph.cast.aliases.forms import FORMS
from talegraph.cast.aliases.group_features import Groups
from talegraph.cast.aliases.people import AliasClusters
from talegraph.cast.discourse.columns import Columns
from talegraph.cast.names.usage import NamedBook, shares
from talegraph.english.people.titles import EARLIER_BEARER, LATER_BEARER, MARRIED
from talegraph.models.scorers import softmax

_RIVALS = 3
_FAR = 20_000  # tokens
_SHORT_FOR = [FORMS.index(form) for form in (*FORMS[5:12], "the title that they bear")]
_HERE = (
    "addressed",
    "narrated",
    "speaks",
    "a person",
    "a place",
    "after a place's preposition",
    "after the",
    "modifier",
    "subject",
    "plural",
)


class Bearers(NamedTuple):
    """For each name: -1 for nobody, its owner, then others whom it could mean; padded with -1."""

    people: np.ndarray
    features: Columns


def find_bearers(clusters: AliasClusters, groups: Groups) -> Bearers:
    table, forms, evidence = clusters.table, clusters.comparison.forms, clusters.comparison.evidence
    owner, uses, names = groups.group_of, groups.counts["uses"], table.names
    fullness = [2 * len(name.parts) + bool(name.title) for name in names]
    rivals: dict[int, dict[int, bool]] = defaultdict(dict)  # and whether by marriage
    wedded = (
        evidence.counts[:, KINDS.index("married her husband")]
        + evidence.counts[:, KINDS.index("wedding her husband")]
    )
    for pairs, kept in (evidence, wedded > 1), (forms, forms.counts[:, _SHORT_FOR].any(1)):
        for pair in zip(pairs.one[kept].tolist(), pairs.other[kept].tolist()):
            for short, long in pair, pair[::-1]:
                fits = (
                    names[short].title == MARRIED if pairs is evidence else fullness[short] < fullness[long]
                )
                if fits and 0 <= owner[long] != owner[short] and names[short] not in clusters.settled:
                    rivals[short][owner[long]] = rivals[short].get(owner[long], pairs is evidence)
    people, married = np.full((len(names), 2 + _RIVALS), -1), np.zeros((len(names), 2 + _RIVALS), bool)
    people[:, 1] = owner
    for row, found in rivals.items():
        others = np.array(list(found))
        others = others[groups.clash(owner[row], others) < 0.7]
        others = others[np.argsort(-uses[others], kind="stable")][:_RIVALS]
        people[row, 2 : 2 + len(others)], married[row, 2 : 2 + len(others)] = (
            others,
            [found[o] for o in others],
        )
    own, column = table.counts["uses"][:, None], np.arange(people.shape[1])
    features = {
        "name: nobody": np.broadcast_to(column == 0, people.shape),
        "name: its usual bearer": np.broadcast_to(column == 1, people.shape),
        "name: a person's": np.log(1.001 - clusters.comparison.chances[:, None]),
        "name: one of their aliases": np.log(
            1.001 - np.array([clusters.chances.get(n, 0) for n in names])[:, None]
        ),
        "name: share of its bearer's": own / np.maximum(uses[owner][:, None], 1),
        "name: uses": np.log(own),
        "name: length of the text": np.log(np.full(own.shape, np.clip(table.size, 200, 50_000))),
        "name: rivals": (people[:, 2:] >= 0).sum(1, keepdims=True),
        "name: a place's elsewhere": shares(table.counts, ["a place"])["a place"][:, None],
        "name: titled": np.array([bool(name.title) for name in names])[:, None],
        "name: parts": np.array([len(name.parts) for name in names])[:, None],
        "their other names: uses": np.log1p(uses[people] - own * (column == 1) * (people >= 0)),
        "their other names: gender": groups.clash(owner[:, None], people),
        "their marriage": married,
    }
    return Bearers(people, features)


def describe_mentions(
    book: NamedBook, clusters: AliasClusters, bearers: Bearers
) -> tuple[np.ndarray, np.ndarray, Columns]:
    """The mentions of people's names, with their candidates and features."""
    table, tokens, prose = clusters.table, book.prose.tokens, book.prose
    names = table.rows_of(book)
    rows = np.flatnonzero(bearers.people[names, 1] >= 0)
    names, start = names[rows], book.spans[0, rows]
    people = bearers.people[names]
    features = {name: column[names] for name, column in bearers.features.items()}
    features |= {f"the words around it: {kind}": book.uses[kind][rows, None] for kind in _HERE}
    for which, words in ("earlier", EARLIER_BEARER), ("later", LATER_BEARER):
        features[f"the words around it: the {which} one"] = prose.among(words)[start - 1, None]
    unshared, full = people[:, 2] < 0, np.array([len(name.parts) > 1 for name in table.names], bool)[names]
    span = len(tokens) + 2 * _FAR
    paragraph = np.searchsorted(tokens.paragraph_starts, start, "right")
    into_paragraph = start - tokens.paragraph_starts[paragraph - 1]
    here = people * span + start[:, None]
    for how, marked in ("named", unshared), ("named in full", full):
        places = np.concatenate([[-2 * span], np.sort(here[marked, 1]), [here.max(initial=0) + span]])
        since = here - places[np.searchsorted(places, here) - 1]
        until = places[np.searchsorted(places, here, "right")] - here
        for when, gap in ("last", since), ("next", until):
            nearness = np.log(_FAR / gap.clip(10, _FAR)) * (people >= 0)
            features[f"{when} {how}: nearness"] = nearness
            features[f"{when} {how}: nearest"] = (nearness == nearness.max(1, keepdims=True)) & (nearness > 0)
        features[f"last {how}: in this paragraph"] = (since <= into_paragraph[:, None]) & (people >= 0)
        features[f"last {how}: just now, unlike the rest"] = softmax(
            -np.log(since.clip(10, _FAR)) - _FAR * (people < 0)
        )
        features[f"last {how}: in this clause"] = (np.minimum(since, until) < 6) & (people >= 0)
    speaker = tagged_speakers(book, table)[paragraph]
    owner = np.append(bearers.people[:, 1], [-1])[speaker]
    features["the speaker: is another"] = (
        (people == owner[:, None]) & (people >= 0) & ~book.uses["narrated"][rows, None]
    )
    return rows, people, features
