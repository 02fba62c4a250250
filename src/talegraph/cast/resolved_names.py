"""One book with its names tied to people, who from here on are numbers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from talegraph.cast.aliases.grouping import AliasClusters, Person
from talegraph.cast.coreference.narrators import Section
from talegraph.cast.names.mentions import Name, NameMention
from talegraph.cast.names.personhood import is_place_here
from talegraph.cast.names.usage import NARRATOR, heading_name
from talegraph.cast.prose import Prose

NOBODY = -1

_RECENT = 400  # tokens


@dataclass(frozen=True, eq=False)
class ResolvedNames:
    prose: Prose
    roll: AliasClusters
    namings: list[tuple[NameMention, int]]
    named: dict[int, int]  # the person at each token of a name
    namesakes: dict[Name, list[int]]  # all who might be addressed by a name
    genders: list[str]  # an animal that is mostly "it" is now and then "he"
    writers: list[int]  # for each token, who "I" would be outside speech
    readers: list[int]  # and who "you" would be
    fixed_speakers: dict[int, int]  # by utterance: from a play's headings and from corrections


def set_stage(
    prose: Prose,
    namings: Sequence[NameMention],
    sections: Sequence[Section],
    roll: AliasClusters,
    *,
    narrated: bool,
) -> ResolvedNames:
    numbers = {person: number for number, person in enumerate(roll.people)}
    number_of = {name: numbers[person] for name, person in roll.owners.items()}
    placed = [(naming, numbers[person]) for naming, person in _place_names(prose, namings, roll)]
    writers = [number_of.get(NARRATOR, NOBODY) if narrated else NOBODY] * len(prose.tokens)
    readers = [NOBODY] * len(prose.tokens)
    for start, end, writer, reader in sections:
        writers[start:end] = [number_of.get(writer, NOBODY)] * (end - start)
        readers[start:end] = [number_of.get(reader, NOBODY) if reader else NOBODY] * (end - start)
    headings = {
        heading: heading_name(heading, roll.usages) for heading in {u.heading for u in prose.utterances}
    }
    bearers = {name: people for name, people in _bearers(roll).items() if name.parts}
    return ResolvedNames(
        prose,
        roll,
        namings=placed,
        named={token: number for naming, number in placed for token in range(naming.start, naming.end)},
        namesakes={name: [numbers[person] for person in people] for name, people in bearers.items()},
        genders=["he" if person.gender == "it" else person.gender for person in roll.people],
        writers=writers,
        readers=readers,
        fixed_speakers={
            index: number_of.get(headings[utterance.heading], NOBODY)
            for index, utterance in enumerate(prose.utterances)
            if utterance.heading
        },
    )


def shared_names(stage: ResolvedNames) -> set[Name]:
    """The given names that two characters of some standing both bear."""
    people = stage.roll.people
    return {
        name
        for name, bearers in stage.namesakes.items()
        if not name.title
        and stage.roll.register.by_given[name.parts[0]][1:]
        and sorted(people[bearer].count for bearer in bearers)[-2] > stage.roll.usages[name].count / 5 > 1
    }


def readdress(stage: ResolvedNames, addressees: Sequence[int]) -> None:
    """Give a shared name, where it is used to someone's face, to the namesake who is being spoken to."""
    for index, (naming, person) in enumerate(stage.namings):
        if naming.vocative and naming.name in stage.namesakes:
            addressee = addressees[stage.prose.voice[naming.head]]
            if addressee != person and addressee in stage.namesakes[naming.name]:
                stage.namings[index] = naming, addressee
                stage.named.update(dict.fromkeys(range(naming.start, naming.end), addressee))


def _place_names(
    prose: Prose, namings: Sequence[NameMention], roll: AliasClusters
) -> list[tuple[NameMention, Person]]:
    """Decide each use of a name. One that several people answer to goes to whoever was last named in full."""
    placed = []
    sightings: dict[Person, list[NameMention]] = defaultdict(list)
    bearers = _bearers(roll)
    for naming in namings:
        person = roll.owners.get(naming.name)
        if person and is_place_here(prose.tokens, naming, roll.usages[naming.name]):
            continue
        if person and prose.tokens.lower[naming.start - 1] == "late" and roll.usages[naming.name].spoken:
            continue  # "the late Mr. Darcy" is not the one who has a speaking part
        if naming.name in bearers:
            person = _bearer_here(roll, naming, bearers[naming.name], sightings)
        if person:
            placed.append((naming, person))
            sightings[person].append(naming)
    return placed


def _bearer_here(
    roll: AliasClusters,
    naming: NameMention,
    bearers: Sequence[Person],
    sightings: Mapping[Person, list[NameMention]],
) -> Person | None:
    name, owner = naming.name, roll.owners.get(naming.name)
    recent = {
        person: seen
        for person in bearers
        if (seen := [s for s in sightings[person][-6:] if naming.start - s.start < _RECENT])
    }
    if not name.parts and naming.vocative and owner not in recent and roll.usages[name].narrated <= 2:
        return None  # "Uncle" or "Colonel" is whoever is being spoken to
    if owner in recent and any(seen.name != name for seen in recent[owner]):
        return owner
    for person in sorted(recent, key=lambda person: -recent[person][-1].start):
        in_full = any(_is_fuller(seen.name, name) for seen in recent[person])
        if in_full and (owner is None or not name.parts or 8 * person.count > owner.count):
            return person
    return owner


def _is_fuller(name: Name, short: Name) -> bool:
    return name != short and short.title in ("", name.title) and {*short.parts} <= {*name.parts}


def _bearers(roll: AliasClusters) -> Mapping[Name, list[Person]]:
    people = {
        name: list(dict.fromkeys(roll.owners[rival] for rival in rivals if rival in roll.owners))
        for name, rivals in roll.rivals.items()
    }
    return {name: found for name, found in people.items() if found and (found[1:] or not name.parts)}
