"""Corrections to who is who, applied to the clusters of names in the order made."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from talegraph.cast.aliases.people import AliasClusters, Person
from talegraph.cast.characters import display_names, spellings
from talegraph.cast.names.mentions import Name, NameMention, mention_at, parse_name
from talegraph.cast.prose import Prose
from talegraph.english.folding import fold
from talegraph.records.cast import CORRECTED, Correction
from talegraph.records.corrections import Placed


class Pinned(NamedTuple):
    """Someone without a name whom a correction names. Their descriptions then count as their names."""

    prose: Prose
    mentions: list[NameMention]


def to_be_named(corrections: Sequence[Correction]) -> list[str]:
    """Those whom corrections treat as people with names, whether or not they have any."""
    actions = "merge", "split", "drop", "pronouns", "narrator"
    return [name for correction in corrections if correction.action in actions for name in correction.names]


def with_added_names(
    prose: Prose, mentions: list[NameMention], corrections: Sequence[Correction], pinned: Sequence[Pinned]
) -> list[NameMention]:
    """The mentions, with every use of a name that the user added, except inside a longer name."""
    aliases = [name for correction in corrections if correction.action == "add" for name in correction.names]
    for added in [one.mentions for one in pinned if one.prose is prose] + [
        list(_occurrences(prose, a)) for a in aliases
    ]:
        taken = {token: old for old in mentions for token in range(old.start, old.end)}
        added = [
            new
            for new in added
            if all(
                new.start <= taken[t].start and taken[t].end <= new.end for t in range(*new[:2]) if t in taken
            )
        ]
        covered = {token for new in added for token in range(new.start, new.end)}
        mentions = sorted([old for old in mentions if old.start not in covered] + added)
    return mentions


def _occurrences(prose: Prose, alias: str) -> Iterator[NameMention]:
    """A capital in the alias must be one in the text, so that adding Will leaves "will" alone."""
    words = [re.escape(word).replace("'", "['’]") for word in alias.replace("’", "'").split()]
    if not fold(alias):
        return
    pattern = r"\s+".join(words)
    for match in re.finditer(rf"(?<![^\W_]){pattern}(?![^\W_])", prose.document.text, re.IGNORECASE):
        start, end = np.searchsorted(prose.tokens.start, match.span()).tolist()
        if start < end and (match[0].split()[-1][0].isupper() or not alias.split()[-1][0].isupper()):
            yield mention_at(prose, start, end)._replace(name=parse_name(alias))


def apply_corrections(
    clusters: AliasClusters, corrections: Sequence[Correction], pinned: Sequence[Pinned]
) -> None:
    for one in pinned:
        if names := [
            name for name in dict.fromkeys(m.name for m in one.mentions) if name in clusters.table.rows
        ]:
            _detach(clusters, names)
    for correction in corrections:
        if correction.action in _ACTIONS and correction.names:
            _ACTIONS[correction.action](clusters, correction)


def _names(clusters: AliasClusters, alias: str) -> list[Name]:
    """In a series, the books may each have their own."""
    parsed = [name for name in clusters.owners if name[:2] == parse_name(alias)[:2]]
    return parsed or [n for n in clusters.owners if fold(alias) in map(fold, spellings(clusters.table, n))]


def find_person(clusters: AliasClusters, alias: str) -> Person | None:
    owners = list(dict.fromkeys(clusters.owners[name] for name in _names(clusters, alias)))
    if len(owners) == 1:
        return owners[0]
    shown = (person for person, name in display_names(clusters).items() if fold(name) == fold(alias))
    return next(shown, None) or next(iter(owners), None)


def _people(clusters: AliasClusters, correction: Correction) -> list[Person]:
    """If a new draft or model takes one of them for someone more prominent, only their own names count."""
    people = []
    for place, alias in enumerate(correction.names):
        person = find_person(clusters, alias)
        if person and isinstance(correction, Placed) and (had := correction.aliases[place]):
            own = {name for each in had for name in _names(clusters, each)}
            names = [name for name in person.names if name in own]
            if names and 2 * sum(map(clusters.table.count, names)) < person.count and person not in people:
                person = _detach(clusters, names, correction.reason)
        people.append(person)
    return list(dict.fromkeys(filter(None, people)))


def _merge(clusters: AliasClusters, correction: Correction) -> None:
    people = _people(clusters, correction)
    for other in people[1:]:
        clusters.join(people[0], other, correction.reason)
    if people:
        named = (name for alias in correction.names for name in _names(clusters, alias))
        clusters.settled.update(name for name in named if name in people[0].names)


def _detach(clusters: AliasClusters, names: Sequence[Name], reason: str = CORRECTED) -> Person:
    """Take the names from whoever has them, and make one new person of them."""
    owners = {clusters.owners[name] for name in names if name in clusters.owners}
    person, *others = [clusters.enter(name) for name in names]
    for other in others:
        clusters.join(person, other, reason)
    clusters.settled.update(names)
    if any(owner.names for owner in owners):  # who must not still be shown under a name that they have lost
        for owner, shown in display_names(clusters).items():
            if owner in owners and parse_name(re.sub(r" \(\d+\)$", "", shown))[:2] in (n[:2] for n in names):
                owner.chosen_name = spellings(clusters.table, clusters.main_name(owner))[0]
    return person


def _split(clusters: AliasClusters, correction: Correction) -> None:
    if names := list(dict.fromkeys(name for alias in correction.names for name in _names(clusters, alias))):
        _detach(clusters, names, correction.reason)


def _add(clusters: AliasClusters, correction: Correction) -> None:
    if names := [n for n in dict.fromkeys(map(parse_name, correction.names)) if n in clusters.table.rows]:
        _detach(clusters, names, correction.reason).chosen_name = correction.names[0]


def _drop(clusters: AliasClusters, correction: Correction) -> None:
    for person in _people(clusters, correction):
        clusters.settled.update(person.names)
        clusters.remove(person)


_ACTIONS = {"merge": _merge, "split": _split, "add": _add, "drop": _drop}
