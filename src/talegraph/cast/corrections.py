"""A user's corrections, applied in the order made. One that names nobody in this text does nothing."""

import re
from collections.abc import Sequence

import numpy as np

from talegraph.cast.aliases.grouping import AliasClusters, Person
from talegraph.cast.characters import display_name
from talegraph.cast.names.mentions import Name, NameMention, by_token, name_at, parse_name
from talegraph.cast.prose import Prose
from talegraph.cast.resolved_names import ResolvedNames
from talegraph.english.folding import fold
from talegraph.english.people.titles import TITLES
from talegraph.records.cast import Correction

_REASON = "a correction"


def with_added_names(
    prose: Prose, namings: list[NameMention], corrections: Sequence[Correction]
) -> list[NameMention]:
    """The namings, with every use of a name that the user added, except inside a longer name."""
    aliases = [name for correction in corrections if correction.action == "add" for name in correction.names]
    for alias in aliases:
        taken = by_token(namings)
        added = []
        for start, end in _occurrences(prose, alias):
            overlaps = [taken[token] for token in range(start, end) if token in taken]
            if all(start <= naming.start and naming.end <= end for naming in overlaps):
                added.append(name_at(prose, start, end, "PER")._replace(name=parse_name(alias)))
        covered = by_token(added)
        namings = sorted([naming for naming in namings if naming.start not in covered] + added)
    return namings


def _occurrences(prose: Prose, alias: str) -> list[tuple[int, int]]:
    """A capital in the alias must be one in the text, so that adding Will leaves "will" alone."""
    words = [re.escape(word).replace("'", "['’]") for word in alias.replace("’", "'").split()]
    if not words:
        return []
    tokens, spans, pattern = prose.tokens, [], r"\s+".join(words)
    for match in re.finditer(rf"(?<![^\W_]){pattern}(?![^\W_])", prose.document.text, re.IGNORECASE):
        start, end = np.searchsorted(tokens.start, match.span()).tolist()
        if start < end and (match[0].split()[-1][0].isupper() or not alias.split()[-1][0].isupper()):
            spans.append((start, end))
    return spans


def apply_corrections(roll: AliasClusters, corrections: Sequence[Correction]) -> None:
    for correction in corrections:
        if correction.action in _ACTIONS and correction.names:
            _ACTIONS[correction.action](roll, correction.names)


def correct_speakers(stage: ResolvedNames, corrections: Sequence[Correction]) -> set[int]:
    """Fix the speakers that the user set, and return those utterances."""
    prose, corrected = stage.prose, set()
    for correction in corrections:
        if correction.action != "speaker" or correction.document not in (None, prose.document.id):
            continue
        person = _find(stage.roll, correction.names[0])
        token = int(np.searchsorted(prose.tokens.start, correction.position or 0, side="right")) - 1
        if person and token >= 0 and prose.voice[token] >= 0:
            stage.fixed_speakers[prose.voice[token]] = stage.roll.people.index(person)
            corrected.add(prose.voice[token])
    return corrected


def _name(roll: AliasClusters, alias: str) -> Name | None:
    spelled = (name for name in roll.owners if fold(alias) in map(fold, roll.usages[name].spellings))
    return parse_name(alias) if parse_name(alias) in roll.owners else next(spelled, None)


def _find(roll: AliasClusters, alias: str) -> Person | None:
    shown = (person for person in roll.people if fold(display_name(roll, person)) == fold(alias))
    name = _name(roll, alias)
    return next(shown, roll.owners[name] if name else None)


def _settle(roll: AliasClusters, names: Sequence[Name]) -> None:
    """The user has had the last word on these names: they are no longer shared, or in doubt."""
    for name in names:
        roll.rivals.pop(name, None)
    roll.decisions = [decision for decision in roll.decisions if decision.name not in names]


def _join(roll: AliasClusters, person: Person, other: Person) -> None:
    """The two may have been given different genders. A title is then surer than the pronouns."""
    roll.merge(person, other, _REASON)
    by_title = {TITLES[name.title].gender for name in person.names if name.title} - {""}
    if len(by_title) == 1:
        person.gender = by_title.pop()


def _merge(roll: AliasClusters, aliases: Sequence[str]) -> None:
    people = list(dict.fromkeys(filter(None, (_find(roll, alias) for alias in aliases))))
    for other in people[1:]:
        _join(roll, people[0], other)
    _settle(roll, [name for alias in aliases if (name := _name(roll, alias))])


def _detach(roll: AliasClusters, names: Sequence[Name]) -> Person:
    """Take the names from whoever has them, and make one new person of them."""
    for name in names:
        if owner := roll.owners.get(name):
            del owner.names[name]
            owner.count -= roll.usages[name].count
            if not owner.names:
                roll.people.remove(owner)
    person, *others = [roll.enter(name) for name in names]
    for other in others:
        _join(roll, person, other)
    _settle(roll, names)
    return person


def _split(roll: AliasClusters, aliases: Sequence[str]) -> None:
    if names := list(dict.fromkeys(name for alias in aliases if (name := _name(roll, alias)))):
        _detach(roll, names)


def _add(roll: AliasClusters, aliases: Sequence[str]) -> None:
    if names := list(dict.fromkeys(name for name in map(parse_name, aliases) if name in roll.usages)):
        _detach(roll, names).chosen_name = aliases[0]


def _rename(roll: AliasClusters, names: Sequence[str]) -> None:
    if person := _find(roll, names[0]):
        person.chosen_name = names[-1]


def _drop(roll: AliasClusters, aliases: Sequence[str]) -> None:
    for alias in aliases:
        if person := _find(roll, alias):
            roll.remove(person)


_ACTIONS = {"merge": _merge, "split": _split, "add": _add, "rename": _rename, "drop": _drop}
