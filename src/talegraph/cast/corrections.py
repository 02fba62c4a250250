"""A user's corrections, applied in the order made. One that names nobody in this text does nothing."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from talegraph.cast.aliases.people import AliasClusters, Person
from talegraph.cast.characters import display_names, spellings
from talegraph.cast.names.mentions import Name, NameMention, mention_at, parse_name
from talegraph.cast.prose import Prose
from talegraph.cast.resolved_names import ResolvedNames
from talegraph.english.folding import fold
from talegraph.records.cast import Correction

_REASON = "a correction"


class Pinned(NamedTuple):
    """Someone without a name whom a correction names. Their descriptions then count as their names."""

    prose: Prose
    mentions: list[NameMention]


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
            _ACTIONS[correction.action](clusters, correction.names)


def correct_speakers(names: ResolvedNames, corrections: Sequence[Correction]) -> set[int]:
    """Fix the speakers that the user set, and return those utterances."""
    prose, corrected = names.prose, set()
    for correction in corrections:
        if correction.action != "speaker" or correction.document not in (None, prose.document.id):
            continue
        person = _find(names.clusters, correction.names[0])
        token = int(np.searchsorted(prose.tokens.start, correction.position or 0, side="right")) - 1
        if person and token >= 0 and prose.voice[token] >= 0:
            names.fixed_speakers[prose.voice[token]] = names.people.index(person)
            corrected.add(prose.voice[token])
    return corrected


def _names(clusters: AliasClusters, alias: str) -> list[Name]:
    """In a series, the books may each have their own."""
    parsed = [name for name in clusters.owners if name[:2] == parse_name(alias)[:2]]
    return parsed or [n for n in clusters.owners if fold(alias) in map(fold, spellings(clusters.table, n))]


def _find(clusters: AliasClusters, alias: str) -> Person | None:
    shown = (person for person, name in display_names(clusters).items() if fold(name) == fold(alias))
    return next(shown, None) or next((clusters.owners[name] for name in _names(clusters, alias)), None)


def _merge(clusters: AliasClusters, aliases: Sequence[str]) -> None:
    people = list(dict.fromkeys(filter(None, (_find(clusters, alias) for alias in aliases))))
    for other in people[1:]:
        clusters.join(people[0], other, _REASON)
    if people:
        clusters.settled.update(
            n for alias in aliases for n in _names(clusters, alias) if n in people[0].names
        )


def _detach(clusters: AliasClusters, names: Sequence[Name]) -> Person:
    """Take the names from whoever has them, and make one new person of them."""
    person, *others = [clusters.enter(name) for name in names]
    for other in others:
        clusters.join(person, other, _REASON)
    clusters.settled.update(names)
    return person


def _split(clusters: AliasClusters, aliases: Sequence[str]) -> None:
    if names := list(dict.fromkeys(name for alias in aliases for name in _names(clusters, alias))):
        _detach(clusters, names)


def _add(clusters: AliasClusters, aliases: Sequence[str]) -> None:
    if names := list(dict.fromkeys(name for name in map(parse_name, aliases) if name in clusters.table.rows)):
        _detach(clusters, names).chosen_name = aliases[0]


def _rename(clusters: AliasClusters, names: Sequence[str]) -> None:
    if person := _find(clusters, names[0]):
        person.chosen_name = names[-1]


def _drop(clusters: AliasClusters, aliases: Sequence[str]) -> None:
    for person in dict.fromkeys(filter(None, [_find(clusters, alias) for alias in aliases])):
        clusters.settled.update(person.names)
        clusters.remove(person)


_ACTIONS = {"merge": _merge, "split": _split, "add": _add, "rename": _rename, "drop": _drop}
